//! What an engine is asked, and what it answers.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::exact_cover::End;

/// How far to search each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Question {
    /// Stop on finding this many solutions. At least 1; `u64::MAX` is no limit.
    pub limit: u64,
    /// Give up rather than make one more guess than this; `u64::MAX` is no budget. A guess is one
    /// alternative tried while another remains.
    pub max_guesses: u64,
    /// How many of the first solutions are wanted, and not only counted.
    pub kept: u64,
}

impl Question {
    /// Any one solution.
    pub const SOLVE: Question = Question { limit: 1, max_guesses: u64::MAX, kept: 1 };
    /// The solution, if it is the only one.
    pub const SOLVE_UNIQUE: Question = Question { limit: 2, ..Question::SOLVE };
    /// No solution, one, or more?
    pub const CHECK: Question = Question::count(2);

    /// How many solutions, up to `limit`?
    pub const fn count(limit: u64) -> Question {
        Question { limit, max_guesses: u64::MAX, kept: 0 }
    }
}

/// What the search of one puzzle found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub solutions: u64,
    pub guesses: u64,
    pub end: End,
}

/// That of a search that was cancelled, or never ran.
impl Default for Outcome {
    fn default() -> Outcome {
        Outcome { solutions: 0, guesses: 0, end: End::Cancelled }
    }
}

impl Outcome {
    /// Whether this is what every engine says of a puzzle whose givens clash.
    #[inline]
    pub fn may_be_clash(self) -> bool {
        self.solutions == 0 && self.guesses == 0
    }
}

/// A flag that stops every search that holds a clone of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The flag itself, for a signal handler to set or a lower layer to watch.
    pub fn flag(&self) -> &Arc<AtomicBool> {
        &self.0
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Cancel {
        Cancel(flag)
    }
}
