//! What a search is asked, and what it answers.

use std::sync::atomic::AtomicBool;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules<'a> {
    pub limit: u64,
    pub max_guesses: u64,
    pub restarts: bool,
    pub cancel: Option<&'a AtomicBool>,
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
