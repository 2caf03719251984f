//! The consequences of every candidate at once.
//!
//! Each candidate has a *lane*, one bit of a word, in which it is assumed true. Each candidate also
//! has two such words: the lanes in which it is known to be true, and those in which it is known to
//! be false. One pass over the constraints then advances a *block* of 128 assumptions.

mod layout;
mod reach;
mod word;

pub(super) use layout::{Constraints, for_each_size};
pub(super) use reach::Reach;
pub(super) use word::{KnownLanes, LANES, TrialBits};
