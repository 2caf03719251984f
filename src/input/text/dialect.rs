//! How one file is written, and reading it so.

use std::borrow::Cow;
use std::fmt;

use memchr::{memchr, memrchr};

use super::Fault;
use super::layout::{Entry, Layout, Piece, csv, json, numbers};
use super::line::{is_filler, line_length, trim};
use super::plain::{self, Cursor};
use super::prose::is_heading;
use crate::engine::Batch;
use crate::grid::Shape;
use crate::grid::text::{self, Alphabet, MARKS, Marked, decimal};
use crate::input::columns::{Columns, Role};

/// Everything that is decided once for a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) layout: Layout,
    /// The shape of every puzzle, except that an `N R C` record gives its own.
    pub shape: Shape,
    pub alphabet: Alphabet,
    /// Whether the puzzles are pencil marks.
    pub marks: bool,
    /// The last byte of a line.
    pub newline: u8,
    /// The line that names the columns, with its line break.
    pub header: Option<Vec<u8>>,
    /// Which columns or keys are used, in a layout that has them.
    pub columns: Option<Columns>,
}

impl Dialect {
    /// Whether the puzzles are drawn over several lines.
    pub fn is_multiline(&self) -> bool {
        matches!(self.layout, Layout::Blocks(_) | Layout::Numbers)
    }

    /// Whether a quote can hide a line break.
    pub fn has_quotes(&self) -> bool {
        matches!(self.layout, Layout::Csv(_))
    }

    /// Whether records have a place for a stored answer.
    pub fn may_store_answers(&self) -> bool {
        match &self.layout {
            Layout::Csv(csv) => csv.spans[Role::Stored as usize].is_some(),
            _ => !self.is_multiline(),
        }
    }

    /// The column that holds such a grid, in a table.
    #[inline]
    pub fn column(&self, role: Role) -> Option<usize> {
        let Layout::Csv(csv) = &self.layout else { return None };
        csv.column(role)
    }

    /// The length of a puzzle that is written in one field.
    #[inline]
    fn length(&self) -> usize {
        if self.marks { MARKS } else { self.shape.cells() }
    }

    #[inline]
    fn piece(&self, text: &[u8], ended: bool) -> Option<Piece> {
        match &self.layout {
            Layout::Lines(lines) => {
                let line = &text[..line_length(text, self.newline, ended)?];
                let is_heading = || is_heading(line, self.length(), lines.has_title);
                Some(Piece::line(line.len(), !is_filler(line) && !is_heading()))
            }
            Layout::JsonLines(_) => line_length(text, self.newline, ended)
                .map(|bytes| Piece::line(bytes, !is_filler(&text[..bytes]))),
            Layout::Csv(csv) => {
                let piece = csv.piece(text, self.newline, ended, self.length())?;
                // Files that were joined repeat their header.
                let is_header = self.header.as_deref() == Some(&text[..piece.bytes]);
                Some(Piece { record: piece.record.filter(|_| !is_header), ..piece })
            }
            Layout::Blocks(blocks) => blocks.piece(text, self.newline, ended, &self.alphabet),
            Layout::Numbers => numbers::piece(text, self.newline, ended),
        }
    }

    /// The length of the next record or filler, its number of lines, and whether it is a record.
    /// `ended` says that no text follows.
    pub fn step(&self, text: &[u8], ended: bool) -> Option<(usize, u32, bool)> {
        self.piece(text, ended).map(|piece| (piece.bytes, piece.lines, piece.record.is_some()))
    }

    /// The length of the whole records that start in the first `wanted` bytes of `text`, and the
    /// shape that they share. The length is 0 if the first record is incomplete. The first
    /// `unquoted` bytes are known to hold no quote.
    pub fn cut(&self, text: &[u8], wanted: usize, unquoted: usize, ended: bool) -> (usize, Shape) {
        let wanted = wanted.max(1).min(text.len());
        let last = wanted.saturating_sub(1);
        let by_lines = match line_length(&text[last..], self.newline, ended) {
            Some(rest) => last + rest,
            None => memrchr(self.newline, text).map_or(0, |end| end + 1),
        };
        match self.layout {
            Layout::Lines(_) | Layout::JsonLines(_) => (by_lines, self.shape),
            Layout::Csv(_) if memchr(b'"', &text[unquoted.min(by_lines)..by_lines]).is_none() => {
                (by_lines, self.shape)
            }
            _ => self.cut_by_pieces(text, wanted, ended),
        }
    }

    fn cut_by_pieces(&self, text: &[u8], wanted: usize, ended: bool) -> (usize, Shape) {
        let (mut at, mut shape) = (0, None);
        while at < wanted
            && let Some(piece) = self.piece(&text[at..], ended)
        {
            if self.layout == Layout::Numbers
                && let Some(own) =
                    text[at..].split(|&b| b == self.newline).next().and_then(numbers::shape)
                && *shape.get_or_insert(own) != own
            {
                break;
            }
            at += piece.bytes;
        }
        (at, shape.unwrap_or(self.shape))
    }

    /// Reads text that was `cut` into an empty batch of its shape, with an entry for each record.
    /// Returns the number of lines.
    pub fn read(&self, text: &[u8], entries: &mut Vec<Entry>, batch: &mut Batch) -> u32 {
        let mut cursor = Cursor::default();
        loop {
            if !self.marks && self.alphabet.is_decimal() {
                cursor = plain::read((&self.layout, self.newline), text, cursor, entries, batch);
            }
            let Cursor { at, line } = cursor;
            let Some(piece) = self.piece(&text[at..], true) else { return line };
            let end = at + piece.bytes;
            if let Some(offset) = piece.record {
                let index = batch.len() as u32;
                let slot =
                    self.read_record(&text[at..end], end == text.len(), batch).map(|()| index);
                entries.push(Entry {
                    start: at as u32,
                    end: end as u32,
                    line: line + offset,
                    slot,
                });
            }
            cursor = Cursor { at: end, line: line + piece.lines };
        }
    }

    /// Adds a record's puzzle to `batch`. `is_last` says that the record ends its file.
    #[inline]
    pub fn read_record(
        &self,
        record: &[u8],
        is_last: bool,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        match &self.layout {
            Layout::Numbers => numbers::decode(record, self.newline, batch.vacancies(1))?,
            Layout::Csv(csv) if is_last && csv.is_open(record) => return Err(Fault::OpenQuote),
            _ => {
                let text = self.text(record, Role::Puzzle)?;
                if let Some(marked) =
                    self.marks.then(|| Marked::read(&text, &self.alphabet)).flatten()
                {
                    batch.push(marked?.puzzle());
                    return Ok(());
                }
                text::read(&text, &self.alphabet, batch.vacancies(1))?;
            }
        }
        batch.admit(1);
        Ok(())
    }

    /// Reads the answer that is stored in a record which has a puzzle.
    #[inline(always)]
    pub fn read_answer(&self, record: &[u8], cells: &mut [u8]) -> Result<(), Fault> {
        if let (Layout::Csv(csv), true) = (&self.layout, self.alphabet.is_decimal())
            && let (Some(symbols), Ok(grid)) = (plain::answer(csv, record), cells.try_into())
            && decimal::decode(symbols, grid)
        {
            return Ok(());
        }
        match &*self.text(record, Role::Stored)? {
            [] | b"null" => Err(Fault::NoField),
            stored => Ok(text::read(stored, &self.alphabet, cells)?),
        }
    }

    /// A field as it stands in its record. The only field of a block is its rows.
    #[inline]
    pub fn field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        match &self.layout {
            Layout::Lines(lines) => lines.field(record, role, self.length(), &self.alphabet),
            Layout::Csv(csv) => csv.field(record, role),
            Layout::JsonLines(keys) => keys.field(record, role),
            Layout::Blocks(blocks) if role == Role::Puzzle => {
                Ok(blocks.grid(record, self.newline, &self.alphabet))
            }
            Layout::Blocks(_) | Layout::Numbers => Err(Fault::NoField),
        }
    }

    /// The text that a field stands for, once its escapes are undone.
    #[inline]
    pub fn text<'a>(&self, record: &'a [u8], role: Role) -> Result<Cow<'a, [u8]>, Fault> {
        let field = self.field(record, role)?;
        Ok(match &self.layout {
            Layout::Csv(_) => csv::unescape(field),
            Layout::JsonLines(_) => match json::unescape(field) {
                Cow::Owned(text) => trim(&text).to_vec().into(),
                text => text,
            },
            _ => field.into(),
        })
    }
}

/// What was decided, for the summary.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.layout {
            Layout::Lines(_) => write!(f, "a puzzle a line")?,
            Layout::Csv(csv) => {
                let name = if csv.delimiter == b'\t' { "TSV" } else { "CSV" };
                let header = if self.header.is_some() { "a" } else { "no" };
                let span = csv.spans[Role::Puzzle as usize].clone().unwrap_or_default();
                write!(f, "{name} with {header} header, puzzles in ")?;
                match span.len() {
                    1 => write!(f, "column {}", span.end)?,
                    _ => write!(f, "columns {} to {}", span.start + 1, span.end)?,
                }
            }
            Layout::JsonLines(_) => write!(f, "JSON Lines")?,
            Layout::Blocks(_) => write!(f, "blocks")?,
            Layout::Numbers => return write!(f, "N R C and integers"),
        }
        write!(f, ", {0}x{0}", self.shape.side())?;
        if self.marks {
            write!(f, " pencil marks")
        } else if self.shape == Shape::CLASSIC && self.alphabet.is_decimal() {
            Ok(())
        } else {
            write!(f, " with {} boxes, symbols {}", self.shape, self.alphabet)
        }
    }
}
