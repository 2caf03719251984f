//! Counts that add up over chunks.

use crate::engine::Outcome;
use crate::job::status::Status;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    statuses: [u64; Status::ALL.len()],
    classes: Vec<u64>,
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
        self.statuses.iter().sum()
    }

    pub fn with_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn in_class(&self, class: usize) -> u64 {
        self.classes.get(class).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn count(&mut self, status: Status, class: Option<usize>) {
        self.statuses[status as usize] += 1;
        if let Some(class) = class {
            self.add_to_class(class, 1);
        }
    }

    fn add_to_class(&mut self, class: usize, count: u64) {
        self.classes.resize(self.classes.len().max(class + 1), 0);
        self.classes[class] += count;
    }

    pub(super) fn count_searches(&mut self, outcomes: &[Outcome]) {
        self.searched += outcomes.len() as u64;
        for outcome in outcomes {
            self.guesses += outcome.guesses;
            self.without_guess += u64::from((outcome.guesses == 0) & (outcome.solutions > 0));
        }
    }

    pub(super) fn add(&mut self, other: &Totals) {
        self.statuses.iter_mut().zip(other.statuses).for_each(|(total, more)| *total += more);
        other.classes.iter().enumerate().for_each(|(class, &n)| self.add_to_class(class, n));
        self.bytes += other.bytes;
        self.guesses += other.guesses;
        self.searched += other.searched;
        self.without_guess += other.without_guess;
        self.agreed += other.agreed;
        self.disagreed += other.disagreed;
        self.unconfirmed += other.unconfirmed;
    }
}
