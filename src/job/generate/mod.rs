//! New puzzles with one solution.
//!
//! An *attempt* fills a random grid and removes its clues in a random order, each one unless that
//! would allow a second solution. Puzzle number `index` is the first of its attempts that meets
//! the [`Recipe`]. Each attempt has a random stream of its own, and engines are asked only whether
//! a solution exists, so a puzzle depends on nothing but the recipe and its index.

mod recipe;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::Range;

use super::minimize::{Dig, Digger};
use crate::engine::{Cancel, End, Setup};
use crate::grid::full_grid;
use crate::grid::symmetry::Random;
pub(crate) use recipe::{Effort, Recipe, Unmet};
pub use symmetry::Symmetry;

/// One thread's generator.
pub(crate) struct Generator {
    recipe: Recipe,
    effort: Effort,
    digger: Digger,
}

/// A puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generated {
    pub puzzle: Vec<u8>,
    pub solution: Vec<u8>,
}

impl Generated {
    pub fn clues(&self) -> usize {
        self.puzzle.iter().filter(|&&digit| digit != 0).count()
    }
}

/// The search for one puzzle.
struct Wanted {
    index: u64,
    attempts: u64,
    found: Option<Result<Generated, Unmet>>,
}

/// What an attempt holds beside its [`Dig`].
struct Attempt {
    /// The place of its puzzle among those wanted.
    place: usize,
    solution: Vec<u8>,
    /// The clues that it is to have, if it can do with fewer than the recipe allows.
    padded_clues: usize,
}

impl Generator {
    /// Refuses a recipe that plainly cannot be met. `setup` is for the recipe's shape.
    pub fn new(
        recipe: &Recipe,
        effort: Effort,
        setup: Setup,
        cancel: &Cancel,
    ) -> Result<Generator, Unmet> {
        recipe.check()?;
        let orbits = recipe.symmetry.orbits(recipe.shape);
        let digger = Digger::new(recipe.shape, orbits, setup, effort.max_guesses, cancel);
        Ok(Generator { recipe: recipe.clone(), effort, digger })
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
            let (attempts, mut digs) = self.begin_wave(&mut wanted, &mut indices);
            self.digger.dig(&mut digs);
            for (attempt, dig) in attempts.into_iter().zip(digs) {
                let found = &mut wanted[attempt.place].found;
                if found.is_none() {
                    *found = self.finish(attempt, dig).transpose();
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

    /// Begins as many attempts as the engine likes to have. A puzzle that has failed often gets
    /// more at once, and early puzzles come first, so that even one rare puzzle fills the engine
    /// and a hopeless recipe is found out on the first puzzle.
    fn begin_wave(
        &self,
        wanted: &mut VecDeque<Wanted>,
        indices: &mut Range<u64>,
    ) -> (Vec<Attempt>, Vec<Dig>) {
        let (mut wave, mut room) = ((vec![], vec![]), self.digger.width() as u64);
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
                for _ in 0..(puzzle.attempts / 2).clamp(1, room).min(left) {
                    (puzzle.attempts, room) = (puzzle.attempts + 1, room - 1);
                    let random = Random::branch(self.recipe.seed, puzzle.index, puzzle.attempts);
                    wave.extend([self.begin(place, random)]);
                }
            }
        }
        wave
    }

    fn begin(&self, place: usize, mut random: Random) -> (Attempt, Dig) {
        let (fewest, most) = self.recipe.clue_bounds();
        let solution = full_grid(self.recipe.shape, &mut random);
        let mut order = self.digger.all_orbits();
        random.shuffle(&mut order);
        let dig = self.digger.begin(&solution, order, fewest);
        (Attempt { place, solution, padded_clues: fewest + random.below(most - fewest + 1) }, dig)
    }

    /// The attempt's puzzle, if it meets the recipe.
    fn finish(&self, attempt: Attempt, dig: Dig) -> Result<Option<Generated>, Unmet> {
        let puzzle = match dig.end() {
            End::Exhausted => dig.into_cells(),
            End::Limit => self.digger.pad(dig, &attempt.solution, attempt.padded_clues),
            End::GaveUp => {
                return Err(Unmet::Guesses {
                    guesses: self.effort.max_guesses,
                    clues: dig.clues(),
                });
            }
            End::Cancelled => return Err(Unmet::Cancelled),
        };
        let generated = Generated { puzzle, solution: attempt.solution };
        Ok(self.recipe.is_met_by(&generated).then_some(generated))
    }
}
