//! Puzzles of one shape, side by side with their outcomes.

use super::{Outcome, Question};
use crate::grid::{Puzzle, Shape};

/// The unit of work of a [`Stream`](super::Stream). Reuse it: `reset` keeps its memory.
#[derive(Debug)]
pub(crate) struct Batch {
    shape: Shape,
    len: usize,
    /// The cells of each puzzle in turn. It never shrinks, so that it is not zeroed again.
    givens: Vec<u8>,
    /// Empty, unless some puzzle has pencil marks; then parallel to `givens`.
    marks: Vec<u32>,
    outcomes: Vec<Outcome>,
    /// Parallel to `givens`. It never shrinks either.
    solutions: Vec<u8>,
}

impl Batch {
    pub fn new(shape: Shape) -> Batch {
        Batch { shape, len: 0, givens: vec![], marks: vec![], outcomes: vec![], solutions: vec![] }
    }

    /// Empties the batch, for puzzles of `shape`.
    pub fn reset(&mut self, shape: Shape) {
        (self.shape, self.len) = (shape, 0);
        self.marks.clear();
        self.outcomes.clear();
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds a puzzle of the batch's shape, whose digits are in range.
    #[inline]
    pub fn push(&mut self, puzzle: Puzzle<'_>) {
        debug_assert_eq!(puzzle.shape, self.shape);
        self.extend(puzzle.givens, puzzle.marks);
    }

    /// As `push`, for any number of puzzles that are laid end to end.
    #[inline]
    pub fn extend(&mut self, givens: &[u8], marks: Option<&[u32]>) {
        if let Some(marks) = marks {
            self.marks.resize(self.len * self.shape.cells(), self.shape.all_digits());
            self.marks.extend_from_slice(marks);
        }
        let cells = self.shape.cells();
        let count = if givens.len() == cells { 1 } else { givens.len() / cells };
        self.vacancies(count).copy_from_slice(givens);
        self.admit(count);
    }

    /// The cells of the next `count` puzzles, for a reader to fill in place. They hold leftovers.
    #[inline]
    pub fn vacancies(&mut self, count: usize) -> &mut [u8] {
        let cells = self.len * self.shape.cells()..(self.len + count) * self.shape.cells();
        if self.givens.len() < cells.end {
            self.givens.resize(cells.end, 0);
        }
        &mut self.givens[cells]
    }

    /// Adds the puzzles in the first `count` vacancies, whose digits are in range.
    #[inline]
    pub fn admit(&mut self, count: usize) {
        let highest = self.shape.side() as u8;
        debug_assert!(self.vacancies(count).iter().all(|&digit| digit <= highest));
        self.len += count;
        if !self.marks.is_empty() {
            self.marks.resize(self.len * self.shape.cells(), self.shape.all_digits());
        }
    }

    #[inline]
    pub fn puzzle(&self, index: usize) -> Puzzle<'_> {
        view(self.shape, &self.givens, &self.marks, index)
    }

    /// The cells of every puzzle, and their pencil marks if any has some.
    pub fn cells(&self) -> (&[u8], &[u32]) {
        (&self.givens[..self.len * self.shape.cells()], &self.marks)
    }

    /// One outcome for each puzzle, once a stream has handed the batch back.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The first solution of a puzzle that has one, if the question was to keep it.
    #[inline]
    pub fn solution(&self, index: usize) -> &[u8] {
        &self.solutions[span(self.shape, index)]
    }

    /// Makes room for the answers to `question`.
    pub(super) fn prepare(&mut self, question: Question) {
        self.outcomes.clear();
        self.outcomes.resize(self.len, Outcome::default());
        if question.keep_solution && self.solutions.len() < self.givens.len() {
            self.solutions.resize(self.givens.len(), 0);
        }
    }

    /// A puzzle of a prepared batch, with the places for its outcome and, if kept, its solution.
    #[inline]
    pub(super) fn entry(&mut self, index: usize) -> (Puzzle<'_>, &mut Outcome, Option<&mut [u8]>) {
        let puzzle = view(self.shape, &self.givens, &self.marks, index);
        (puzzle, &mut self.outcomes[index], self.solutions.get_mut(span(self.shape, index)))
    }

    #[inline]
    pub(super) fn set_outcome(&mut self, index: usize, outcome: Outcome) {
        self.outcomes[index] = outcome;
    }

    /// [`puzzle`](Self::puzzle) for a 9x9 batch, where constant sizes save time.
    #[inline]
    pub(super) fn classic_puzzles<'a>(&'a self) -> impl Fn(usize) -> Puzzle<'a> {
        let (givens, marks) = (self.givens.as_chunks::<81>().0, self.marks.as_chunks::<81>().0);
        move |index| Puzzle {
            shape: Shape::CLASSIC,
            givens: &givens[index],
            marks: marks.get(index).map(|marks| &marks[..]),
        }
    }

    /// The place for a solution that is to be kept, in a prepared 9x9 batch.
    #[inline]
    pub(super) fn classic_solution(&mut self, index: usize) -> &mut [u8] {
        &mut self.solutions[span(Shape::CLASSIC, index)]
    }
}

#[inline]
fn span(shape: Shape, index: usize) -> std::ops::Range<usize> {
    index * shape.cells()..(index + 1) * shape.cells()
}

#[inline]
fn view<'a>(shape: Shape, givens: &'a [u8], marks: &'a [u32], index: usize) -> Puzzle<'a> {
    Puzzle { shape, givens: &givens[span(shape, index)], marks: marks.get(span(shape, index)) }
}
