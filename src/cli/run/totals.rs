//! Counts that add up over chunks.

use crate::cli::Exit;
use crate::engine::Outcome;
use crate::ops::Verdict;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    verdicts: [u64; Verdict::ALL.len()],
    classes: Vec<u64>,
    /// Whatever else a command adds up, by numbers of its own.
    sums: Vec<u64>,
    /// The records before these, which `--skip` or `--resume` passed over.
    pub skipped: u64,
    /// The bytes of input, after any decompression.
    pub bytes: u64,
    pub guesses: u64,
    /// The puzzles that an engine searched.
    pub searched: u64,
    /// Those that had a solution and took no guess.
    pub without_guess: u64,
    /// How the cross-checks came out.
    pub agreed: u64,
    pub disagreed: u64,
    pub unconfirmed: u64,
}

impl Totals {
    pub fn records(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn with_verdict(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// The least exit code that these records call for.
    pub fn exit(&self) -> Exit {
        let seen = Verdict::ALL.iter().filter(|&&verdict| self.with_verdict(verdict) > 0);
        let disagreed = (self.disagreed > 0).then_some(Exit::Disagreed);
        seen.copied().map(Exit::of).chain(disagreed).max().unwrap_or(Exit::Passed)
    }

    pub fn in_class(&self, class: usize) -> u64 {
        self.classes.get(class).copied().unwrap_or(0)
    }

    #[inline]
    pub fn count(&mut self, verdict: Verdict, class: Option<usize>) {
        self.verdicts[verdict as usize] += 1;
        class.inspect(|&class| add_at(&mut self.classes, class, 1));
    }

    pub fn sum(&self, sum: usize) -> u64 {
        self.sums.get(sum).copied().unwrap_or(0)
    }

    pub fn add_to_sum(&mut self, sum: usize, amount: u64) {
        add_at(&mut self.sums, sum, amount);
    }

    pub(super) fn count_searches<'a>(&mut self, outcomes: impl Iterator<Item = &'a Outcome>) {
        for outcome in outcomes {
            self.searched += 1;
            self.guesses += outcome.guesses;
            self.without_guess += u64::from((outcome.guesses == 0) & (outcome.solutions > 0));
        }
    }

    pub(super) fn add(&mut self, other: &Totals) {
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(total, more)| *total += more);
        other.classes.iter().enumerate().for_each(|(at, &n)| add_at(&mut self.classes, at, n));
        other.sums.iter().enumerate().for_each(|(at, &n)| add_at(&mut self.sums, at, n));
        self.bytes += other.bytes;
        self.guesses += other.guesses;
        self.searched += other.searched;
        self.without_guess += other.without_guess;
        self.agreed += other.agreed;
        self.disagreed += other.disagreed;
        self.unconfirmed += other.unconfirmed;
    }
}

fn add_at(counts: &mut Vec<u64>, index: usize, amount: u64) {
    counts.resize(counts.len().max(index + 1), 0);
    counts[index] += amount;
}
