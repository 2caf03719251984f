//! Questions about many puzzles in memory, on all the threads of the current rayon pool.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Error;
use crate::engine::{Cancel, Engine, Question};
use crate::grid::{Grid, Shape};
use crate::ops::rate::{Rate, Rating};
use crate::ops::{
    Answered, Canon, Count, Failure, InMemory, Operation, Puzzles, Search, Solve, Verdict,
};

/// Answers a batch of puzzles, on the threads of the current rayon pool.
///
/// A batch is the cells of each puzzle in turn: digits from 1, and 0 for a blank. A puzzle without
/// an answer has a [`Verdict`] that says why, and does not disturb the others.
///
/// ```
/// use ninefold::{Grid, Solver, Verdict};
///
/// let puzzles: [Grid; 2] = ["1.....2..3.....4".parse()?, "11..............".parse()?];
/// let cells = [puzzles[0].cells(), puzzles[1].cells()].concat();
/// let answers = Solver::new(puzzles[0].shape()).solve(&cells)?;
/// assert_eq!(answers.verdicts, [Verdict::Solved, Verdict::Invalid]);
/// assert_eq!(answers.solutions[..4], [1, 2, 4, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    shape: Shape,
    engine: Engine,
    max_guesses: u64,
    cancel: Cancel,
}

/// The answers to a batch, in its order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// How each puzzle fared.
    pub verdicts: Vec<Verdict>,
    /// The number of solutions of each puzzle, as far as the call looks: up to 1 for
    /// [`Solver::solve`], up to the limit for [`Solver::count`], and otherwise up to 2. With
    /// [`Verdict::GaveUp`], it is only the number found so far.
    pub counts: Vec<u64>,
    /// The cells of each solution in turn, all 0 for a puzzle that is not [`Verdict::Solved`].
    /// Empty after [`Solver::check`] and [`Solver::count`].
    pub solutions: Vec<u8>,
}

impl Solver {
    /// A solver for puzzles of one shape, on the fastest engine and with no budget.
    pub fn new(shape: Shape) -> Solver {
        Solver { shape, engine: Engine::Auto, max_guesses: u64::MAX, cancel: Cancel::default() }
    }

    /// Searches with this engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Solver {
        Solver { engine, ..self }
    }

    /// Gives [`Verdict::GaveUp`] to a puzzle that needs more guesses than this. The guesses that
    /// a puzzle needs depend on the engine, and may change between versions.
    #[must_use]
    pub fn max_guesses(self, max_guesses: u64) -> Solver {
        Solver { max_guesses, ..self }
    }

    /// Stops soon, with [`Error::Cancelled`], once another thread sets `flag`.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Solver {
        Solver { cancel: flag.into(), ..self }
    }

    /// Finds a solution of each puzzle. Success is [`Verdict::Solved`]. Which of several solutions
    /// is found depends on the engine, and may change between versions.
    pub fn solve(&self, cells: &[u8]) -> Result<Answers, Error> {
        self.solve_for(Question::SOLVE, cells)
    }

    /// Like [`solve`](Self::solve), but a puzzle with several solutions is [`Verdict::Multiple`].
    pub fn solve_unique(&self, cells: &[u8]) -> Result<Answers, Error> {
        self.solve_for(Question::SOLVE_UNIQUE, cells)
    }

    /// Says whether each puzzle is [`Verdict::Unique`], [`Verdict::Multiple`] or
    /// [`Verdict::Unsolvable`].
    pub fn check(&self, cells: &[u8]) -> Result<Answers, Error> {
        self.solve_for(Question::CHECK, cells)
    }

    /// Counts the solutions of each puzzle, up to `limit`. For no limit, pass `u64::MAX`. Success
    /// is [`Verdict::Counted`].
    pub fn count(&self, cells: &[u8], limit: u64) -> Result<Answers, Error> {
        let count = Count(self.search(Question::count(limit.max(1))));
        let mut answers = self.answers(&count, cells, |_, _| Verdict::Counted)?;
        answers.counts.iter_mut().for_each(|count| *count = limit.min(*count));
        Ok(answers)
    }

    /// How hard each 9x9 puzzle is for a person, or the verdict on one that is not unique.
    pub fn rate(&self, cells: &[u8]) -> Result<Vec<Result<Rating, Verdict>>, Error> {
        self.collect(&Rate(self.search(Question::CHECK)), cells, |rating| rating)
    }

    /// The [minlex form](Grid::canon) of each puzzle, or [`Verdict::Invalid`].
    pub fn canon(&self, cells: &[u8]) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        self.collect(&Canon, cells, |form| Grid::of(self.shape, &form))
    }

    fn search(&self, question: Question) -> Search {
        Search::new(self.engine, Question { max_guesses: self.max_guesses, ..question })
    }

    fn solve_for(&self, question: Question, cells: &[u8]) -> Result<Answers, Error> {
        self.answers(&Solve(self.search(question)), cells, |solution, place| {
            solution.inspect(|solution| place.copy_from_slice(solution));
            if solution.is_some() { Verdict::Solved } else { Verdict::Unique }
        })
    }

    /// `succeed` writes a puzzle's solution, if that is kept, and gives its verdict.
    fn answers<O: Operation>(
        &self,
        operation: &O,
        cells: &[u8],
        succeed: impl Fn(O::Output<'_>, &mut [u8]) -> Verdict + Sync,
    ) -> Result<Answers, Error> {
        let run = self.start(operation, cells)?;
        let keeps = operation.search().is_some_and(|search| search.question.keep_solution);
        let (len, size) = (run.puzzles.len(), if keeps { self.shape.cells() } else { 0 });
        let (verdicts, counts) = (vec![Verdict::GaveUp; len], vec![0; len]);
        let mut answers = Answers { verdicts, counts, solutions: vec![0; len * size] };
        // Each worker writes to its own stretch of the answers, so that nothing is copied twice.
        let Answers { verdicts, counts, solutions } = &mut answers;
        let mut rest = (&mut verdicts[..], &mut counts[..], &mut solutions[..]);
        let split = |len| {
            (front(&mut rest.0, len), front(&mut rest.1, len), front(&mut rest.2, len * size))
        };
        let fill = |part: &mut (&mut [Verdict], &mut [u64], &mut [u8]), it: Answered<'_, O>| {
            let place = &mut part.2[it.slot * size..][..size];
            part.0[it.slot] = it.result.map_or_else(Failure::verdict, |it| succeed(it, place));
            part.1[it.slot] = it.outcome.solutions;
        };
        run.run(split, fill, drop).map_err(Error::of_unsupported)?;
        self.unless_cancelled(answers)
    }

    fn collect<O: Operation, T: Send>(
        &self,
        operation: &O,
        cells: &[u8],
        value: impl Fn(O::Output<'_>) -> T + Sync,
    ) -> Result<Vec<Result<T, Verdict>>, Error> {
        let run = self.start(operation, cells)?;
        let all = run.collect(|it| it.result.map(&value).map_err(Failure::verdict));
        self.unless_cancelled(all.map_err(Error::of_unsupported)?)
    }

    /// Checks the cells.
    fn start<'a, O>(&'a self, operation: &'a O, cells: &'a [u8]) -> Result<InMemory<'a, O>, Error> {
        let (size, highest) = (self.shape.cells(), self.shape.side() as u8);
        if !cells.len().is_multiple_of(size) {
            return Err(Error::Length(cells.len()));
        }
        // A maximum is vectorised, and a search that can stop early is not.
        if cells.iter().copied().max() > Some(highest)
            && let Some(index) = cells.iter().position(|&digit| digit > highest)
        {
            return Err(Error::Digit { puzzle: index / size, cell: index % size });
        }
        let puzzles = Puzzles::new(self.shape, cells);
        Ok(InMemory { operation, puzzles, passes: 1, cancel: &self.cancel })
    }

    fn unless_cancelled<T>(&self, results: T) -> Result<T, Error> {
        if self.cancel.is_set() { Err(Error::Cancelled) } else { Ok(results) }
    }
}

/// Takes the first `len` items off a slice.
fn front<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
    items.split_off_mut(..len).expect("there is a place for each puzzle")
}
