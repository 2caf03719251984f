//! Questions about one puzzle. They run on the calling thread, and search on dancing links.

use super::Error;
use crate::engine::{Engine, Question};
use crate::grid::Grid;
use crate::ops::rate::{Rate, Rating};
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
        let grid = |cells: Option<&[u8]>| cells.map(|cells| Grid::of(self.shape(), cells));
        self.apply(&Solve(search(Question::SOLVE)), grid).ok().flatten()
    }

    /// [`Verdict::Unique`], [`Verdict::Multiple`], [`Verdict::Unsolvable`], or [`Verdict::Invalid`]
    /// if two givens clash.
    pub fn check(&self) -> Verdict {
        match self.apply(&Solve(search(Question::CHECK)), |_| ()) {
            Err(Error::Puzzle(verdict)) => verdict,
            _ => Verdict::Unique,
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
        let count = Count(search(Question::count(limit.max(1))));
        self.apply(&count, |outcome| outcome.solutions.min(limit)).unwrap_or(0)
    }

    /// How hard a 9x9 puzzle is for a person. It must have exactly one solution.
    pub fn rate(&self) -> Result<Rating, Error> {
        self.apply(&Rate(search(Question::CHECK)), |rating| rating)
    }

    /// The minlex form of a 9x9 grid whose givens do not clash: the smallest of all its images
    /// under the symmetries and relabellings, blanks lowest. Equivalent grids have the same one.
    pub fn canon(&self) -> Result<Grid, Error> {
        self.apply(&Canon, |form| Grid::of(self.shape(), &form))
    }

    fn apply<O: Operation, T>(
        &self,
        operation: &O,
        value: impl FnOnce(O::Output<'_>) -> T,
    ) -> Result<T, Error> {
        let puzzles = Puzzles::new(self.shape(), self.cells());
        let result = apply_to_one(operation, puzzles, |result| result.map(value));
        result.map_err(Error::of_unsupported)?.map_err(|failure| Error::Puzzle(failure.verdict()))
    }
}

fn search(question: Question) -> Search {
    Search::new(Engine::Dlx, question)
}
