//! The consequences of every candidate at once.
//!
//! Each candidate has a *lane*, one bit of a word, in which it is assumed true. For each candidate,
//! two such words say in which lanes it is known to be true, and false. One pass over the
//! constraints then advances 128 assumptions, a *block*.

mod layout;
mod reach;
mod word;

pub(super) use layout::{Layout, for_each_size};
pub(super) use reach::Reach;
pub(super) use word::{Known, LANES, Lanes};
