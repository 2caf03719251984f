//! Random equivalents of each puzzle.

use super::{Failure, Item, Operation};
use crate::grid::Puzzle;
use crate::grid::symmetry::{Random, Transform};

/// A puzzle's copies depend only on the seed and its position in the input.
pub(crate) struct Shuffle {
    pub seed: u64,
    pub copies: u32,
}

/// The stored answer, and the images of it and of the puzzle, with their source of randomness.
#[derive(Default)]
pub(crate) struct Grids {
    answer: Vec<u8>,
    new_answer: Vec<u8>,
    new_givens: Vec<u8>,
    new_marks: Vec<u32>,
    /// It is kept here since it is slow to move.
    random: Option<Random>,
}

/// The copies of one puzzle, made one at a time.
pub(crate) struct Copies<'a> {
    puzzle: Puzzle<'a>,
    has_answer: bool,
    grids: &'a mut Grids,
    left: u32,
}

impl Operation for Shuffle {
    type State = Grids;
    type Output<'a> = Copies<'a>;

    #[inline]
    fn apply<'a>(&self, grids: &'a mut Grids, item: Item<'a>) -> Result<Copies<'a>, Failure> {
        let puzzle = item.valid_puzzle()?;
        for cells in [&mut grids.answer, &mut grids.new_answer, &mut grids.new_givens] {
            cells.resize(puzzle.shape.cells(), 0);
        }
        grids.new_marks.resize(puzzle.shape.cells(), 0);
        let has_answer = item.details.stored_answer(&mut grids.answer).is_ok();
        grids.random = Some(Random::new(self.seed, item.details.position()));
        Ok(Copies { puzzle, has_answer, grids, left: self.copies })
    }
}

impl Copies<'_> {
    /// The next copy, and the stored answer under the same transform if that could be read.
    #[inline]
    pub fn next(&mut self) -> Option<(Puzzle<'_>, Option<&[u8]>)> {
        self.left = self.left.checked_sub(1)?;
        let Puzzle { shape, givens, marks } = self.puzzle;
        let Grids { answer, new_answer, new_givens, new_marks, random } = &mut *self.grids;
        let transform = Transform::random(shape, random.as_mut()?);
        transform.cells(givens, new_givens);
        marks.inspect(|marks| transform.marks(marks, new_marks));
        if self.has_answer {
            transform.cells(answer, new_answer);
        }
        let puzzle = Puzzle { shape, givens: new_givens, marks: marks.and(Some(new_marks)) };
        Some((puzzle, self.has_answer.then_some(new_answer)))
    }
}
