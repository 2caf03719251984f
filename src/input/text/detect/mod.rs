//! Deciding from the start of a file how it is written.
//!
//! The first lines vote, so that one damaged record does not settle a whole file.

mod fields;
mod grids;
mod hints;
mod rows;
mod sample;

use memchr::memchr;

pub(crate) use self::grids::is_puzzle;
pub(crate) use self::hints::{Column, Hints};
use self::hints::{DetectError, Undecided};
use self::sample::{Finding, Sample};
use super::Dialect;
use super::layout::{Layout, blocks, numbers};
use super::line::{integer, position, trim};
use crate::grid::Shape;
use crate::grid::text::{Alphabet, MARKS};

#[derive(Debug)]
pub(crate) struct Detected {
    pub dialect: Dialect,
    /// The bytes of title, count and header before the first record.
    pub start: usize,
    /// The number of records, if the file states it.
    pub count: Option<u64>,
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

impl<'a> Sample<'a> {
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
        let length = self.alphabets.usual_length();
        if memchr(0, self.text).is_some() {
            return Err(DetectError::Binary.into());
        }
        let is_damaged = |line: &&[u8]| grids::is_damaged(line, length) && !blocks::is_rule(line);
        if !self.complete && !self.lines.iter().any(is_damaged) {
            return Err(Undecided::Wait);
        }
        if let Some(side) = self.lines.first().and_then(|line| grids::oversize(line)) {
            return Err(DetectError::TooLarge(side).into());
        }
        self.unnamed_fields(length)
    }
}
