//! Questions about one puzzle. They run on the calling thread.

use super::Error;
use crate::engine::{self, Engine, Question, ResolvedEngine};
use crate::grid::{Grid, Shape};
use crate::logic::explainer::ExplainerRating;
use crate::ops::explain::{Explain, Step};
use crate::ops::minimize::Minimize;
use crate::ops::rate::{Rate, RateDepth, RateExplainer, Rating};
use crate::ops::score::Score;
use crate::ops::shuffle::Shuffle;
use crate::ops::verify::Verify;
use crate::ops::{Canon, Count, Operation, Puzzles, Search, Solve, Verdict, apply_to_one};

impl Grid {
    /// A solution, if there is any. Which of several it is may change between versions.
    ///
    /// ```
    /// let puzzle: ninefold::Grid = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.solve().unwrap().to_string(), "1243342143122134");
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn solve(&self) -> Option<Grid> {
        let grid = |cells: &[u8]| Grid::of(self.shape(), cells);
        let mut solution = [0; 81];
        if let Some(found) = self.search_briefly(1, Some(&mut solution)) {
            return found.ok().map(|_| grid(&solution));
        }
        let solve = Solve(Search::new(Engine::Dlx, Question::SOLVE));
        self.apply(&solve, |cells| cells.map(grid)).ok().flatten()
    }

    /// [`Verdict::Unique`], [`Verdict::Multiple`], [`Verdict::Unsolvable`], or [`Verdict::Invalid`]
    /// if two givens clash.
    pub fn check(&self) -> Verdict {
        match self.count_on(Engine::Dlx, 2) {
            Ok(0) => Verdict::Unsolvable,
            Ok(1) => Verdict::Unique,
            Ok(_) => Verdict::Multiple,
            Err(verdict) => verdict,
        }
    }

    /// The number of solutions, or `limit` if there are more. For no limit, pass `u64::MAX`.
    ///
    /// ```
    /// let empty: ninefold::Grid = ".".repeat(16).parse()?;
    /// assert_eq!((empty.count(u64::MAX), empty.count(10)), (288, 10));
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn count(&self, limit: u64) -> u64 {
        // The lanes count many solutions far faster than dancing links.
        self.count_on(Engine::Auto, limit.max(1)).unwrap_or(0).min(limit)
    }

    /// Counts the solutions of a 9x9 puzzle up to `limit`, if that takes a fraction of a
    /// millisecond, as it nearly always does. It is for callers that must not block.
    ///
    /// A puzzle with no solution gives [`Verdict::Unsolvable`] or [`Verdict::Invalid`]. Otherwise
    /// the count is at least 1, and `solution` receives the one that [`solve`](Self::solve) gives.
    ///
    /// ```
    /// let empty: ninefold::Grid = ".".repeat(81).parse()?;
    /// assert_eq!(empty.search_briefly(10, None), Some(Ok(10)));
    /// assert_eq!(empty.search_briefly(u64::MAX, None), None);
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If there is a solution to write, and `solution` is not 81 cells long.
    pub fn search_briefly(
        &self,
        limit: u64,
        mut solution: Option<&mut [u8]>,
    ) -> Option<Result<u64, Verdict>> {
        let puzzle = self.as_puzzle();
        let question =
            Question { kept: solution.is_some().into(), ..Question::count(limit.max(1)) };
        let mut keep = |cells: &[u8]| {
            if let Some(solution) = &mut solution {
                solution.copy_from_slice(cells);
            }
        };
        let outcome = engine::search_briefly(puzzle, question, &mut keep)?;
        Some(match outcome.solutions {
            0 if outcome.may_be_clash() && puzzle.has_clash() => Err(Verdict::Invalid),
            0 => Err(Verdict::Unsolvable),
            count => Ok(count),
        })
    }

    /// Counts on `engine` what a brief search cannot.
    fn count_on(&self, engine: Engine, limit: u64) -> Result<u64, Verdict> {
        self.search_briefly(limit, None).unwrap_or_else(|| {
            let count = Count(Search::new(or_dlx(engine), Question::count(limit)));
            self.apply(&count, |outcome| outcome.solutions).map_err(|error| match error {
                Error::Puzzle(verdict) => verdict,
                _ => unreachable!("the engine serves every shape"),
            })
        })
    }

    /// How hard a 9x9 puzzle is for a person. It must have exactly one solution.
    pub fn rate(&self) -> Result<Rating, Error> {
        self.apply(&Rate(search(Question::CHECK)), |rating| rating)
    }

    /// The figures that Sudoku Explainer gives a 9x9 puzzle. It must have exactly one solution.
    ///
    /// Called inside a rayon pool, it shares a hard puzzle among the pool's threads.
    ///
    /// ```
    /// let puzzle: ninefold::Grid =
    ///     "...6..1.4......3...1...9.8......8....8.15.9..6..4.....4.29....7.37..5...........2".parse()?;
    /// assert_eq!(puzzle.rate_explainer()?.to_string(), "9.5/9.2/2.6");
    /// assert_eq!(puzzle.rate_depth()?, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate_explainer(&self) -> Result<ExplainerRating, Error> {
        self.apply(&RateExplainer(search(Question::CHECK)), |rating| rating)
    }

    /// The trial-and-error depth of a 9x9 puzzle: how deeply trials must be nested for singles to
    /// solve it. It must have exactly one solution.
    pub fn rate_depth(&self) -> Result<u8, Error> {
        self.apply(&RateDepth(search(Question::CHECK)), |depth| depth)
    }

    /// The steps by which a person would solve a 9x9 puzzle. It must have exactly one solution.
    pub fn explain(&self) -> Result<Vec<Step>, Error> {
        self.apply(&Explain::whole(search(Question::CHECK)), |it| it.into_steps())
    }

    /// The minlex form of a grid whose givens do not clash: the smallest of all its images under
    /// the symmetries and relabellings, blanks lowest. Equivalent grids have the same one. The
    /// grid must be 9x9, or at most 6x6.
    pub fn canon(&self) -> Result<Grid, Error> {
        self.apply(&Canon, |form| Grid::of(self.shape(), form))
    }

    /// The puzzle without the clues that it does not need. It must have exactly one solution.
    pub fn minimize(&self) -> Result<Grid, Error> {
        let minimize = Minimize { search: search(Question::CHECK), check_only: false };
        self.apply(&minimize, |cells| Grid::of(self.shape(), &cells))
    }

    /// A random equivalent of a grid whose givens do not clash. A seed moves every grid of a shape
    /// alike, so it turns a solution into one of the shuffled puzzle.
    pub fn shuffle(&self, seed: u64) -> Result<Grid, Error> {
        self.apply(&Shuffle { seed, copies: 1 }, |mut copies| {
            Grid::of(self.shape(), copies.next().expect("one copy was asked for").0.givens)
        })
    }

    /// [`Verdict::Correct`] for any solution, [`Verdict::Incomplete`] for an answer whose only
    /// flaw is its blanks, and otherwise [`Verdict::Wrong`]; or [`Verdict::Invalid`] if two givens
    /// clash. Only the answer's cells count, and not its boxes.
    pub fn verify(&self, answer: &Grid) -> Verdict {
        match self.apply_with(answer.cells(), &Verify, |verdict| verdict) {
            Ok(verdict) | Err(Error::Puzzle(verdict)) => verdict,
            Err(_) => unreachable!("every shape is served, with no engine"),
        }
    }

    /// The share of the puzzle's blanks that an answer has right, from 0 to 1. Each given that
    /// it changes or erases cancels one of them.
    ///
    /// Any solution gets 1, and an answer that fills no blank or has another size gets 0. Others
    /// are compared with the puzzle's solution, so there must then be exactly one.
    ///
    /// ```
    /// let puzzle: ninefold::Grid = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.score(&"1243..2..3.....4".parse()?), Ok(0.25));
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn score(&self, answer: &Grid) -> Result<f64, Error> {
        let score = Score::new(Engine::Dlx, None);
        self.apply_with(answer.cells(), &score, |scored| scored.share())?.map_err(Error::Puzzle)
    }

    pub(super) fn apply<O: Operation, T>(
        &self,
        operation: &O,
        value: impl FnOnce(O::Output<'_>) -> T,
    ) -> Result<T, Error> {
        self.apply_with(&[], operation, value)
    }

    /// An answer of another size than the puzzle counts as missing.
    fn apply_with<O: Operation, T>(
        &self,
        answer: &[u8],
        operation: &O,
        value: impl FnOnce(O::Output<'_>) -> T,
    ) -> Result<T, Error> {
        let answers = if answer.len() == self.cells().len() { answer } else { &[] };
        let puzzles = Puzzles { answers, ..Puzzles::new(self.shape(), self.cells()) };
        let result = apply_to_one(operation, puzzles, |result| result.map(value));
        result.map_err(Error::of_unsupported)?.map_err(|failure| Error::Puzzle(failure.verdict()))
    }
}

pub(super) fn search(question: Question) -> Search {
    Search::new(or_dlx(Engine::Quick), question)
}

/// Most calls on a grid could not report that `NINEFOLD_BACKEND` is wrong, so they do without it.
fn or_dlx(engine: Engine) -> Engine {
    ResolvedEngine::new(engine, Shape::CLASSIC).map_or(Engine::Dlx, |_| engine)
}
