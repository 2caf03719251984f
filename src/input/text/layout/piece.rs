//! Where records lie in a text.

use crate::input::text::fault::Fault;

/// The next stretch of a text: one record, or something between records.
///
/// A layout that cannot yet tell where the piece ends gives none. So a piece does not depend on
/// where the text was cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub bytes: usize,
    pub lines: u32,
    /// For a record, the line of the piece on which its puzzle starts, from 0.
    pub record: Option<u32>,
    /// Whether it is only the brackets or tags of a document, so that nothing is passed over.
    pub is_syntax: bool,
}

impl Piece {
    #[inline]
    pub fn line(bytes: usize, is_record: bool) -> Piece {
        Piece { bytes, lines: 1, record: is_record.then_some(0), is_syntax: false }
    }

    /// All of `text`, to be passed over.
    pub fn of(text: &[u8], newline: u8) -> Piece {
        let lines = memchr::memchr_iter(newline, text).count() as u32;
        Piece { bytes: text.len(), lines, record: None, is_syntax: false }
    }

    pub fn record(self) -> Piece {
        Piece { record: Some(0), ..self }
    }

    pub fn syntax(self) -> Piece {
        Piece { is_syntax: true, ..self }
    }
}

/// Where a record lies in the text that was read, and what became of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub start: u32,
    pub end: u32,
    /// Counted from 0 at the start of the text.
    pub line: u32,
    /// The puzzle's index in the batch.
    pub slot: Result<u32, Fault>,
}
