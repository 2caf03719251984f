//! The steps of a round, in order.

use super::choose::Chosen;
use super::{Guess, Kernel, LaneSet, Vector, stage};
use crate::engine::boxes::three;

/// How a round trades its own costs against idle lanes. This changes no result.
#[derive(Clone, Copy)]
pub(in super::super) struct Pace {
    /// The sweeps end when no more lanes than this are moving. It grows by a third with each.
    pub max_moving: usize,
    /// The rounds that lanes may spend, all told, in waiting for the triads to be scored.
    pub max_waiting: usize,
}

/// What a round found. A lane in none of these sets needs another.
#[derive(Clone, Copy)]
pub(in super::super) struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// The stuck lanes that are to guess in a first cell, in a second and in a third.
    pub cells: [LaneSet; 3],
    /// The stuck lanes that are to guess in a triad instead.
    pub triad: LaneSet,
    /// Those of `cells[0]` with four or six open cells. Each has exactly two solutions, one guess
    /// away, as docs/lanes.md proves. Both are taken without searching.
    pub twins: LaneSet,
}

impl Verdicts {
    /// Each guess with the lanes that are to make it, in the order in which they must.
    #[inline(always)]
    pub fn guesses(&self) -> [(Guess, LaneSet); 4] {
        let [first, second, third] = three!(|slot| (Guess::Cell(slot), self.cells[slot]));
        [first, second, third, (Guess::Triad, self.triad)]
    }
}

/// The lanes as the last sweep of a round left them.
struct Propagated<V> {
    live: V,
    /// Live, and the rules have nothing more to strike.
    at_rest: V,
    /// Some cell has several candidates.
    unfinished: V,
}

impl<V: Vector> Kernel<V> {
    /// Advances every node.
    #[inline(always)]
    pub fn round(&mut self, pace: Pace) -> Verdicts {
        stage!(self.turn_to_planes());
        let Propagated { live, at_rest, unfinished } = self.propagate(pace.max_moving);
        let stuck = at_rest & unfinished;
        let Chosen { cells, triad, twins } = if LaneSet::of(stuck).is_empty() {
            Chosen { cells: [V::none(); 3], triad: V::none(), twins: V::none() }
        } else {
            self.choose(stuck, pace.max_waiting)
        };
        stage!(self.turn_to_nodes());
        Verdicts {
            dead: LaneSet::of(!live),
            // A lane at rest has a permutation for each digit in each band and stack. With one
            // digit in each cell, that is the definition of a solution.
            solved: LaneSet::of(at_rest - unfinished),
            cells: three!(|slot| LaneSet::of(cells[slot])),
            triad: LaneSet::of(triad),
            twins: LaneSet::of(twins),
        }
    }

    #[inline(always)]
    fn propagate(&mut self, mut max_moving: usize) -> Propagated<V> {
        stage!(self.first_survey());
        loop {
            let digits = stage!(self.sweep());
            let cells = stage!(self.survey());
            let live = digits.live & cells.live;
            let moving = live & (digits.narrowed | (cells.newly_settled & cells.unfinished));
            if LaneSet::of(moving).len() <= max_moving {
                return Propagated { live, at_rest: live - moving, unfinished: cells.unfinished };
            }
            // The longer a round lasts, the less its fixed costs weigh against its idle lanes.
            max_moving += max_moving / 3;
        }
    }
}
