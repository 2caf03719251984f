//! One round: 256 nodes are turned into planes, propagated, judged, and turned back.
//!
//! A *plane* is a vector with one bit for each lane. No operation on planes mixes lanes, and a round
//! always does the same work, so a node's fate never depends on its neighbours.

#![allow(clippy::needless_range_loop, reason = "rows, columns and digits index several arrays")]

mod boxes;
mod choose;
mod count;
mod lane_set;
mod sweep;
mod transpose;

use super::LANES;
use super::node::Node;
use super::vector::Vector;
use boxes::Square;
pub(super) use lane_set::LaneSet;

/// Sweeps in a round. Fewer spend more on transposing; more leave finished lanes idle.
const SWEEPS: usize = 3;

pub(super) struct Kernel<V> {
    /// The node in each lane, between rounds.
    pub nodes: [Node; LANES],
    planes: Planes<V>,
    strip: transpose::Strip<V>,
}

struct Planes<V> {
    /// The 729 options of the exact-cover problem, by digit and cell. The padding makes whole
    /// bytes of a node.
    options: [[V; 88]; 9],
    /// The cells with two candidates or more.
    open: [V; 81],
    /// The cells that a digit has claimed in this sweep. Empty between stages.
    taken: [V; 81],
    /// The triads across that one digit may still use, by band, stack and row.
    bands: [Square<V>; 3],
    /// The triads down, by stack, band and column.
    stacks: [Square<V>; 3],
    /// The column and the row of the cell to branch on, in binary.
    branch: [[V; 4]; 2],
}

/// What a round found. A lane in none of these sets is still making progress.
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

impl<V: Vector> Kernel<V> {
    pub fn new() -> Box<Self> {
        let none = V::none();
        let planes = Planes {
            options: [[none; 88]; 9],
            open: [none; 81],
            taken: [none; 81],
            bands: [[[none; 3]; 3]; 3],
            stacks: [[[none; 3]; 3]; 3],
            branch: [[none; 4]; 2],
        };
        Box::new(Kernel { nodes: [Node::EMPTY; LANES], planes, strip: [[none; 8]; 16] })
    }

    /// Advances every node. Each stage is a function of its own, which keeps registers plentiful.
    #[inline(always)]
    pub fn round(&mut self) -> Verdicts {
        let Kernel { nodes, planes, strip } = self;
        V::enabled(
            #[inline(always)]
            || planes.load(nodes, strip),
        );
        let progress = V::enabled(
            #[inline(always)]
            || planes.propagate(),
        );
        let stuck = (progress.live & progress.unfinished) - progress.moving;
        let mut verdicts = Verdicts {
            dead: LaneSet::of(V::all() - progress.live),
            solved: LaneSet::of(progress.live - progress.unfinished),
            stuck: LaneSet::of(stuck),
            twins: LaneSet::EMPTY,
        };
        if !verdicts.stuck.is_empty() {
            let open_cells = V::enabled(
                #[inline(always)]
                || planes.choose_branches(),
            );
            verdicts.twins = LaneSet::of(stuck & (open_cells.equals(4) | open_cells.equals(6)));
        }
        V::enabled(
            #[inline(always)]
            || planes.store(nodes, strip),
        );
        verdicts
    }
}
