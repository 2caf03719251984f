//! What can go wrong in a call to the library.

use crate::engine::EngineError;
use crate::grid::Shape;
use crate::ops::generate::Unmet;
use crate::ops::{Unsupported, Verdict};

/// Why a call has no result. The wording of the messages may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// This number of cells makes no whole number of puzzles.
    #[error("{0} cells make no whole number of puzzles")]
    Length(usize),
    /// A slice of answers or pencil marks, or for results, has this length, which does not suit the puzzles.
    #[error("{0} cells of answers, pencil marks or results do not suit the number of puzzles")]
    Mismatch(usize),
    /// A cell holds a number above the grid's highest digit.
    #[error("cell {cell} of puzzle {puzzle}, both from 0, is above the grid's highest digit")]
    #[non_exhaustive]
    Digit {
        /// The puzzle's index in the batch.
        puzzle: usize,
        /// The cell's index in the puzzle.
        cell: usize,
    },
    /// The call, or the engine that was asked for, does not serve this shape.
    #[error(
        "{0} boxes are not served: ratings, steps and the lanes engine need 3x3 boxes, \
        and minlex forms need those or a grid up to 6x6"
    )]
    Shape(Shape),
    /// The call works on givens alone, and the solver has pencil marks.
    #[error("this works on givens, and cannot serve pencil marks")]
    Marks,
    /// The puzzle has this verdict, which rules out an answer.
    #[error("the puzzle's verdict is `{0}`")]
    Puzzle(Verdict),
    /// `NINEFOLD_BACKEND` names no back end that this processor runs. The text is for people.
    #[error("{0}")]
    Backend(String),
    /// No puzzle could be generated as asked. The text is for people.
    #[error("{0}")]
    Unmet(String),
    /// The flag that was given to `cancel_on` was set.
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    pub(super) fn of_unsupported(error: impl Into<Unsupported>) -> Error {
        match error.into() {
            Unsupported::Shape(shape)
            | Unsupported::Minlex(shape)
            | Unsupported::Engine(EngineError::Shape(shape)) => Error::Shape(shape),
            Unsupported::Marks => Error::Marks,
            other => Error::Backend(other.to_string()),
        }
    }

    pub(super) fn of_unmet(unmet: Unmet) -> Error {
        match unmet {
            Unmet::Cancelled => Error::Cancelled,
            _ => Error::Unmet(unmet.to_string()),
        }
    }
}
