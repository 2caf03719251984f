//! Questions about many puzzles in memory, on all the threads of the current rayon pool.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use rayon::prelude::*;

use super::Error;
use crate::engine::{Batch, Cancel, Engine, Question, Setup, Stream};
use crate::grid::Shape;
use crate::job::solve::Ask;
use crate::job::verdict::Verdict;

/// Solves, checks or counts a batch of puzzles, on the threads of the current rayon pool.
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
        self.answer(Ask::Solve, cells)
    }

    /// Like [`solve`](Self::solve), but a puzzle with several solutions is [`Verdict::Multiple`].
    pub fn solve_unique(&self, cells: &[u8]) -> Result<Answers, Error> {
        self.answer(Ask::SolveUnique, cells)
    }

    /// Says whether each puzzle is [`Verdict::Unique`], [`Verdict::Multiple`] or
    /// [`Verdict::Unsolvable`].
    pub fn check(&self, cells: &[u8]) -> Result<Answers, Error> {
        self.answer(Ask::Check, cells)
    }

    /// Counts the solutions of each puzzle, up to `limit`. For no limit, pass `u64::MAX`. Success
    /// is [`Verdict::Counted`].
    pub fn count(&self, cells: &[u8], limit: u64) -> Result<Answers, Error> {
        let mut answers = self.answer(Ask::Count { limit: limit.max(1) }, cells)?;
        answers.counts.iter_mut().for_each(|count| *count = limit.min(*count));
        Ok(answers)
    }

    fn answer(&self, ask: Ask, cells: &[u8]) -> Result<Answers, Error> {
        let setup = Setup::new(self.engine, self.shape).map_err(Error::of_setup)?;
        let question = Question { max_guesses: self.max_guesses, ..ask.question() };
        let len = self.validate(cells)?;
        let mut answers = Answers {
            verdicts: vec![Verdict::GaveUp; len],
            counts: vec![0; len],
            solutions: vec![0; if question.keep_solution { cells.len() } else { 0 }],
        };
        let threads = rayon::current_num_threads().min(len);
        let parts = Mutex::new(answers.parts(cells, self.shape, threads));
        let next_part = || parts.lock().expect("cutting does not panic").next();
        rayon::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|_| self.work(ask, setup.start(question, &self.cancel), next_part));
            }
        });
        drop(parts);
        if self.cancel.is_set() { Err(Error::Cancelled) } else { Ok(answers) }
    }

    /// Returns the number of puzzles.
    fn validate(&self, cells: &[u8]) -> Result<usize, Error> {
        let (size, highest) = (self.shape.cells(), self.shape.side() as u8);
        if !cells.len().is_multiple_of(size) {
            return Err(Error::Length(cells.len()));
        }
        // A maximum is vectorised, and a search that can stop early is not.
        if cells.par_chunks(1 << 20).any(|part| part.iter().copied().max() > Some(highest))
            && let Some(index) = cells.iter().position(|&digit| digit > highest)
        {
            return Err(Error::Digit { puzzle: index / size, cell: index % size });
        }
        Ok(cells.len() / size)
    }

    /// One thread's share. The engine is drained only at the end, so that its lanes stay full.
    fn work<'a>(
        &self,
        ask: Ask,
        mut stream: Box<dyn Stream>,
        next_part: impl Fn() -> Option<Part<'a>>,
    ) {
        let (mut searching, mut spare) = (VecDeque::new(), Vec::new());
        while !self.cancel.is_set() {
            match next_part() {
                Some(part) => {
                    let mut batch = spare.pop().unwrap_or_else(|| Batch::new(self.shape));
                    batch.reset(self.shape);
                    batch.vacancies(part.counts.len()).copy_from_slice(part.cells);
                    batch.admit(part.counts.len());
                    stream.feed(batch);
                    searching.push_back(part);
                }
                None if searching.is_empty() => break,
                None => stream.drain(),
            }
            while let Some(batch) = stream.finished() {
                searching.pop_front().expect("each batch has a part").fill(ask, &batch);
                spare.push(batch);
            }
        }
    }
}

/// Some puzzles, and the places for their answers.
struct Part<'a> {
    cells: &'a [u8],
    verdicts: &'a mut [Verdict],
    counts: &'a mut [u64],
    solutions: Option<&'a mut [u8]>,
}

impl Answers {
    /// Parts that are small enough for the cache, and many enough to keep the threads level.
    fn parts<'a>(
        &'a mut self,
        cells: &'a [u8],
        shape: Shape,
        threads: usize,
    ) -> impl Iterator<Item = Part<'a>> {
        let len = (self.counts.len() / (16 * threads.max(1))).clamp(1, 1024);
        let mut solutions = self.solutions.chunks_mut(len * shape.cells());
        let results = self.verdicts.chunks_mut(len).zip(self.counts.chunks_mut(len));
        cells.chunks(len * shape.cells()).zip(results).map(move |(cells, (verdicts, counts))| {
            Part { cells, verdicts, counts, solutions: solutions.next() }
        })
    }
}

impl Part<'_> {
    fn fill(mut self, ask: Ask, batch: &Batch) {
        let size = batch.shape().cells();
        for (index, outcome) in batch.outcomes().iter().enumerate() {
            self.verdicts[index] = ask.judge(batch, index);
            self.counts[index] = outcome.solutions;
            if let (Verdict::Solved, Some(solutions)) = (self.verdicts[index], &mut self.solutions)
            {
                solutions[index * size..][..size].copy_from_slice(batch.solution(index));
            }
        }
    }
}
