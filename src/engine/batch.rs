//! Puzzles of one shape, side by side with their outcomes.

use super::{End, Outcome, Question};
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
    /// Room for `kept` solutions of each puzzle in turn. It never shrinks either.
    solutions: Vec<u8>,
    kept: usize,
}

impl Batch {
    pub fn new(shape: Shape) -> Batch {
        let (givens, marks, outcomes, solutions) = Default::default();
        Batch { shape, len: 0, givens, marks, outcomes, solutions, kept: 0 }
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

    /// Adds a puzzle, and returns its pencil marks to be narrowed. They allow every digit.
    #[inline]
    pub fn push_narrowed(&mut self, givens: &[u8]) -> &mut [u32] {
        let cells = span(self.shape, self.len);
        self.marks.resize(cells.end, self.shape.all_digits());
        self.extend(givens, None);
        &mut self.marks[cells]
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

    /// The puzzles that were found to have one solution and no more.
    pub fn unique_slots(&self) -> impl Iterator<Item = usize> {
        let is_unique = |it: &Outcome| it.solutions == 1 && it.end == End::Exhausted;
        (0..self.outcomes.len()).filter(move |&slot| is_unique(&self.outcomes[slot]))
    }

    /// The first solution of a puzzle that has one, if the question was to keep it.
    #[inline]
    pub fn solution(&self, index: usize) -> &[u8] {
        &self.solutions[span(self.shape, index * self.kept)]
    }

    /// As many of a puzzle's first solutions as the question was to keep.
    pub fn solutions(&self, index: usize) -> impl Iterator<Item = &[u8]> {
        let found = self.outcomes[index].solutions.min(self.kept as u64) as usize;
        (0..found).map(move |nth| &self.solutions[span(self.shape, index * self.kept + nth)])
    }

    /// Makes room for the answers to `question`.
    pub(super) fn prepare(&mut self, question: Question) {
        self.outcomes.clear();
        self.outcomes.resize(self.len, Outcome::default());
        self.kept = question.kept as usize;
        if self.solutions.len() < self.kept * self.givens.len() {
            self.solutions.resize(self.kept * self.givens.len(), 0);
        }
    }

    /// A puzzle of a prepared batch, and a visitor that keeps its first solutions.
    #[inline]
    pub(super) fn entry(&mut self, index: usize) -> (Puzzle<'_>, impl FnMut(&[u8])) {
        let room = &mut self.solutions[span(self.shape, index * self.kept).start..];
        let mut places = room.chunks_exact_mut(self.shape.cells()).take(self.kept);
        let keep = move |cells: &[u8]| places.next().expect("there is room").copy_from_slice(cells);
        (view(self.shape, &self.givens, &self.marks, index), keep)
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
    pub(super) fn classic_solution(&mut self, index: usize, nth: u64) -> &mut [u8] {
        &mut self.solutions[span(Shape::CLASSIC, index * self.kept + nth as usize)]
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
