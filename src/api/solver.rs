//! Questions about many puzzles in memory, on all the threads of the current rayon pool.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::Error;
use super::rows::Rows;
use crate::engine::{Cancel, Engine, Question};
use crate::grid::Shape;
use crate::logic::explainer::ExplainerRating;
use crate::ops::explain::{Explain, Step};
use crate::ops::rate::{Rate, RateDepth, RateExplainer, Rating};
use crate::ops::{
    Count, Failure, InMemory, Operation, Puzzles, Search, Solve, Unsupported, Verdict,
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
    pub(super) shape: Shape,
    pub(super) engine: Engine,
    pub(super) max_guesses: u64,
    pub(super) marks: Vec<u32>,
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
        Solver {
            shape,
            engine: Engine::Auto,
            max_guesses: u64::MAX,
            marks: vec![],
            cancel: Cancel::default(),
        }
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

    /// Narrows the puzzles by pencil marks: for each cell of the batch, the set of digits that it
    /// allows, in which bit `d - 1` stands for digit `d`. A call that works on givens alone, such
    /// as [`minimize`](Self::minimize), then gives [`Error::Marks`].
    ///
    /// ```
    /// use ninefold::{Shape, Solver};
    ///
    /// let mut marks = vec![0b1111; 16];
    /// marks[0] = 0b0011;
    /// let solver = Solver::new(Shape::new(2, 2)?).pencil_marks(marks);
    /// assert_eq!(solver.count(&[0; 16], u64::MAX)?.counts, [288 / 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn pencil_marks(self, mut marks: Vec<u32>) -> Solver {
        marks.iter_mut().for_each(|digits| *digits &= self.shape.all_digits());
        Solver { marks, ..self }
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

    /// Like [`solve`](Self::solve), but writes the solutions to a slice as long as `cells`, and
    /// allocates only the verdicts.
    pub fn solve_into(&self, cells: &[u8], solutions: &mut [u8]) -> Result<Vec<Verdict>, Error> {
        expect_length(solutions, cells.len())?;
        self.answer_into(&Solve(self.search(Question::SOLVE)), cells, &mut [], solutions, solved)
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

    /// Like [`rate`](Self::rate), on [Sudoku Explainer's scale](crate::Grid::rate_explainer).
    pub fn rate_explainer(
        &self,
        cells: &[u8],
    ) -> Result<Vec<Result<ExplainerRating, Verdict>>, Error> {
        self.collect(&RateExplainer(self.search(Question::CHECK)), cells, |rating| rating)
    }

    /// Like [`rate`](Self::rate), as the [trial-and-error depth](crate::Grid::rate_depth).
    pub fn rate_depth(&self, cells: &[u8]) -> Result<Vec<Result<u8, Verdict>>, Error> {
        self.collect(&RateDepth(self.search(Question::CHECK)), cells, |depth| depth)
    }

    /// The [steps](crate::Grid::explain) for each 9x9 puzzle, or the verdict on one that is not unique.
    pub fn explain(&self, cells: &[u8]) -> Result<Vec<Result<Vec<Step>, Verdict>>, Error> {
        self.collect(&Explain::whole(self.search(Question::CHECK)), cells, |it| it.into_steps())
    }

    pub(super) fn search(&self, question: Question) -> Search {
        Search::new(self.engine, Question { max_guesses: self.max_guesses, ..question })
    }

    fn solve_for(&self, question: Question, cells: &[u8]) -> Result<Answers, Error> {
        self.answers(&Solve(self.search(question)), cells, solved)
    }

    fn answers<O: Operation>(
        &self,
        operation: &O,
        cells: &[u8],
        succeed: impl Fn(O::Output<'_>, &mut [u8]) -> Verdict + Sync,
    ) -> Result<Answers, Error> {
        let keeps = operation.search().is_some_and(|search| search.question.kept > 0);
        let mut solutions = vec![0; if keeps { cells.len() } else { 0 }];
        let mut counts = vec![0; cells.len() / self.shape.cells()];
        let verdicts = self.answer_into(operation, cells, &mut counts, &mut solutions, succeed)?;
        Ok(Answers { verdicts, counts, solutions })
    }

    /// `counts` and `solutions` are empty if they are not wanted. `succeed` writes a puzzle's
    /// solution and gives its verdict.
    fn answer_into<O: Operation>(
        &self,
        operation: &O,
        cells: &[u8],
        counts: &mut [u64],
        solutions: &mut [u8],
        succeed: impl Fn(O::Output<'_>, &mut [u8]) -> Verdict + Sync,
    ) -> Result<Vec<Verdict>, Error> {
        let run = self.start(operation, cells)?;
        let len = run.puzzles.len();
        let mut verdicts = vec![Verdict::GaveUp; len];
        let mut rest =
            (Rows::new(&mut verdicts, len), Rows::new(counts, len), Rows::new(solutions, len));
        let filled = run.run(
            |len| (rest.0.take(len), rest.1.take(len), rest.2.take(len)),
            |(verdicts, counts, solutions), it| {
                counts.row(it.slot).fill(it.outcome.solutions);
                verdicts.row(it.slot)[0] = match it.result {
                    Ok(output) => succeed(output, solutions.row(it.slot)),
                    Err(failure) => {
                        solutions.row(it.slot).fill(0);
                        failure.verdict()
                    }
                };
            },
            drop,
        );
        self.finish(filled).map(|()| verdicts)
    }

    pub(super) fn collect<O: Operation, T: Send>(
        &self,
        operation: &O,
        cells: &[u8],
        value: impl Fn(O::Output<'_>) -> T + Sync,
    ) -> Result<Vec<Result<T, Verdict>>, Error> {
        let run = self.start(operation, cells)?;
        self.finish(run.collect(|it| it.result.map(&value).map_err(Failure::verdict)))
    }

    pub(super) fn start<'a, O>(
        &'a self,
        operation: &'a O,
        cells: &'a [u8],
    ) -> Result<InMemory<'a, O>, Error> {
        self.check_cells(cells)?;
        if !self.marks.is_empty() {
            expect_length(&self.marks, cells.len())?;
        }
        let puzzles = Puzzles { marks: &self.marks, ..Puzzles::new(self.shape, cells) };
        Ok(InMemory { operation, puzzles, passes: 1, cancel: &self.cancel })
    }

    pub(super) fn check_cells(&self, cells: &[u8]) -> Result<(), Error> {
        const PART: usize = 1 << 20;
        let (size, highest) = (self.shape.cells(), self.shape.side() as u8);
        if !cells.len().is_multiple_of(size) {
            return Err(Error::Length(cells.len()));
        }
        // A maximum is vectorised, and a search that can stop early is not.
        let is_bad = |part: &[u8]| part.iter().fold(0, |a, &b| b.max(a)) > highest;
        let has_bad =
            if cells.len() > PART { cells.par_chunks(PART).any(is_bad) } else { is_bad(cells) };
        if has_bad && let Some(index) = cells.iter().position(|&digit| digit > highest) {
            return Err(Error::Digit { puzzle: index / size, cell: index % size });
        }
        Ok(())
    }

    /// The results of a run, unless it was refused or cut short.
    pub(super) fn finish<T>(&self, results: Result<T, Unsupported>) -> Result<T, Error> {
        let results = results.map_err(Error::of_unsupported)?;
        if self.cancel.is_set() { Err(Error::Cancelled) } else { Ok(results) }
    }
}

/// Writes a solution, if the search kept it, and gives the verdict that goes with that.
fn solved(solution: Option<&[u8]>, place: &mut [u8]) -> Verdict {
    solution.inspect(|solution| place.copy_from_slice(solution));
    if solution.is_some() { Verdict::Solved } else { Verdict::Unique }
}

pub(super) fn expect_length<T>(cells: &[T], length: usize) -> Result<(), Error> {
    if cells.len() == length { Ok(()) } else { Err(Error::Mismatch(cells.len())) }
}
