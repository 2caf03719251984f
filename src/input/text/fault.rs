//! Why a record is not a puzzle.

use crate::grid::text::ParseError;
use crate::input::columns::MAX_COLUMNS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Grid(#[from] ParseError),
    #[error("expected `N R C`, where N = R x C is at most 25")]
    Dimensions,
    #[error("the record has no such field; --column chooses the puzzle's")]
    NoField,
    #[error("no field or value is a grid")]
    NoGrid,
    #[error(
        "the record gives rules, such as cages, that are not applied; --column takes its grid alone"
    )]
    Rules,
    #[error("the record has more than {MAX_COLUMNS} keys")]
    TooWide,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("not valid JSON, or neither an object nor a grid")]
    Json,
}
