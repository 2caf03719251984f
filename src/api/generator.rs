//! New puzzles, on all the threads of the current rayon pool.

use std::cell::LazyCell;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Error;
use crate::engine::{Cancel, Engine, ResolvedEngine};
use crate::grid::{Grid, Shape};
use crate::logic::Technique;
use crate::ops::generate::{Effort, Generate, Generated, Recipe, Symmetry};
use crate::ops::rate::Level;
use crate::parallel::Monitor;

/// Fewer 9x9 puzzles than this are made faster by the search that takes one at a time.
const FILLS_THE_LANES: u64 = 4;

/// Makes puzzles with exactly one solution: minimal ones, unless told otherwise.
///
/// The settings and the seed fix an endless list of puzzles: the one that `ninefold generate`
/// prints, on every machine. A list that asks for a rating also depends on
/// [`Rating::SCALE`](crate::Rating::SCALE). Lists with different settings are unrelated, even if
/// they have the same seed.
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
    /// As they were given. They are checked when puzzles are asked for.
    techniques: Vec<String>,
    cancel: Cancel,
}

impl Generator {
    /// A generator of minimal puzzles.
    pub fn new(shape: Shape, seed: u64) -> Generator {
        Generator {
            recipe: Recipe::new(shape, seed),
            techniques: vec![],
            cancel: Cancel::default(),
        }
    }

    /// Spreads the puzzles evenly over the numbers of clues in this range, adding redundant clues
    /// where needed. A number that random removal seldom reaches, such as 21 on 9x9, is rarer.
    #[must_use]
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Generator {
        self.recipe.clues = Some(clues);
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
        self.recipe.difficulty.levels = levels.to_vec();
        self
    }

    /// Keeps only 9x9 puzzles whose [hardest technique](crate::Rating::technique), or its family,
    /// has one of these names. With none, any technique will do.
    #[must_use]
    pub fn techniques(self, names: &[&str]) -> Generator {
        Generator { techniques: names.iter().map(|&name| name.into()).collect(), ..self }
    }

    /// Keeps only 9x9 puzzles whose [score](crate::Rating::score) is in this range.
    #[must_use]
    pub fn scores(mut self, scores: RangeInclusive<f64>) -> Generator {
        self.recipe.difficulty.scores = Some(scores);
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
        let recipe = &self.checked_recipe()?;
        let shape = recipe.shape;
        let count = places.end.saturating_sub(places.start);
        let engine = if count < FILLS_THE_LANES { Engine::Quick } else { Engine::Auto };
        let engine = ResolvedEngine::new(engine, shape).map_err(Error::of_unsupported)?;
        let generate = Generate {
            recipe,
            effort: Effort::usual(shape),
            engine,
            monitor: &Monitor::new(&self.cancel),
        };

        let pair = |it: Generated| (Grid::of(shape, &it.puzzle), Grid::of(shape, &it.solution));
        let mut pairs = Vec::new();
        let result = if count == 1 {
            generate.run_here(places, |generated| pairs.push(pair(generated)))
        } else {
            let convert = |run: Vec<_>| run.into_iter().map(pair).collect();
            generate.run(places, convert, |run: Result<Vec<_>, _>| run.map(|run| pairs.extend(run)))
        };
        result.map_err(Error::of_unmet)?;
        if self.cancel.is_set() { Err(Error::Cancelled) } else { Ok(pairs) }
    }

    fn checked_recipe(&self) -> Result<Recipe, Error> {
        let known = LazyCell::new(Technique::families_and_names);
        if let Some(name) = self.techniques.iter().find(|name| !known.contains(&name.as_str())) {
            let known = known.join(", ");
            return Err(Error::Unmet(format!("technique must be one of {known}, not {name:?}")));
        }
        let mut recipe = self.recipe.clone();
        recipe.difficulty.techniques = Technique::named(&self.techniques);
        recipe.check().and(recipe.check_usual_effort()).map_err(Error::of_unmet)?;
        Ok(recipe)
    }
}
