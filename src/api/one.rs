//! Questions about one puzzle. They run on the calling thread, and search on dancing links.

use super::Error;
use crate::engine::{Batch, search_one};
use crate::grid::canon::minlex;
use crate::grid::{Grid, Shape};
use crate::job::rate::{Rating, rate};
use crate::job::solve::Ask;
use crate::job::verdict::Verdict;

impl Grid {
    /// A solution, if there is any. Which of several it is may change between versions.
    ///
    /// ```
    /// let puzzle: ninefold::Grid = "1.....2..3.....4".parse()?;
    /// assert_eq!(puzzle.solve().unwrap().to_string(), "1243342143122134");
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn solve(&self) -> Option<Grid> {
        let batch = self.search(Ask::Solve);
        (batch.outcomes()[0].solutions > 0).then(|| Grid::of(self.shape(), batch.solution(0)))
    }

    /// [`Verdict::Unique`], [`Verdict::Multiple`], [`Verdict::Unsolvable`], or [`Verdict::Invalid`]
    /// if two givens clash.
    pub fn check(&self) -> Verdict {
        Ask::Check.judge(&self.search(Ask::Check), 0)
    }

    /// The number of solutions, or `limit` if there are more. For no limit, pass `u64::MAX`.
    ///
    /// ```
    /// let empty: ninefold::Grid = ".".repeat(16).parse()?;
    /// assert_eq!((empty.count(u64::MAX), empty.count(10)), (288, 10));
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn count(&self, limit: u64) -> u64 {
        self.search(Ask::Count { limit: limit.max(1) }).outcomes()[0].solutions.min(limit)
    }

    /// How hard a 9x9 puzzle is for a person. It must have exactly one solution.
    pub fn rate(&self) -> Result<Rating, Error> {
        self.classic_cells()?;
        match self.check() {
            Verdict::Unique => Ok(rate(self.as_puzzle())),
            verdict => Err(Error::Puzzle(verdict)),
        }
    }

    /// The minlex form of a 9x9 grid whose givens do not clash: the smallest of all its images
    /// under the symmetries and relabellings, blanks lowest. Equivalent grids have the same one.
    pub fn canon(&self) -> Result<Grid, Error> {
        let form = minlex(self.classic_cells()?).map_err(|_| Error::Puzzle(Verdict::Invalid))?;
        Ok(Grid::of(Shape::CLASSIC, &form))
    }

    fn classic_cells(&self) -> Result<&[u8; 81], Error> {
        let cells = self.cells().try_into().ok().filter(|_| self.shape() == Shape::CLASSIC);
        cells.ok_or(Error::Shape(self.shape()))
    }

    fn search(&self, ask: Ask) -> Batch {
        search_one(self.as_puzzle(), ask.question())
    }
}
