//! What to generate, how hard to try, and why that may fail.

use std::ops::RangeInclusive;

use super::{Difficulty, Symmetry};
use crate::grid::symmetry::Random;
use crate::grid::{Puzzle, Shape};
use crate::ops::minimize::SLOW_SIDE;
use crate::ops::rate::Rating;

/// Everything that a generated puzzle depends on, beside its index.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub shape: Shape,
    /// Without a range, puzzles are minimal.
    pub clues: Option<RangeInclusive<usize>>,
    pub symmetry: Symmetry,
    pub difficulty: Difficulty,
}

/// A puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generated {
    pub puzzle: Vec<u8>,
    pub solution: Vec<u8>,
    /// Only a recipe that asks for a difficulty has its puzzles rated.
    pub rating: Option<Rating>,
}

impl Generated {
    pub fn clues(&self) -> usize {
        self.puzzle.iter().filter(|&&digit| digit != 0).count()
    }
}

/// When to give up. This decides whether a puzzle is found, and never which.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// The attempts at each puzzle.
    pub max_attempts: u64,
    /// The guesses to decide on one clue.
    pub max_guesses: u64,
}

/// Why a puzzle was not generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unmet {
    #[error("a puzzle of this size with one solution has from {fewest} to {most} clues")]
    Clues { fewest: usize, most: usize },
    #[error("no pattern with this symmetry has such a number of clues")]
    Symmetry,
    #[error("only 9x9 puzzles with 3x3 boxes have a level, a technique or a score")]
    Unrated,
    #[error("no rating suits all that was asked of its level, technique and score")]
    Difficulty,
    #[error("a minimal {side}x{side} puzzle can take hours; ask for {clues} clues or more")]
    TooSlow { side: usize, clues: usize },
    #[error("no such puzzle turned up in {0} attempts")]
    Attempts(u64),
    #[error("with {clues} clues left, deciding on the next took more than {guesses} guesses")]
    Guesses { guesses: u64, clues: usize },
    #[error("cancelled")]
    Cancelled,
}

impl Recipe {
    /// Minimal puzzles of any pattern.
    pub fn new(shape: Shape, seed: u64) -> Recipe {
        Recipe {
            seed,
            shape,
            clues: None,
            symmetry: Symmetry::None,
            difficulty: Difficulty::default(),
        }
    }

    /// Refuses what is known to be impossible.
    pub fn check(&self) -> Result<(), Unmet> {
        if !self.difficulty.is_any() && self.shape != Shape::CLASSIC {
            return Err(Unmet::Unrated);
        }
        self.difficulty.bounds().ok_or(Unmet::Difficulty)?;
        if self.possible_clues().is_empty() {
            return Err(Unmet::Clues {
                fewest: fewest_clues(self.shape),
                most: self.shape.cells(),
            });
        }
        if self.clue_counts().is_some_and(|counts| counts.is_empty()) {
            return Err(Unmet::Symmetry);
        }
        Ok(())
    }

    /// Refuses what the usual effort is known not to reach.
    pub fn check_usual_effort(&self) -> Result<(), Unmet> {
        let (side, clues) = (self.shape.side(), self.shape.cells() / 2);
        if self.clues.is_none() && side >= SLOW_SIDE {
            Err(Unmet::TooSlow { side, clues })
        } else {
            Ok(())
        }
    }

    /// The seed of the recipe's random streams. Every option goes into it, so that two requests
    /// with one seed fill different grids. With no option it is the seed itself.
    pub(super) fn stream_seed(&self) -> u64 {
        if self.clues.is_none() && self.symmetry == Symmetry::None && self.difficulty.is_any() {
            return self.seed;
        }
        // 0 to 0 can stand for no range, since `check` refuses it.
        let (fewest, most) = self.clues.clone().map_or((0, 0), RangeInclusive::into_inner);
        let options = [fewest as u64, most as u64, self.symmetry as u64];
        options.into_iter().chain(self.difficulty.labels()).fold(self.seed, Random::derive_seed)
    }

    /// If a range of clues was asked for, the counts in it that suit the symmetry, in rising order.
    pub(super) fn clue_counts(&self) -> Option<Vec<usize>> {
        self.clues.as_ref()?;
        let cells = self.shape.cells();
        let mut is_sum_of_orbits = vec![false; cells + 1];
        is_sum_of_orbits[0] = true;
        for orbit in self.symmetry.orbits(self.shape) {
            for clues in (orbit.len()..=cells).rev() {
                is_sum_of_orbits[clues] |= is_sum_of_orbits[clues - orbit.len()];
            }
        }
        Some(self.possible_clues().filter(|&clues| is_sum_of_orbits[clues]).collect())
    }

    /// The part of the range of clues that a puzzle with one solution can have.
    fn possible_clues(&self) -> RangeInclusive<usize> {
        let (fewest, most) = self.clues.clone().map_or((0, usize::MAX), RangeInclusive::into_inner);
        fewest.max(fewest_clues(self.shape))..=most.min(self.shape.cells())
    }

    /// A puzzle with its solution, if it has the difficulty that was asked for.
    pub(super) fn accept(&self, puzzle: Vec<u8>, solution: Vec<u8>) -> Option<Generated> {
        let mut rating = None;
        if !self.difficulty.is_any() {
            rating = Some(self.difficulty.rating_if_met(Puzzle::new(self.shape, &puzzle))?);
        }
        Some(Generated { puzzle, solution, rating })
    }
}

/// A proven lower bound on the clues of a puzzle with one solution.
fn fewest_clues(shape: Shape) -> usize {
    match (shape.box_height(), shape.box_width()) {
        (2, 2) => 4,
        (2, 3) | (3, 2) => 8,
        (3, 3) => 17,
        _ => shape.side() - 1, // Two digits that are both missing could be swapped.
    }
}

impl Effort {
    /// Enough to give up on a hopeless recipe after seconds, not hours.
    pub fn usual(shape: Shape) -> Effort {
        let max_attempts = match shape.side() {
            _ if shape == Shape::CLASSIC => 500_000,
            ..=6 => 100_000,
            7..=10 => 5_000,
            11..=12 => 500,
            _ => 30,
        };
        Effort { max_attempts, max_guesses: 200_000 }
    }
}
