//! One thread's generator.
//!
//! An *attempt* fills a random grid and removes its clues in a random order, each one unless that
//! would allow a second solution. Puzzle number `index` is the first of its attempts that meets
//! the [`Recipe`]. Each attempt has a random stream of its own, and engines are asked only whether
//! a solution exists, so a puzzle depends on nothing but the recipe and its index.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Effort, Generated, Recipe, Unmet};
use crate::engine::{Cancel, End, ResolvedEngine};
use crate::grid::full_grid;
use crate::grid::symmetry::Random;
use crate::ops::minimize::{Removal, Remover};

/// A round of fewer attempts leaves many of a wide engine's lanes idle.
const SMALLEST_ROUND: u64 = 1024;

pub(super) struct Generator {
    recipe: Recipe,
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
    found: Option<Result<Generated, Unmet>>,
}

/// What an attempt holds beside its [`Removal`].
struct Attempt {
    /// The place of its puzzle among those wanted.
    place: usize,
    solution: Vec<u8>,
    /// The clues that it is to have, if it can do with fewer than the recipe allows.
    padded_clues: usize,
}

impl Generator {
    pub fn new(recipe: &Recipe, effort: Effort, engine: ResolvedEngine, cancel: &Cancel) -> Self {
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let remover = Remover::new(orbits, engine, effort.max_guesses, cancel);
        Generator { recipe: recipe.clone(), effort, remover, met: 0, missed: 0 }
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
            let (attempts, mut removals) = self.begin_round(&mut wanted, &mut indices);
            self.remover.run(&mut removals);
            for (attempt, removal) in attempts.into_iter().zip(removals) {
                let found = &mut wanted[attempt.place].found;
                if found.is_none() {
                    *found = self.finish(attempt, removal).transpose();
                    *if found.is_some() { &mut self.met } else { &mut self.missed } += 1;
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
    ) -> (Vec<Attempt>, Vec<Removal>) {
        let (mut round, mut room) = ((vec![], vec![]), self.remover.width() as u64);
        let fewest = self.fewest_attempts(wanted, indices);
        for place in 0.. {
            if room > 0 && place == wanted.len() {
                wanted.extend(indices.next().map(|index| Wanted {
                    index,
                    attempts: 0,
                    found: None,
                }));
            }
            let Some(puzzle) = wanted.get_mut(place).filter(|_| room > 0) else { break };
            if puzzle.found.is_none() {
                let left = self.effort.max_attempts - puzzle.attempts;
                for _ in 0..(puzzle.attempts / 2).max(fewest).clamp(1, room).min(left) {
                    (puzzle.attempts, room) = (puzzle.attempts + 1, room - 1);
                    let random = Random::branch(self.recipe.seed, puzzle.index, puzzle.attempts);
                    round.extend([self.begin(place, random)]);
                }
            }
        }
        round
    }

    /// The attempts that each puzzle gets in a round. When few puzzles are left, they share the
    /// idle lanes, each up to four times the attempts that the average puzzle has missed.
    fn fewest_attempts(&self, wanted: &VecDeque<Wanted>, indices: &Range<u64>) -> u64 {
        let begun = wanted.iter().filter(|puzzle| puzzle.found.is_none()).count() as u64;
        let left = begun.saturating_add(indices.end.saturating_sub(indices.start));
        (SMALLEST_ROUND / left.max(1)).min(4 * self.missed / self.met.max(1))
    }

    fn begin(&self, place: usize, mut random: Random) -> (Attempt, Removal) {
        let (fewest, most) = self.recipe.clue_bounds();
        let solution = full_grid(self.recipe.shape, &mut random);
        let mut order = self.remover.all_orbits();
        random.shuffle(&mut order);
        let removal = self.remover.begin(&solution, order, fewest);
        (
            Attempt { place, solution, padded_clues: fewest + random.below(most - fewest + 1) },
            removal,
        )
    }

    /// The attempt's puzzle, if it meets the recipe.
    fn finish(&self, attempt: Attempt, removal: Removal) -> Result<Option<Generated>, Unmet> {
        let puzzle = match removal.end() {
            End::Exhausted => removal.into_cells(),
            End::Limit => self.remover.pad(removal, &attempt.solution, attempt.padded_clues),
            End::GaveUp => {
                return Err(Unmet::Guesses {
                    guesses: self.effort.max_guesses,
                    clues: removal.clues(),
                });
            }
            End::Cancelled => return Err(Unmet::Cancelled),
        };
        Ok(self.recipe.accept(puzzle, attempt.solution))
    }
}
