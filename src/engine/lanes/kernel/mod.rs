//! One round: 256 nodes are turned into planes, propagated, judged, and turned back.
//!
//! A *plane* is a vector with one bit for each lane. No operation on planes mixes lanes. The rules
//! only ever strike options, so they end in the same place in whatever order they run, and a lane
//! is judged only when it is there. So a node's fate never depends on its neighbours, though they
//! decide how many rounds it takes.

#![allow(clippy::needless_range_loop, reason = "rows, columns and digits index several arrays")]

mod boxes;
mod choose;
mod count;
mod lane;
mod lane_set;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod transpose;

use super::node::Node;
use super::vector::Vector;
use boxes::Square;
pub(super) use lane_set::LaneSet;

/// It just fits a first-level cache of 32 KB.
pub(super) struct Kernel<V> {
    /// In a round, the 729 options of the exact-cover problem, by digit and cell. Between rounds,
    /// the nodes: see [`transpose`].
    options: [[V; Node::BYTES]; 9],
    /// The cells whose digit is known.
    settled: [V; 81],
    /// The cells that no digit has taken in this sweep. Every cell, between sweeps.
    free: [V; 81],
    /// The triads across that one digit may still use, by band, stack and row.
    bands: [Square<V>; 3],
    /// The triads down, by stack, band and column.
    stacks: [Square<V>; 3],
    /// Whether the last sweep went from 9 down to 1.
    backwards: bool,
}

/// What a round found. A lane in none of these sets is still moving.
#[derive(Clone, Copy)]
pub(super) struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// These need a guess, and their nodes name the cell for it.
    pub stuck: LaneSet,
    /// The stuck lanes with four or six open cells. Each has exactly two solutions, one guess
    /// away, as docs/lanes.md proves. A count may take both without searching.
    pub twins: LaneSet,
}

/// Runs a stage in a function of its own, which keeps registers plentiful.
macro_rules! stage {
    ($work:expr) => {
        V::enabled(
            #[inline(always)]
            || $work,
        )
    };
}

impl<V: Vector> Kernel<V> {
    /// A kernel whose nodes are all empty.
    pub fn new() -> Self {
        let none = V::none();
        Kernel {
            options: [[none; Node::BYTES]; 9],
            settled: [none; 81],
            free: [V::all(); 81],
            bands: [[[none; 3]; 3]; 3],
            stacks: [[[none; 3]; 3]; 3],
            backwards: false,
        }
    }

    /// Advances every node, until at most `stragglers` of them are still moving.
    #[inline(always)]
    pub fn round(&mut self, stragglers: usize) -> Verdicts {
        stage!(self.turn_to_planes());
        let mut verdicts = self.propagate(stragglers);
        if !verdicts.stuck.is_empty() {
            let open_cells = stage!(self.choose_branches());
            let has_few = open_cells.equals(4) | open_cells.equals(6);
            verdicts.twins = verdicts.stuck & LaneSet::of(has_few);
        }
        stage!(self.turn_to_nodes());
        verdicts
    }

    /// A live lane at rest has a permutation for each digit in each band and stack. With no more
    /// than one digit in each cell, that is the definition of a solution.
    #[inline(always)]
    fn propagate(&mut self, stragglers: usize) -> Verdicts {
        stage!(self.survey());
        loop {
            let digits = stage!(self.sweep());
            let cells = stage!(self.survey());
            let live = digits.live & cells.live;
            let moving = live & (digits.narrowed | (cells.newly_settled & cells.unfinished));
            if LaneSet::of(moving).len() <= stragglers {
                return Verdicts {
                    dead: LaneSet::of(V::all() - live),
                    solved: LaneSet::of((live - moving) - cells.unfinished),
                    stuck: LaneSet::of((live - moving) & cells.unfinished),
                    twins: LaneSet::EMPTY,
                };
            }
        }
    }
}
