//! What a search is asked, and what it answers.

use std::sync::atomic::{AtomicBool, Ordering};

use super::branching::FailureRates;
use super::schedule::Thresholds;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules<'a> {
    pub limit: u64,
    pub max_guesses: u64,
    pub thresholds: Thresholds,
    /// What is known beforehand of the items.
    pub prior: Option<&'a FailureRates>,
    pub cancel: Option<&'a AtomicBool>,
}

/// The guesses that a search has made, and what may stop it.
pub(super) struct Budget<'a> {
    pub guesses: u64,
    max_guesses: u64,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Budget<'a> {
    pub fn new(rules: Rules<'a>) -> Self {
        Budget { guesses: 0, max_guesses: rules.max_guesses, cancel: rules.cancel }
    }

    #[inline]
    pub fn check_cancel(&self) -> Result<(), End> {
        let is_set = self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_set { Err(End::Cancelled) } else { Ok(()) }
    }

    #[inline]
    pub fn spend_guess(&mut self) -> Result<(), End> {
        if self.guesses == self.max_guesses {
            return Err(End::GaveUp);
        }
        self.guesses += 1;
        Ok(())
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of solutions found. Those are all of them if the end is [`End::Exhausted`].
    pub solutions: u64,
    /// The number of options tried while their item had another. It may change between versions.
    pub guesses: u64,
    /// Why the search stopped.
    pub end: End,
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum End {
    /// Every branch was searched.
    Exhausted,
    /// The number of solutions reached the [limit](super::Search::limit).
    Limit,
    /// The [budget of guesses](super::Search::max_guesses) ran out.
    GaveUp,
    /// The [flag](super::Search::cancel_on) was set.
    Cancelled,
}
