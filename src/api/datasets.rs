//! The calls of [`Solver`] that build a dataset, and that judge answers to one.

use super::Error;
use super::rows::Rows;
use super::solver::{Solver, expect_length};
use crate::engine::Question;
use crate::grid::text::Alphabet;
use crate::grid::{Grid, Shape, read_answer};
use crate::ops::dedupe::{Dedupe, DedupeBy, Filter};
use crate::ops::minimize::Minimize;
use crate::ops::score::Score;
use crate::ops::shuffle::{Copies, Shuffle};
use crate::ops::verify::Verify;
use crate::ops::{Answered, Canon, Failure, InMemory, Puzzles, Verdict};

impl Grid {
    /// The answer to this puzzle in a text such as a model's reply: the last grid of its size
    /// outside any `<think>` block, wherever that stands in a line.
    ///
    /// ```
    /// let puzzle: ninefold::Grid = "1.....2..3.....4".parse()?;
    /// let answer = puzzle.find_answer("1.....2..3.....4 gives **1243342143122134**.");
    /// assert_eq!(answer, puzzle.solve());
    /// # Ok::<(), ninefold::GridError>(())
    /// ```
    pub fn find_answer(&self, text: &str) -> Option<Grid> {
        let shape = self.shape();
        let mut cells = vec![0; shape.cells()];
        read_answer(text.as_bytes(), &Alphabet::standard(shape.side()), &mut cells).ok()?;
        Grid::new(shape, &cells).ok()
    }
}

impl Solver {
    /// The [minlex form](Grid::canon) of each puzzle, or [`Verdict::Invalid`].
    pub fn canon(&self, cells: &[u8]) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        self.collect(&Canon, cells, |form| Grid::of(self.shape, form))
    }

    /// Each puzzle without the clues that it does not need, or the verdict on one that is not
    /// unique.
    pub fn minimize(&self, cells: &[u8]) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        let minimize = Minimize { search: self.search(Question::CHECK), check_only: false };
        self.collect(&minimize, cells, |cells| Grid::of(self.shape, &cells))
    }

    /// The [verdict](Grid::verify) on each answer. `answers` is as long as `cells`, and an answer
    /// with a number above the grid's highest digit is [`Verdict::Wrong`].
    pub fn verify(&self, cells: &[u8], answers: &[u8]) -> Result<Vec<Verdict>, Error> {
        let run = self.start_with(&Verify, cells, answers)?;
        self.finish(run.collect(|it| it.result.unwrap_or_else(Failure::verdict)))
    }

    /// The [score](Grid::score) of each answer, or the verdict on a puzzle that has no solution to
    /// compare it with. `answers` is as long as `cells`, and a number above the grid's highest
    /// digit costs its own cell.
    pub fn score(&self, cells: &[u8], answers: &[u8]) -> Result<Vec<Result<f64, Verdict>>, Error> {
        let searches_all = self.shape == Shape::CLASSIC;
        let score = Score { searches_all, ..Score::new(self.engine, Some(self.max_guesses)) };
        let run = self.start_with(&score, cells, answers)?;
        self.finish(run.collect(|it| it.result.map_err(Failure::verdict)?.share()))
    }

    /// Whether to keep each puzzle: it is kept unless it matches an earlier one, or one of the
    /// batch `against`. Grids match if they are equivalent, or with `exact`, identical.
    ///
    /// A puzzle that cannot be compared matches nothing. That is one whose givens clash, or by
    /// solution, one that is not unique.
    pub fn dedupe(
        &self,
        cells: &[u8],
        against: &[u8],
        by: DedupeBy,
        exact: bool,
    ) -> Result<Vec<bool>, Error> {
        let dedupe = Dedupe { by, exact, search: self.search(Question::SOLVE_UNIQUE) };
        let own = self.start(&dedupe, cells)?;
        self.check_cells(against)?;
        let excluded = InMemory { puzzles: Puzzles::new(self.shape, against), ..own };
        let (mut filter, mut kept) = (Filter::default(), Vec::with_capacity(own.puzzles.len()));
        let key = |it: Answered<'_, Dedupe>| it.result.ok().map(<[u8]>::to_vec);
        self.finish(excluded.for_each(key, |key| key.iter().for_each(|key| filter.exclude(key))))?;
        self.finish(own.for_each(key, |key| kept.push(key.is_none_or(|key| filter.keeps(&key)))))?;
        Ok(kept)
    }

    /// Fills `copies` with random equivalents, the same number for each puzzle in turn. They are
    /// those that `ninefold shuffle` prints. A puzzle whose givens clash is copied as it is.
    ///
    /// `solutions` are slices as long as `cells` and `copies`, which are transformed alike.
    pub fn shuffle_into(
        &self,
        cells: &[u8],
        seed: u64,
        copies: &mut [u8],
        solutions: Option<(&[u8], &mut [u8])>,
    ) -> Result<(), Error> {
        if !self.marks.is_empty() {
            return Err(Error::Marks);
        }
        let each = copies.len().checked_div(cells.len()).and_then(|it| it.try_into().ok());
        let shuffle = Shuffle { seed, copies: each.unwrap_or(0) };
        let mut run = self.start(&shuffle, cells)?;
        expect_length(copies, cells.len() * shuffle.copies as usize)?;
        if let Some((solutions, their_copies)) = &solutions {
            expect_length(their_copies, copies.len())?;
            run = self.start_with(&shuffle, cells, solutions)?;
            self.check_cells(solutions)?;
        }
        let (len, size, originals) = (run.puzzles.len(), self.shape.cells(), run.puzzles);
        let their_copies = solutions.map_or(&mut [][..], |(_, copies)| copies);
        let mut rest = (Rows::new(copies, len), Rows::new(their_copies, len));
        self.finish(run.run(
            |len| (rest.0.take(len), rest.1.take(len)),
            |(puzzles, solutions), mut it| {
                let mut solutions = solutions.row(it.slot).chunks_exact_mut(size);
                for place in puzzles.row(it.slot).chunks_exact_mut(size) {
                    let copy = it.result.as_mut().ok().and_then(Copies::next);
                    let (puzzle, solution) = originals.get(it.index);
                    place.copy_from_slice(copy.as_ref().map_or(puzzle, |copy| copy.0).givens);
                    match (solutions.next().zip(solution), copy) {
                        (Some((place, solution)), Some((_, transform))) => {
                            transform.cells(solution, place)
                        }
                        (Some((place, solution)), None) => place.copy_from_slice(solution),
                        (None, _) => {}
                    }
                }
            },
            drop,
        ))
    }

    fn start_with<'a, O>(
        &'a self,
        operation: &'a O,
        cells: &'a [u8],
        answers: &'a [u8],
    ) -> Result<InMemory<'a, O>, Error> {
        let mut run = self.start(operation, cells)?;
        run.puzzles.answers = answers;
        expect_length(answers, cells.len()).map(|()| run)
    }
}
