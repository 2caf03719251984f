//! Solving a 9x9 puzzle as a person would, and the scales that rate it.
//!
//! Each scale (`own`, `explainer` and `depth`) is a folder that imports neither of the others. They
//! share the `board`, the `pattern`s that two scales look for, and the `lanes`, which follow the
//! consequences of every candidate at once. Those lanes are unrelated to the lanes engine.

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
