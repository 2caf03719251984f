//! What the user can say about a file, and why they may have to.

use std::convert::Infallible;
use std::str::FromStr;

use super::Fault;
use super::columns::MAX_COLUMNS;
use crate::grid::Shape;
use crate::grid::text::Alphabet;

/// What the user said, which overrides what is detected.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    /// The column of the puzzles.
    pub column: Option<Column>,
    pub answer_column: Option<Column>,
    /// A column whose text the command needs. It has the role `Label`.
    pub label_column: Option<Column>,
    /// Whether the text was typed as a puzzle, and so is a record even if it cannot be read.
    pub is_argument: bool,
}

/// A column of a table, a key of an object, or a word of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Name(String),
    /// Counted from 0, but written from 1.
    Index(usize),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Column, Infallible> {
        let index = text.parse().ok().and_then(|number: usize| number.checked_sub(1));
        Ok(index.map_or_else(|| Column::Name(text.trim().into()), Column::Index))
    }
}

/// Why a file cannot be read without help.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DetectError {
    #[error("this is a binary file, not text with puzzles")]
    Binary,
    #[error("these lines may be {0}x{0} puzzles or the rows of a {1}x{1} one; choose with --box")]
    Size(usize, usize),
    #[error("the symbols may be {0} or {1}; choose with --alphabet")]
    Alphabet(Alphabet, Alphabet),
    #[error("--alphabet has {0} symbols, but --box {1} needs {side}", side = .1.side())]
    Hints(usize, Shape),
    #[error("columns {0} and {1} may both be the puzzle; choose with --column")]
    Columns(String, String),
    #[error("the only grids are answers, in column {0}; --column takes them as puzzles")]
    OnlyAnswers(String),
    #[error("no header names a column {0:?}; a column can also be given by its number, from 1")]
    NoColumn(String),
    #[error("no column holds puzzles; choose one with --column")]
    NoPuzzleColumn,
    #[error("there is no column {0}")]
    NoSuchNumber(usize),
    #[error("column {0} cannot be both the puzzle and its answer")]
    SameColumn(String),
    #[error("a {0}x{0} grid is too large: the limit is 25x25")]
    TooLarge(usize),
    #[error("a record has too many columns or keys: the limit is {MAX_COLUMNS}")]
    TooWide,
    #[error(
        "no puzzle can be read in this file, which was taken as {layout}. It starts with `{start}`: \
         {cause}. If it has puzzles, say where or how with --column, --box or --alphabet, or \
         convert it to a puzzle a line"
    )]
    NoPuzzles { layout: &'static str, start: String, cause: Fault },
    #[error(
        "the puzzles are of several sizes: most are {side}x{side}, but `{start}` is {other}x{other}. Put each \
         size in a file of its own, or choose one with --box {most}",
        side = .most.side()
    )]
    Sizes { most: Shape, other: usize, start: String },
    #[error(
        "these puzzles fit {found} boxes better than the usual {usual}; choose with --box {found} or --box {usual}"
    )]
    Boxes { usual: Shape, found: Shape },
    #[error(
        "`{0}` gives rules that are not applied here, so the grid alone is another puzzle. To solve \
         it all the same, choose it with --column; for variants, see `ninefold cover`"
    )]
    Rules(String),
    #[error(
        "the records alternate between a puzzle and its answer; put each pair in one record, or \
         take every grid as a puzzle by naming its column with --column"
    )]
    Alternating,
}
