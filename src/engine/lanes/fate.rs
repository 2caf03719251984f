//! What a round made of each node, in a form that needs no branch to act on.

use super::LANES;
use super::events::Events;
use super::kernel::{LaneSet, Verdicts};

#[derive(Clone, Copy)]
pub(super) enum Fate {
    Moving,
    Forked,
    Dead,
    Solved,
    Twins,
}

impl Fate {
    /// The number of nodes that take the node's place.
    #[inline(always)]
    pub fn offspring(self) -> usize {
        const OFFSPRING: &[usize; 5] = &[1, 2, 0, 0, 0];
        OFFSPRING[self as usize]
    }

    /// What the node adds to the search.
    #[inline(always)]
    pub fn news(self) -> Events {
        const NEWS: &[Events; 5] =
            &[Events::NONE, Events::GUESS, Events::NONE, Events::SOLUTION, Events::TWINS];
        NEWS[self as usize]
    }
}

/// The fates of a whole round, for all the searches that shared it.
pub(super) struct Fates {
    pub by_lane: [Fate; LANES],
    /// The offspring of all the lanes before each.
    pub offspring_before: [u16; LANES + 1],
    pub with_offspring: LaneSet,
    pub forked: LaneSet,
}

impl Fates {
    #[inline(always)]
    pub fn new(Verdicts { dead, solved, stuck, twins }: Verdicts) -> Fates {
        let (mut by_lane, forked) = ([Fate::Moving; LANES], stuck - twins);
        forked.for_each(|lane| by_lane[lane] = Fate::Forked);
        dead.for_each(|lane| by_lane[lane] = Fate::Dead);
        solved.for_each(|lane| by_lane[lane] = Fate::Solved);
        twins.for_each(|lane| by_lane[lane] = Fate::Twins);
        let (mut offspring_before, mut total) = ([0; LANES + 1], 0);
        for (fate, before_next) in by_lane.iter().zip(&mut offspring_before[1..]) {
            total += fate.offspring() as u16;
            *before_next = total;
        }
        let with_offspring = LaneSet::range(0..LANES) - (dead | solved | twins);
        Fates { by_lane, offspring_before, with_offspring, forked }
    }
}
