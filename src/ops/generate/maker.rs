//! Making puzzles on one thread.
//!
//! An *attempt* fills a random grid and removes its clues in a random order, each one unless that
//! would allow a second solution. Puzzle number `index` is the first of its attempts that meets
//! the [`Recipe`]. Each attempt has a random stream of its own, and engines are asked only whether
//! a solution exists, so a puzzle depends on nothing but the recipe and its index.

use std::collections::VecDeque;
use std::ops::Range;

use super::target::ClueTarget;
use super::{Effort, Generated, Recipe, Unmet};
use crate::engine::{Cancel, End, ResolvedEngine};
use crate::grid::full_grid;
use crate::grid::symmetry::Random;
use crate::ops::minimize::{Removal, Remover};

/// A round of fewer attempts leaves many of a wide engine's lanes idle.
const SMALLEST_ROUND: u64 = 1024;

pub(super) struct Maker {
    recipe: Recipe,
    stream_seed: u64,
    /// The numbers of clues that a puzzle may have, if the recipe has a range.
    clue_counts: Option<Vec<usize>>,
    effort: Effort,
    remover: Remover,
    /// How many of the attempts so far have met the recipe, and how many have not.
    met: u64,
    missed: u64,
}

/// The search for one puzzle.
struct Wanted {
    index: u64,
    attempts: u64,
    target: Option<Box<ClueTarget>>,
    found: Option<Result<Generated, Unmet>>,
}

/// The full grid with which an attempt began.
struct Filling {
    /// The place of its puzzle among those wanted.
    place: usize,
    solution: Vec<u8>,
}

impl Maker {
    pub fn new(recipe: &Recipe, effort: Effort, engine: ResolvedEngine, cancel: &Cancel) -> Self {
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let remover = Remover::new(orbits, engine, effort.max_guesses, cancel);
        Maker {
            recipe: recipe.clone(),
            stream_seed: recipe.stream_seed(),
            clue_counts: recipe.clue_counts(),
            effort,
            remover,
            met: 0,
            missed: 0,
        }
    }

    /// Emits the puzzles with these indices in order, up to the first that cannot be made.
    /// For 9x9, a range of some thousands is the fastest.
    pub fn generate(
        &mut self,
        mut indices: Range<u64>,
        mut emit: impl FnMut(Generated),
    ) -> Result<(), Unmet> {
        let mut wanted = VecDeque::new();
        while !(wanted.is_empty() && indices.is_empty()) {
            let (fillings, mut removals) = self.begin_round(&mut wanted, &mut indices);
            self.remover.run(&mut removals);
            for (Filling { place, solution }, removal) in fillings.into_iter().zip(removals) {
                let Wanted { target, found: found @ None, .. } = &mut wanted[place] else {
                    continue;
                };
                *found = self.finish(solution, removal, target.as_deref_mut()).transpose();
                if found.is_some() {
                    self.met += 1;
                } else {
                    self.missed += 1;
                }
            }
            while let Some(first) = wanted.front_mut() {
                match first.found.take() {
                    Some(found) => emit(found?),
                    None if first.attempts < self.effort.max_attempts => break,
                    None => return Err(Unmet::Attempts(first.attempts)),
                }
                wanted.pop_front();
            }
        }
        Ok(())
    }

    /// Begins as many attempts as it takes to fill the engine. A puzzle that has failed often gets
    /// more at once, and early puzzles come first, so that even one rare puzzle fills the engine
    /// and a hopeless recipe is found out on the first puzzle.
    fn begin_round(
        &self,
        wanted: &mut VecDeque<Wanted>,
        indices: &mut Range<u64>,
    ) -> (Vec<Filling>, Vec<Removal>) {
        let mut round = (vec![], vec![]);
        let mut room = self.remover.width() as u64;
        let fewest = self.fewest_attempts(wanted, indices);
        let mut place = 0;
        while room > 0 {
            if place == wanted.len() {
                let Some(index) = indices.next() else { break };
                wanted.push_back(self.want(index));
            }
            let puzzle = &mut wanted[place];
            if puzzle.found.is_none() {
                let left = self.effort.max_attempts - puzzle.attempts;
                let count = (puzzle.attempts / 2).max(fewest).clamp(1, room).min(left);
                for _ in 0..count {
                    puzzle.attempts += 1;
                    let random = Random::branch(self.stream_seed, puzzle.index, puzzle.attempts);
                    round.extend([self.begin(place, random)]);
                }
                room -= count;
            }
            place += 1;
        }
        round
    }

    fn want(&self, index: u64) -> Wanted {
        // Attempts are numbered from 1, which leaves branch 0 to the target.
        let target = self.clue_counts.as_ref().map(|counts| {
            let random = Random::branch(self.stream_seed, index, 0);
            Box::new(ClueTarget::new(self.recipe.shape, counts, random))
        });
        Wanted { index, attempts: 0, target, found: None }
    }

    /// The attempts that each puzzle gets in a round. When few puzzles are left, they share the
    /// idle lanes, each up to four times the attempts that the average puzzle has missed.
    fn fewest_attempts(&self, wanted: &VecDeque<Wanted>, indices: &Range<u64>) -> u64 {
        let begun = wanted.iter().filter(|puzzle| puzzle.found.is_none()).count() as u64;
        let left = begun.saturating_add(indices.end.saturating_sub(indices.start));
        (SMALLEST_ROUND / left.max(1)).min(4 * self.missed / self.met.max(1))
    }

    fn begin(&self, place: usize, mut random: Random) -> (Filling, Removal) {
        let solution = full_grid(self.recipe.shape, &mut random);
        let mut order = self.remover.all_orbits();
        random.shuffle(&mut order);
        let floor = self.clue_counts.as_ref().map_or(0, |counts| counts[0]);
        let removal = self.remover.begin(&solution, order, floor);
        (Filling { place, solution }, removal)
    }

    /// An attempt's puzzle, if it meets the recipe. A puzzle's attempts must come here in order.
    fn finish(
        &self,
        solution: Vec<u8>,
        mut removal: Removal,
        target: Option<&mut ClueTarget>,
    ) -> Result<Option<Generated>, Unmet> {
        match removal.end() {
            End::Exhausted | End::Limit => {}
            End::GaveUp => {
                let guesses = self.effort.max_guesses;
                return Err(Unmet::Guesses { guesses, clues: removal.clues() });
            }
            End::Cancelled => return Err(Unmet::Cancelled),
        }
        if let (Some(target), Some(counts)) = (target, &self.clue_counts) {
            let clues = target.for_attempt(removal.clues(), counts);
            self.remover.pad(&mut removal, &solution, clues);
            if removal.clues() != clues {
                return Ok(None);
            }
        }
        Ok(self.recipe.accept(removal.into_cells(), solution))
    }
}
