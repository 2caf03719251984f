//! Minimal puzzles: those that have one solution, and would have more without any one clue.

mod clues;
mod dig;

pub(super) use dig::{Dig, Digger};
