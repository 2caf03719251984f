//! What a round made of each node, in a form that needs no branch to act on.

use super::events::Events;
use super::kernel::{Guess, LaneSet, Verdicts};
use crate::engine::vector::LANES;

/// The results of a whole round, for all the searches that shared it.
pub(super) struct LaneResults {
    /// What each lane's node adds to its search.
    pub events: [Events; LANES],
    /// The number of nodes that take the place of each lane's.
    pub children: [u8; LANES],
    /// The children of all the lanes before each.
    pub children_before: [u16; LANES + 1],
    pub with_children: LaneSet,
    pub guesses: [(Guess, LaneSet); 4],
}

impl LaneResults {
    #[inline(always)]
    pub fn new(verdicts: Verdicts) -> LaneResults {
        let Verdicts { dead, solved, twins, .. } = verdicts;
        let (mut events, mut children) = ([Events::NONE; LANES], [1; LANES]);
        let leaves = dead | solved | twins;
        let guesses = verdicts.guesses().map(|(guess, lanes)| (guess, lanes - twins));
        leaves.for_each(|lane| children[lane] = 0);
        solved.for_each(|lane| events[lane] = Events::SOLUTION);
        twins.for_each(|lane| events[lane] = Events::TWINS);
        // With each guess, a lane has one child more than it has guesses.
        for (_, lanes) in guesses {
            lanes.for_each(|lane| {
                events[lane] = Events::guesses(children[lane]);
                children[lane] += 1;
            });
        }
        let (mut children_before, mut total) = ([0; LANES + 1], 0);
        for (&count, before_next) in children.iter().zip(&mut children_before[1..]) {
            total += u16::from(count);
            *before_next = total;
        }
        let with_children = LaneSet::range(0..LANES) - leaves;
        LaneResults { events, children, children_before, with_children, guesses }
    }
}
