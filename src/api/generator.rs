//! New puzzles, on all the threads of the current rayon pool.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::Error;
use crate::engine::{Cancel, Engine, Setup};
use crate::grid::{Grid, Shape};
use crate::job::generate::{self, Effort, Recipe, Symmetry};
use crate::job::rate::Level;

/// Makes puzzles with exactly one solution: minimal ones, unless told otherwise.
///
/// The settings and the seed fix an endless list of puzzles: the one that `ninefold generate`
/// prints, on every machine and in every release. Only a list with [levels](Self::levels) can
/// change, and only with [`Rating::SCALE`](crate::Rating::SCALE).
///
/// ```
/// use ninefold::{Generator, Shape, Verdict};
///
/// let pairs = Generator::new(Shape::CLASSIC, 7).generate(0..3)?;
/// for (puzzle, solution) in pairs {
///     assert_eq!(puzzle.check(), Verdict::Unique);
///     assert_eq!(puzzle.solve(), Some(solution));
/// }
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    cancel: Cancel,
}

impl Generator {
    /// A generator of minimal puzzles.
    pub fn new(shape: Shape, seed: u64) -> Generator {
        Generator { recipe: Recipe::new(shape, seed), cancel: Cancel::default() }
    }

    /// Keeps the number of clues in this range, adding redundant ones where needed.
    #[must_use]
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Generator {
        self.recipe.clues = clues;
        self
    }

    /// Gives the places of the clues this symmetry.
    #[must_use]
    pub fn symmetry(mut self, symmetry: Symmetry) -> Generator {
        self.recipe.symmetry = symmetry;
        self
    }

    /// Keeps only 9x9 puzzles of these levels. With none, any level will do.
    #[must_use]
    pub fn levels(mut self, levels: &[Level]) -> Generator {
        self.recipe.levels = levels.to_vec();
        self
    }

    /// Stops soon, with [`Error::Cancelled`], once another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Generator {
        Generator { cancel: flag.into(), ..self }
    }

    /// The puzzles at these places in the list, from 0, as pairs of a puzzle and its solution.
    ///
    /// Settings that cannot be met, or only after an unreasonable search, give [`Error::Unmet`].
    pub fn generate(&self, places: Range<u64>) -> Result<Vec<(Grid, Grid)>, Error> {
        let shape = self.recipe.shape;
        let setup = Setup::new(Engine::Auto, shape).map_err(Error::of_setup)?;
        self.recipe.check().map_err(Error::of_unmet)?;
        // The lanes engine wants thousands of puzzles at a time.
        let len = places.end.saturating_sub(places.start);
        let share = len.div_ceil(rayon::current_num_threads() as u64).clamp(1, 8192);
        let make = |number: u64| {
            let start = places.start + number * share;
            let mut generator =
                generate::Generator::new(&self.recipe, Effort::usual(shape), setup, &self.cancel)?;
            let mut pairs = Vec::new();
            generator.generate(start..places.end.min(start.saturating_add(share)), |made| {
                pairs.push((Grid::of(shape, &made.puzzle), Grid::of(shape, &made.solution)));
            })?;
            Ok(pairs)
        };
        let shares: Result<Vec<_>, _> =
            (0..len.div_ceil(share)).into_par_iter().map(make).collect();
        Ok(shares.map_err(Error::of_unmet)?.into_iter().flatten().collect())
    }
}
