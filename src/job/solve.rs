//! The questions that one search answers: a solution, a verdict or a count.

use super::status::Status;
use crate::engine::{End, Outcome, Question};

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
    pub fn status(self, outcome: Outcome) -> Status {
        match (self, outcome.solutions) {
            _ if matches!(outcome.end, End::GaveUp | End::Cancelled) => Status::GaveUp,
            (Ask::Count { .. }, _) => Status::Counted,
            (_, 0) => Status::Unsolvable,
            (Ask::Check, 1) => Status::Unique,
            (_, 1) => Status::Solved,
            _ => Status::Multiple,
        }
    }
}
