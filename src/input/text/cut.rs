//! Cutting a text between its records.

use memchr::{memchr, memrchr};

use super::dialect::Dialect;
use super::layout::{Nesting, Piece};
use super::line::line_length;
use crate::grid::Shape;

/// How much to cut off.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// The records are those that start in this many bytes.
    pub bytes: usize,
    /// At most this many records, which are then counted.
    pub records: Option<u64>,
    /// How many of the first bytes are known to hold no quote.
    pub unquoted: usize,
}

/// Some whole records at the start of a text, and the shape that they share.
pub(crate) struct Cut {
    /// It is 0 if the first record is incomplete.
    pub bytes: usize,
    pub shape: Shape,
    /// The number of records, if there was a limit on it.
    pub records: u64,
    /// What the text is made of, in the layouts where that depends on the text around it.
    pub pieces: Vec<Piece>,
}

impl Cut {
    pub fn of(bytes: usize, shape: Shape) -> Cut {
        Cut { bytes, shape, records: 0, pieces: Vec::new() }
    }
}

impl Dialect {
    /// The length of the next record or filler, its number of lines, and whether it is a record.
    /// `ended` says that no text follows. The layout must not be a document.
    pub fn step(&self, text: &[u8], ended: bool) -> Option<(usize, u32, bool)> {
        let piece = self.piece(text, ended, &mut Nesting::default())?;
        Some((piece.bytes, piece.lines, piece.record.is_some()))
    }

    /// `nesting` is where the last cut of this text left it.
    pub fn cut(&self, text: &[u8], ended: bool, limits: Limits, nesting: &mut Nesting) -> Cut {
        let limits = Limits { bytes: limits.bytes.max(1).min(text.len()), ..limits };
        if !self.spans_lines() && limits.records.is_none() {
            let last = limits.bytes.saturating_sub(1);
            let bytes = match line_length(&text[last..], self.newline, ended) {
                Some(rest) => last + rest,
                None => memrchr(self.newline, text).map_or(0, |end| end + 1),
            };
            if !self.has_quotes()
                || memchr(b'"', &text[limits.unquoted.min(bytes)..bytes]).is_none()
            {
                return Cut::of(bytes, self.shape);
            }
        }
        self.cut_by_pieces(text, ended, limits, nesting)
    }

    fn cut_by_pieces(
        &self,
        text: &[u8],
        ended: bool,
        limits: Limits,
        nesting: &mut Nesting,
    ) -> Cut {
        let (mut cut, mut shape) = (Cut::of(0, self.shape), None);
        while cut.bytes < limits.bytes
            && limits.records.is_none_or(|most| cut.records < most)
            && let Some(piece) = self.piece(&text[cut.bytes..], ended, nesting)
        {
            if let Some(own) = self.own_shape(&text[cut.bytes..])
                && *shape.get_or_insert(own) != own
            {
                break;
            }
            cut.bytes += piece.bytes;
            cut.records += u64::from(piece.record.is_some() && limits.records.is_some());
            match cut.pieces.last_mut() {
                Some(last) if last.is_syntax && piece.is_syntax => {
                    (last.bytes, last.lines) = (last.bytes + piece.bytes, last.lines + piece.lines);
                }
                _ if self.spans_lines() => cut.pieces.push(piece),
                _ => {}
            }
        }
        Cut { shape: shape.unwrap_or(self.shape), ..cut }
    }
}
