//! The questions that one search answers: a solution, a verdict or a count.

use super::verdict::Verdict;
use crate::engine::{Batch, End, Outcome, Question};

/// What is asked of the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ask {
    /// Any solution.
    Solve,
    /// The solution, if it is the only one.
    SolveUnique,
    /// No solution, one, or more?
    Check,
    /// The number of solutions, up to a limit of at least 1.
    Count { limit: u64 },
}

impl Ask {
    pub fn question(self) -> Question {
        match self {
            Ask::Solve => Question::SOLVE,
            Ask::SolveUnique => Question { keep_solution: true, ..Question::CHECK },
            Ask::Check => Question::CHECK,
            Ask::Count { limit } => Question::count(limit),
        }
    }

    /// What an outcome means, for a puzzle whose givens do not clash.
    #[inline]
    pub fn verdict(self, outcome: Outcome) -> Verdict {
        match (self, outcome.solutions) {
            _ if matches!(outcome.end, End::GaveUp | End::Cancelled) => Verdict::GaveUp,
            (Ask::Count { .. }, _) => Verdict::Counted,
            (_, 0) => Verdict::Unsolvable,
            (Ask::Check, 1) => Verdict::Unique,
            (_, 1) => Verdict::Solved,
            _ => Verdict::Multiple,
        }
    }

    /// The verdict on a puzzle of an answered batch, whose givens may clash.
    #[inline]
    pub fn judge(self, batch: &Batch, index: usize) -> Verdict {
        let outcome = batch.outcomes()[index];
        if outcome.may_be_clash() && batch.puzzle(index).clash().is_some() {
            return Verdict::Invalid;
        }
        self.verdict(outcome)
    }
}
