//! What the user can say about a file, what that leaves open, and why they may have to.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::str::FromStr;

use crate::grid::Shape;
use crate::grid::text::{MARKS, Marked, Spelling, possible_sides};
use crate::input::Alphabet;

/// What the user said, which overrides what is detected.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub shape: Option<Shape>,
    pub alphabet: Option<Alphabet>,
    pub column: Option<Column>,
}

/// The field that holds the puzzle.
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
        Ok(index.map_or_else(|| Column::Name(text.into()), Column::Index))
    }
}

/// Why a file cannot be read without help.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DetectError {
    #[error("this is a binary file, not text with puzzles")]
    Binary,
    #[error("this is one JSON document, not an object a line; `jq -c '.[]'` converts a list")]
    JsonDocument,
    #[error("these lines may be {0}x{0} puzzles or the rows of a {1}x{1} one; choose with --box")]
    Size(usize, usize),
    #[error("the symbols may be {0} or {1}; choose with --alphabet")]
    Alphabet(Alphabet, Alphabet),
    #[error("--alphabet has {0} symbols, but --box {1} needs {side}", side = .1.side())]
    Hints(usize, Shape),
    #[error("columns {0} and {1} may both be the puzzle; choose with --column")]
    Columns(usize, usize),
    #[error("no header names a column {0:?}; --column also takes a number, from 1")]
    NoColumn(String),
    #[error("a {0}x{0} grid is too large: the limit is 25x25")]
    TooLarge(usize),
}

/// Why nothing is decided.
pub(super) enum Undecided {
    /// More text may settle it.
    Wait,
    Error(DetectError),
}

impl From<DetectError> for Undecided {
    fn from(error: DetectError) -> Undecided {
        Undecided::Error(error)
    }
}

/// The smallest side that is detected. Shorter words are too common to be taken for grids.
pub(super) const MIN_SIDE: usize = 4;

pub(super) const STANDARD: usize = 0;
pub(super) const FROM_ZERO: usize = 1;
pub(super) const LETTERS: usize = 2;

/// Knows which sizes and alphabets the hints leave open.
pub(super) struct AlphabetCandidates {
    side: Option<usize>,
    pub given: Option<Alphabet>,
    /// The usual alphabets of each side, built when first needed.
    usual: [OnceCell<[Alphabet; 3]>; Shape::MAX_SIDE + 1],
}

impl AlphabetCandidates {
    pub fn new(hints: &Hints) -> Result<AlphabetCandidates, DetectError> {
        let given = hints.alphabet.clone();
        let symbols = given.as_ref().map(Alphabet::side);
        match (symbols, hints.shape) {
            (Some(side), Some(shape)) if side != shape.side() => {
                Err(DetectError::Hints(side, shape))
            }
            _ => {
                let side = symbols.or(hints.shape.map(Shape::side));
                Ok(AlphabetCandidates { side, given, usual: Default::default() })
            }
        }
    }

    pub fn usual_length(&self) -> usize {
        self.side.unwrap_or(9).pow(2)
    }

    pub fn allows(&self, side: usize) -> bool {
        self.side.map_or((MIN_SIDE..=Shape::MAX_SIDE).contains(&side), |given| side == given)
    }

    pub fn usual(&self, side: usize) -> &[Alphabet; 3] {
        let kinds = [Alphabet::standard, Alphabet::from_zero, Alphabet::letters];
        self.usual[side].get_or_init(|| kinds.map(|kind| kind(side)))
    }

    /// Whether `symbols` could come from a grid with this side.
    pub fn spells(&self, symbols: &[u8], side: usize) -> bool {
        self.allows(side)
            && match &self.given {
                Some(alphabet) => alphabet.spells(symbols),
                None => self.usual(side).iter().any(|alphabet| alphabet.spells(symbols)),
            }
    }

    /// Whether a field is a list of numbers, which says nothing of an alphabet.
    pub fn is_numeric(&self, field: &[u8], side: usize) -> bool {
        Spelling::of(field, &self.usual(side)[STANDARD]).is_ok_and(|it| it.is_numeric)
    }

    /// The length of the puzzle that a field holds, if it holds one.
    pub fn grid_length(&self, field: &[u8]) -> Option<usize> {
        let is_marks = || matches!(Marked::read(field, &self.usual(9)[STANDARD]), Some(Ok(_)));
        if field.len() == MARKS && self.allows(9) && is_marks() {
            return Some(MARKS);
        }
        let is_rule =
            field.contains(&b'+') && field.contains(&b'-') && !field.iter().any(u8::is_ascii_digit);
        let alphabets =
            |side| self.given.as_ref().map_or(&self.usual(side)[..], std::slice::from_ref);
        let fits = |&side: &usize| {
            self.allows(side) && alphabets(side).iter().any(|it| Spelling::of(field, it).is_ok())
        };
        let mut sides = possible_sides(field).into_iter().chain(self.side);
        sides.find(fits).filter(|_| !is_rule).map(|side| side * side)
    }
}
