//! Why a record is not a puzzle.

use crate::grid::text::ParseError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Grid(#[from] ParseError),
    #[error("expected `N R C`, where N = R x C is at most 25")]
    Dimensions,
    #[error("the record has no such field; --column chooses the puzzle's")]
    NoField,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("not valid JSON, or neither an object nor a grid")]
    Json,
}
