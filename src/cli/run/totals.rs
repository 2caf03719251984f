//! The counts that every command keeps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::cli::Exit;
use crate::engine::Outcome;
use crate::ops::Verdict;

/// A checkpoint stores these, so their fields are a file format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Totals {
    statuses: StatusCounts,
    pub(super) guesses: u64,
    /// The puzzles that an engine searched.
    pub(super) searched: u64,
    /// Those that had a solution and took no guess.
    pub(super) without_guess: u64,
    /// The answers that each engine of a cross-check agreed with.
    pub(super) confirmed: BTreeMap<String, u64>,
    pub(super) disagreed: u64,
    /// The answers on which every such engine gave up.
    pub(super) unconfirmed: u64,
}

impl Totals {
    pub fn records(&self) -> u64 {
        self.statuses.0.iter().sum()
    }

    pub fn with_verdict(&self, verdict: Verdict) -> u64 {
        self.statuses.0[verdict as usize]
    }

    /// The least exit code that these records call for.
    pub fn exit(&self) -> Exit {
        let seen = Verdict::ALL.iter().filter(|&&verdict| self.with_verdict(verdict) > 0);
        let disagreed = (self.disagreed > 0).then_some(Exit::Disagreed);
        seen.copied().map(Exit::of).chain(disagreed).max().unwrap_or(Exit::Passed)
    }

    #[inline]
    pub fn count(&mut self, verdict: Verdict) {
        self.statuses.0[verdict as usize] += 1;
    }

    pub(super) fn count_searches<'a>(&mut self, outcomes: impl Iterator<Item = &'a Outcome>) {
        for outcome in outcomes {
            self.searched += 1;
            self.guesses += outcome.guesses;
            self.without_guess += u64::from((outcome.guesses == 0) & (outcome.solutions > 0));
        }
    }

    pub(super) fn add(&mut self, more: Totals) {
        self.statuses.0.iter_mut().zip(more.statuses.0).for_each(|(total, more)| *total += more);
        self.guesses += more.guesses;
        self.searched += more.searched;
        self.without_guess += more.without_guess;
        for (engine, count) in more.confirmed {
            *self.confirmed.entry(engine).or_default() += count;
        }
        self.disagreed += more.disagreed;
        self.unconfirmed += more.unconfirmed;
    }
}

/// The number of records with each status. In a file, they go by their words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, u64>", into = "BTreeMap<String, u64>")]
struct StatusCounts([u64; Verdict::ALL.len()]);

impl From<BTreeMap<String, u64>> for StatusCounts {
    fn from(counts: BTreeMap<String, u64>) -> StatusCounts {
        StatusCounts(std::array::from_fn(|it| {
            counts.get(Verdict::ALL[it].word()).copied().unwrap_or(0)
        }))
    }
}

impl From<StatusCounts> for BTreeMap<String, u64> {
    fn from(counts: StatusCounts) -> Self {
        Verdict::ALL
            .iter()
            .map(Verdict::to_string)
            .zip(counts.0)
            .filter(|&(_, count)| count > 0)
            .collect()
    }
}
