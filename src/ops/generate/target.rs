//! How many clues one puzzle is to have, when a range of counts was asked for.
//!
//! A puzzle draws its count evenly from the range and keeps it over many attempts, so that a count
//! that is hard to reach is as likely as an easy one. If all those attempts fail, it draws again,
//! but no lower than they came: the range may begin far below what random removal can reach.

use crate::grid::Shape;
use crate::grid::symmetry::Random;

pub(super) struct ClueTarget {
    random: Random,
    clues: usize,
    attempts_per_draw: u64,
    attempts: u64,
    /// The fewest clues that any attempt has come down to.
    fewest_reached: usize,
}

impl ClueTarget {
    /// `counts` are those that the recipe allows, in rising order.
    pub fn new(shape: Shape, counts: &[usize], mut random: Random) -> ClueTarget {
        let clues = counts[random.below(counts.len())];
        // Attempts at large grids are slow. A change to these numbers changes the puzzles.
        let attempts_per_draw = if shape.side() <= 12 { 32 } else { 4 };
        ClueTarget { random, clues, attempts_per_draw, attempts: 0, fewest_reached: usize::MAX }
    }

    /// The count that the puzzle's next attempt must have. That attempt came down to `reached`.
    pub fn for_attempt(&mut self, reached: usize, counts: &[usize]) -> usize {
        if self.attempts > 0 && self.attempts.is_multiple_of(self.attempts_per_draw) {
            let out_of_reach = counts.partition_point(|&count| count < self.fewest_reached);
            let counts = &counts[out_of_reach.min(counts.len() - 1)..];
            self.clues = counts[self.random.below(counts.len())];
        }
        self.attempts += 1;
        self.fewest_reached = self.fewest_reached.min(reached);
        self.clues
    }
}
