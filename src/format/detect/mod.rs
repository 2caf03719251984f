//! Deciding from the start of a file how it is written.
//!
//! The first lines vote, so that one damaged record does not settle a whole file.

mod fields;
mod grids;
mod rows;

use std::convert::Infallible;
use std::str::FromStr;

use memchr::{memchr, memchr2};

use self::grids::Speller;
pub(crate) use self::grids::is_puzzle;
use super::field::MARKS;
use super::layout::{Layout, numbers};
use super::text::{self, integer, is_filler, position, trim};
use super::{Alphabet, Dialect, MAX_RECORD};
use crate::grid::Shape;

/// How many lines vote, at most.
const SAMPLE: usize = 64;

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

#[derive(Debug)]
pub(crate) struct Detected {
    pub dialect: Dialect,
    /// The bytes of title, count and header before the first record.
    pub start: usize,
    /// The number of records, if the file states it.
    pub count: Option<u64>,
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
enum Undecided {
    /// More text may settle it.
    Wait,
    Error(DetectError),
}

/// The first lines of a file that are neither empty nor comments.
struct Sample<'a> {
    text: &'a [u8],
    lines: Vec<&'a [u8]>,
    newline: u8,
    /// Whether waiting would bring no more lines to look at.
    complete: bool,
    hints: &'a Hints,
    speller: Speller,
}

/// A layout, with the evidence for the rest of a dialect.
struct Finding<'a> {
    layout: Layout,
    /// The length of a puzzle.
    length: usize,
    /// The symbols of some puzzles. There are none if they are written as numbers.
    grids: Vec<Vec<u8>>,
    header: Option<&'a [u8]>,
    /// How many of the sample's lines come before the records.
    preamble: usize,
}

/// Decides how a file that starts with `text` is written, or gives `None` if that takes more text.
/// `ended` says that there is no more.
pub(crate) fn detect(
    text: &[u8],
    ended: bool,
    hints: &Hints,
) -> Result<Option<Detected>, DetectError> {
    match Sample::new(text, ended, hints).and_then(|sample| sample.decide()) {
        Ok(detected) => Ok(Some(detected)),
        Err(Undecided::Wait) => Ok(None),
        Err(Undecided::Error(error)) => Err(error),
    }
}

impl From<DetectError> for Undecided {
    fn from(error: DetectError) -> Undecided {
        Undecided::Error(error)
    }
}

impl<'a> Sample<'a> {
    fn new(text: &'a [u8], ended: bool, hints: &'a Hints) -> Result<Sample<'a>, Undecided> {
        let is_long = text.len() > MAX_RECORD;
        let text = &text[..text.len().min(MAX_RECORD + 1)];
        let newline = match memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            Some([b'\r']) if !ended && !is_long => return Err(Undecided::Wait),
            Some([b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] | [b'\n', ..]) | None => b'\n',
            Some(_) => b'\r',
        };
        let lines = text::lines(text, newline, ended && !is_long).map(|line| &text[line]);
        let lines: Vec<_> = lines.filter(|line| !is_filler(line)).take(SAMPLE).collect();
        let complete = ended || is_long || lines.len() == SAMPLE;
        Ok(Sample { text, lines, newline, complete, hints, speller: Speller::new(hints)? })
    }

    fn decide(&self) -> Result<Detected, Undecided> {
        let Finding { layout, length, grids, header, preamble } = self.find()?;
        let marks = length == MARKS;
        let usual = Shape::with_cells(length).unwrap_or(Shape::CLASSIC);
        let shape = self.hints.shape.unwrap_or(usual);
        let alphabet = match &layout {
            Layout::Numbers => Alphabet::standard(Shape::MAX_SIDE),
            _ if marks => Alphabet::standard(9),
            _ => self.alphabet(&grids, shape.side())?,
        };
        let preamble = &self.lines[..preamble];
        let header = header.map(<[u8]>::to_vec);
        Ok(Detected {
            dialect: Dialect { layout, shape, alphabet, marks, newline: self.newline, header },
            start: preamble.last().map_or(0, |line| position(self.text, line).end),
            count: preamble.last().and_then(|line| integer(trim(line))),
        })
    }

    fn find(&self) -> Result<Finding<'a>, Undecided> {
        if let Some(finding) = self.json()? {
            return Ok(finding);
        }
        if let Some(finding) = self.named_columns()? {
            return Ok(finding);
        }
        if let Some(Column::Name(name)) = &self.hints.column
            && !self.lines.is_empty()
        {
            return Err(self.wait_or(DetectError::NoColumn(name.clone())));
        }
        if let Some(finding) = self.numbers() {
            return Ok(finding);
        }
        let length = self.common_length();
        match (self.blocks(length)?, length) {
            (Some(finding), _) => Ok(finding),
            (None, Some(length)) => self.unnamed_fields(length),
            (None, None) => self.spread_out().map_or_else(|| self.no_puzzle(), Ok),
        }
    }

    fn numbers(&self) -> Option<Finding<'a>> {
        let declares = |line: &&[u8]| {
            numbers::dimensions(line).is_some_and(|[side, height, width]| {
                side == height * width || side <= Shape::MAX_SIDE && height.max(width) <= side
            })
        };
        let preamble = self.lines.iter().take(2).position(declares)?;
        Some(Finding { layout: Layout::Numbers, length: 81, grids: vec![], header: None, preamble })
    }

    /// With no puzzle in sight, every line is a record, and the messages say what is wrong.
    fn no_puzzle(&self) -> Result<Finding<'a>, Undecided> {
        let length = self.speller.usual_length();
        if memchr(0, self.text).is_some() {
            return Err(DetectError::Binary.into());
        }
        if !self.complete && !self.lines.iter().any(|line| grids::is_damaged(line, length)) {
            return Err(Undecided::Wait);
        }
        if let Some(side) = self.lines.first().and_then(|line| grids::oversize(line)) {
            return Err(DetectError::TooLarge(side).into());
        }
        self.unnamed_fields(length)
    }

    fn wait_or(&self, error: DetectError) -> Undecided {
        if self.complete { error.into() } else { Undecided::Wait }
    }
}

/// The most frequent item, and among equals the earliest.
fn most_common<T: PartialEq + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    items.iter().rev().copied().max_by_key(|a| items.iter().filter(|&b| a == b).count())
}
