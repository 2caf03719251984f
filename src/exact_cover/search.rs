//! Setting up a search, and running it.

use std::sync::atomic::AtomicBool;

use super::problem::{Viable, Visit};
use super::report::{Report, Rules};
use super::schedule::Thresholds;
use super::{Problem, links::Mark};

/// A search of a [`Problem`], ready to run. Nothing in it is random, so it can be repeated.
#[derive(Debug)]
#[must_use = "a search does nothing until `count` or `for_each` runs it"]
pub struct Search<'a> {
    problem: &'a mut Problem,
    pub(super) rules: Rules<'a>,
}

impl Problem {
    /// A search for every solution, to be narrowed and then run.
    pub fn search(&mut self) -> Search<'_> {
        self.links.undo(Mark::default());
        self.links.make_room();
        Search::new(self)
    }
}

impl<'a> Search<'a> {
    /// A search below the present state of the problem's links.
    pub(super) fn new(problem: &'a mut Problem) -> Self {
        let thresholds = Thresholds::default();
        let rules =
            Rules { limit: u64::MAX, max_guesses: u64::MAX, thresholds, prior: None, cancel: None };
        Search { problem, rules }
    }

    /// Stops on finding this many solutions.
    pub fn limit(mut self, solutions: u64) -> Self {
        self.rules.limit = solutions;
        self
    }

    /// Gives up rather than make more guesses than this.
    pub fn max_guesses(mut self, guesses: u64) -> Self {
        self.rules.max_guesses = guesses;
        self
    }

    /// Stops soon after `flag` is set.
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.rules.cancel = Some(flag);
        self
    }

    /// Whether to hunt from the start: to branch on the items with the most dead ends, restart when
    /// stuck, and learn clauses. By default, a search does so only once solutions have proved rare.
    /// Either way, each solution is found once.
    pub fn restarts(mut self, on: bool) -> Self {
        self.rules.thresholds.hunt = if on { 0 } else { Thresholds::default().hunt };
        self
    }

    /// Counts the solutions.
    pub fn count(self) -> Report {
        self.problem.run(self.rules, None, None)
    }

    /// Calls `visit` with each solution: the numbers of its options, in ascending order. The order
    /// of the solutions, and so which of them come within a limit, may change between versions.
    pub fn for_each(self, mut visit: impl FnMut(&[usize])) -> Report {
        self.problem.run(self.rules, None, Some(&mut visit))
    }

    /// As `for_each`, or `count` without a `visit`. A search that meets many dead ends asks
    /// `is_viable` now and then, and abandons its partial solution if the answer is no.
    pub(crate) fn pruned(self, is_viable: Viable<'_>, visit: Option<Visit<'_>>) -> Report {
        self.problem.run(self.rules, Some(is_viable), visit)
    }
}
