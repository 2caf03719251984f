//! Random equivalents of each puzzle.

use super::{Failure, Item, Operation};
use crate::grid::Puzzle;
use crate::grid::symmetry::{Random, Transform};

/// A puzzle's copies depend only on the seed and its position in the input.
pub(crate) struct Shuffle {
    pub seed: u64,
    pub copies: u32,
}

/// The image of a puzzle, and the source of the transforms.
#[derive(Default)]
pub(crate) struct ShuffleState {
    givens: Vec<u8>,
    marks: Vec<u32>,
    /// It is kept here since it is slow to move.
    random: Option<Random>,
}

/// The copies of one puzzle, made one at a time.
pub(crate) struct Copies<'a> {
    puzzle: Puzzle<'a>,
    state: &'a mut ShuffleState,
    left: u32,
}

impl Operation for Shuffle {
    type State = ShuffleState;
    type Output<'a> = Copies<'a>;

    #[inline]
    fn apply<'a>(
        &self,
        state: &'a mut ShuffleState,
        item: Item<'a>,
    ) -> Result<Copies<'a>, Failure> {
        let puzzle = item.valid_puzzle()?;
        state.givens.resize(puzzle.shape.cells(), 0);
        state.marks.resize(puzzle.shape.cells(), 0);
        state.random = Some(Random::new(self.seed, item.details.position()));
        Ok(Copies { puzzle, state, left: self.copies })
    }
}

impl Copies<'_> {
    /// The next copy, and its transform, with which the caller can move the puzzle's other grids.
    #[inline]
    pub fn next(&mut self) -> Option<(Puzzle<'_>, Transform)> {
        self.left = self.left.checked_sub(1)?;
        let Puzzle { shape, givens, marks } = self.puzzle;
        let state = &mut *self.state;
        let transform = Transform::random(shape, state.random.as_mut()?);
        transform.cells(givens, &mut state.givens);
        marks.inspect(|marks| transform.marks(marks, &mut state.marks));
        Some((
            Puzzle { shape, givens: &state.givens, marks: marks.and(Some(&state.marks)) },
            transform,
        ))
    }
}
