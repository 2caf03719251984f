//! One round: 256 nodes are turned into planes, propagated, judged, and turned back.
//!
//! A *plane* is a vector with one bit for each lane. No operation on planes mixes lanes. The rules
//! only ever strike options, so they end in the same place in whatever order they run, and a lane
//! is judged only when it is there. So a node's verdict never depends on its neighbours, though they
//! decide how many rounds it takes.

#![allow(clippy::needless_range_loop, reason = "rows, columns and digits index several arrays")]

mod choose;
mod choose_cell;
mod choose_triad;
mod fork;
mod lane;
mod lane_set;
mod number;
mod round;
mod state;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;
mod twins;

use super::node::Node;
use crate::engine::vector::{Vector, stage};
pub(super) use {fork::Guess, lane_set::LaneSet, round::Pace, round::Verdicts, state::Kernel};
