//! Solving a 9x9 puzzle as a person would, and the scales that rate it.
//!
//! Each scale is a folder that imports no other. They share the `board`, the `pattern`s that are
//! the same on two scales, and the `lanes`, which follow every assumption at once.

mod board;
pub(crate) mod depth;
pub(crate) mod explainer;
mod hash;
mod lanes;
pub(crate) mod own;
mod pattern;
mod score;

pub(crate) use board::{Board, Candidate, Candidates, Cell, Effect};
pub(crate) use own::{Reason, Step, Technique, Walk};
pub(crate) use score::{Bounds, Score};
