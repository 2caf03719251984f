//! What a round made of each node, in a form that needs no branch to act on.

use std::ops::Range;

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
    /// The fates of `lanes`, by lane.
    #[inline(always)]
    pub fn of_each(lanes: Range<usize>, verdicts: &Verdicts) -> [Fate; LANES] {
        let (mut fates, lanes) = ([Fate::Moving; LANES], LaneSet::range(lanes));
        let Verdicts { dead, solved, stuck, twins } = *verdicts;
        (lanes & (stuck - twins)).for_each(|lane| fates[lane] = Fate::Forked);
        (lanes & dead).for_each(|lane| fates[lane] = Fate::Dead);
        (lanes & solved).for_each(|lane| fates[lane] = Fate::Solved);
        (lanes & twins).for_each(|lane| fates[lane] = Fate::Twins);
        fates
    }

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
