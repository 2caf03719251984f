//! What a round made of each node, in a form that needs no branch to act on.

use super::events::Events;
use super::kernel::{LaneSet, Verdicts};
use super::vector::LANES;

#[derive(Clone, Copy)]
pub(super) enum LaneResult {
    Moving,
    Forked,
    Dead,
    Solved,
    Twins,
}

impl LaneResult {
    /// The number of nodes that take the node's place.
    #[inline(always)]
    pub fn children(self) -> usize {
        const CHILDREN: &[usize; 5] = &[1, 2, 0, 0, 0];
        CHILDREN[self as usize]
    }

    /// What the node adds to the search.
    #[inline(always)]
    pub fn events(self) -> Events {
        const EVENTS: &[Events; 5] =
            &[Events::NONE, Events::GUESS, Events::NONE, Events::SOLUTION, Events::TWINS];
        EVENTS[self as usize]
    }
}

/// The results of a whole round, for all the searches that shared it.
pub(super) struct LaneResults {
    pub by_lane: [LaneResult; LANES],
    /// The children of all the lanes before each.
    pub children_before: [u16; LANES + 1],
    pub with_children: LaneSet,
    pub forked: LaneSet,
}

impl LaneResults {
    #[inline(always)]
    pub fn new(Verdicts { dead, solved, stuck, twins }: Verdicts) -> LaneResults {
        let (mut by_lane, forked) = ([LaneResult::Moving; LANES], stuck - twins);
        forked.for_each(|lane| by_lane[lane] = LaneResult::Forked);
        dead.for_each(|lane| by_lane[lane] = LaneResult::Dead);
        solved.for_each(|lane| by_lane[lane] = LaneResult::Solved);
        twins.for_each(|lane| by_lane[lane] = LaneResult::Twins);
        let (mut children_before, mut total) = ([0; LANES + 1], 0);
        for (result, before_next) in by_lane.iter().zip(&mut children_before[1..]) {
            total += result.children() as u16;
            *before_next = total;
        }
        let with_children = LaneSet::range(0..LANES) - (dead | solved | twins);
        LaneResults { by_lane, children_before, with_children, forked }
    }
}
