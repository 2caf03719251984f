//! Minimal puzzles: those that have one solution, and would have more without any one clue.

mod clues;
mod dig;
#[cfg(feature = "cli")]
mod minimizer;

pub(super) use dig::{Dig, Digger};
#[cfg(feature = "cli")]
pub(crate) use minimizer::{Goal, Minimized, Minimizer};
