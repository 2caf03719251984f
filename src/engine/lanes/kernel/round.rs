//! The steps of a round, in order.

use super::{Kernel, LaneSet, Vector, stage};

/// What a round found. A lane in none of these sets is still moving.
#[derive(Clone, Copy)]
pub(in super::super) struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// These need a guess, and their nodes name the cell for it.
    pub stuck: LaneSet,
    /// The stuck lanes with four or six open cells. Each has exactly two solutions, one guess
    /// away, as docs/lanes.md proves. A count may take both without searching.
    pub twins: LaneSet,
}

impl<V: Vector> Kernel<V> {
    /// Advances every node, until at most `max_moving` of them are still moving.
    #[inline(always)]
    pub fn round(&mut self, max_moving: usize) -> Verdicts {
        stage!(self.turn_to_planes());
        let mut verdicts = self.propagate(max_moving);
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
    fn propagate(&mut self, max_moving: usize) -> Verdicts {
        stage!(self.survey());
        loop {
            let digits = stage!(self.sweep());
            let cells = stage!(self.survey());
            let live = digits.live & cells.live;
            let moving = live & (digits.narrowed | (cells.newly_settled & cells.unfinished));
            if LaneSet::of(moving).len() <= max_moving {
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
