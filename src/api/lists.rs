//! The calls that search around a puzzle. Each gives any number of grids for it.

use super::one::search;
use super::{Error, Solver};
use crate::engine::{Engine, Question};
use crate::grid::{Grid, Shape};
use crate::ops::minimize::MinimizeAll;
use crate::ops::{Failure, Listing, Neighbors, Operation, Search, Singles, SolveAll, Verdict};

/// For each puzzle of a batch, its grids or the verdict that rules them out.
type Lists = Result<Vec<Result<Vec<Grid>, Verdict>>, Error>;

impl Solver {
    /// [The solutions](Grid::solve_all) of each puzzle.
    pub fn solve_all(&self, cells: &[u8], limit: u64) -> Lists {
        self.lists(&SolveAll(self.search(Question::count(limit.max(1)))), cells, limit)
    }

    /// Each puzzle [after its singles](Grid::singles).
    pub fn singles(&self, cells: &[u8]) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        self.collect(&Singles, cells, |cells| Grid::of(self.shape, cells))
    }

    /// [The minimal puzzles](Grid::minimize_all) within each puzzle.
    pub fn minimize_all(&self, cells: &[u8], limit: u64) -> Lists {
        self.lists(&MinimizeAll { search: self.search(Question::CHECK), limit }, cells, limit)
    }

    /// [The neighbours](Grid::neighbors) of each puzzle.
    pub fn neighbors(&self, cells: &[u8], minus: usize, plus: usize, minimal: bool) -> Lists {
        self.lists(&neighbors(self.search(Question::CHECK), minus, plus, minimal), cells, u64::MAX)
    }

    fn lists<O>(&self, operation: &O, cells: &[u8], limit: u64) -> Lists
    where
        O: for<'a> Operation<Output<'a> = Listing<'a>> + 'static,
    {
        let lists = self.collect(operation, cells, |listing| grids(listing, self.shape, limit))?;
        Ok(lists.into_iter().map(Result::flatten).collect())
    }
}

impl Grid {
    /// The solutions, up to `limit` of them. For no limit, pass `u64::MAX`. Their order may change
    /// between versions. A puzzle that has none gives an error with its verdict.
    ///
    /// ```
    /// let empty: ninefold::Grid = ".".repeat(16).parse()?;
    /// assert_eq!(empty.solve_all(1000).unwrap().len(), 288);
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn solve_all(&self, limit: u64) -> Result<Vec<Grid>, Error> {
        self.list(&SolveAll(search(Question::count(limit.max(1)))), limit)
    }

    /// The grid after every naked and hidden single, unless they show that it has no solution.
    pub fn singles(&self) -> Result<Grid, Error> {
        self.apply(&Singles, |cells| Grid::of(self.shape(), cells))
    }

    /// The minimal puzzles whose clues are among this one's, up to `limit` of them. It must have
    /// exactly one solution.
    pub fn minimize_all(&self, limit: u64) -> Result<Vec<Grid>, Error> {
        self.list(&MinimizeAll { search: Search::new(Engine::Auto, Question::CHECK), limit }, limit)
    }

    /// The puzzles with one solution that arise from removing `minus` clues and then adding `plus`,
    /// this one included if it qualifies. With `minimal`, only those that need every clue.
    pub fn neighbors(&self, minus: usize, plus: usize, minimal: bool) -> Result<Vec<Grid>, Error> {
        self.list(
            &neighbors(Search::new(Engine::Auto, Question::CHECK), minus, plus, minimal),
            u64::MAX,
        )
    }

    fn list<O>(&self, operation: &O, limit: u64) -> Result<Vec<Grid>, Error>
    where
        O: for<'a> Operation<Output<'a> = Listing<'a>> + 'static,
    {
        self.apply(operation, |listing| grids(listing, self.shape(), limit))?.map_err(Error::Puzzle)
    }
}

fn neighbors(search: Search, minus: usize, plus: usize, minimal_only: bool) -> Neighbors {
    Neighbors {
        engine: search.engine,
        max_guesses: search.question.max_guesses,
        minus,
        plus,
        minimal_only,
    }
}

fn grids(listing: Listing<'_>, shape: Shape, limit: u64) -> Result<Vec<Grid>, Verdict> {
    let mut grids = Vec::new();
    listing.for_each(|cells| grids.push(Grid::of(shape, cells))).map_err(Failure::verdict)?;
    // A search looks for one at least.
    Ok(if limit == 0 { vec![] } else { grids })
}
