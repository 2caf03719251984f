//! How one file is written, and reading it so.

use std::borrow::Cow;
use std::fmt;

use super::Fault;
use super::layout::{Entry, Layout, Nesting, Piece, csv, json, numbers, xml};
use super::line::{is_filler, line_length, trim};
use super::passed_over::PassedOver;
use super::plain::{self, Cursor};
use crate::engine::Batch;
use crate::grid::Shape;
use crate::grid::text::{self, Alphabet, MARKS, Marked, decimal};
use crate::input::columns::{Columns, Role};
use crate::input::recognizer::Notation;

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
    /// Whether each puzzle is followed by its answer, in lines or blocks. The two are one record.
    pub alternates: bool,
}

impl Dialect {
    pub(super) fn new(layout: Layout, columns: Option<Columns>, notation: Notation) -> Dialect {
        let Notation { shape, alphabet, marks } = notation;
        let (newline, header, alternates) = (b'\n', None, false);
        Dialect { layout, shape, alphabet, marks, newline, header, columns, alternates }
    }

    /// Whether the puzzles are drawn or marked up, so that a record has no fields to add to.
    pub fn is_multiline(&self) -> bool {
        self.alternates
            || matches!(self.layout, Layout::Blocks(_) | Layout::Numbers | Layout::Xml(_))
    }

    /// Whether a line does not show by itself where a record starts.
    pub fn spans_lines(&self) -> bool {
        self.is_multiline() || matches!(self.layout, Layout::Json(_))
    }

    /// Whether a quote can hide a line break.
    pub fn has_quotes(&self) -> bool {
        matches!(self.layout, Layout::Csv(_))
    }

    /// Whether records have a place for a stored answer.
    pub fn may_store_answers(&self) -> bool {
        match &self.layout {
            Layout::Csv(csv) => csv.spans[Role::Stored as usize].is_some(),
            _ => self.alternates || !self.is_multiline(),
        }
    }

    /// Whether the puzzles' column has a name that says so, which makes a record of each row.
    pub(super) fn has_puzzle_name(&self) -> bool {
        let name = match &self.layout {
            Layout::Xml(xml) => Some(&xml.name),
            _ => self.columns.as_ref().and_then(|it| it.names.get(it.puzzle)),
        };
        name.is_some_and(|name| Role::Puzzle.has_name(name))
    }

    /// The shape that a record declares for itself.
    pub(super) fn own_shape(&self, record: &[u8]) -> Option<Shape> {
        let Layout::Numbers = self.layout else { return None };
        numbers::shape(record.split(|&byte| byte == self.newline).next()?)
    }

    /// The columns of a table that hold such a grid: one, or one for each cell.
    #[inline]
    pub fn columns(&self, role: Role) -> Option<std::ops::Range<usize>> {
        let Layout::Csv(csv) = &self.layout else { return None };
        csv.spans[role as usize].clone()
    }

    /// The length of a puzzle that is written in one field.
    #[inline]
    fn length(&self) -> usize {
        if self.marks { MARKS } else { self.shape.cells() }
    }

    #[inline]
    pub(super) fn piece(&self, text: &[u8], ended: bool, nesting: &mut Nesting) -> Option<Piece> {
        let piece = self.layout_piece(text, ended, nesting)?;
        if self.alternates && piece.record.is_some() {
            return self.with_answer(piece, text, ended);
        }
        Some(piece)
    }

    /// The next piece as the layout sees it, for which an answer is a record like any other.
    #[inline]
    pub(super) fn layout_piece(
        &self,
        text: &[u8],
        ended: bool,
        nesting: &mut Nesting,
    ) -> Option<Piece> {
        match &self.layout {
            Layout::Lines(lines) => lines.piece(text, self.newline, ended, &self.alphabet),
            Layout::JsonLines(_) => line_length(text, self.newline, ended)
                .map(|bytes| Piece::line(bytes, !is_filler(&text[..bytes]))),
            Layout::Csv(csv) => {
                let piece = csv.piece(text, self.newline, ended, &self.alphabet)?;
                // Files that were joined repeat their header, perhaps with a byte-order mark.
                let is_header =
                    self.header.as_deref().map(trim) == Some(trim(&text[..piece.bytes]));
                Some(Piece { record: piece.record.filter(|_| !is_header), ..piece })
            }
            Layout::Json(keys) => {
                let finder = json::Finder { keys, alphabet: &self.alphabet };
                json::piece(text, self.newline, ended, finder, nesting)
            }
            Layout::Xml(xml) => xml.piece(text, self.newline, ended, nesting),
            Layout::Blocks(blocks) => blocks.piece(text, self.newline, ended, &self.alphabet),
            Layout::Numbers => numbers::piece(text, self.newline, ended),
        }
    }

    /// Reads text that was `cut`, with the `pieces` of that cut, into an empty batch of its shape.
    /// Each record gets an entry. Returns the number of lines, and those passed over, from 0.
    pub fn read(
        &self,
        text: &[u8],
        pieces: &[Piece],
        entries: &mut Vec<Entry>,
        batch: &mut Batch,
    ) -> (u32, PassedOver) {
        let (mut cursor, mut passed_over) = (Cursor::default(), PassedOver::default());
        let (mut pieces, nesting) = (pieces.iter().copied(), &mut Nesting::default());
        loop {
            if !self.marks && !self.alternates && self.alphabet.is_decimal() {
                cursor = plain::read((&self.layout, self.newline), text, cursor, entries, batch);
            }
            let Cursor { at, line } = cursor;
            let piece = pieces.next().or_else(|| self.piece(&text[at..], true, nesting));
            let Some(piece) = piece else { return (line, passed_over) };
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
            } else if !piece.is_syntax {
                passed_over.add(PassedOver::of(&text[at..end], self.newline, line.into()));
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
            Layout::Numbers => {
                numbers::decode(record, self.newline, batch.vacancies(1))?;
                batch.admit(1);
                Ok(())
            }
            Layout::Csv(csv) if is_last && csv.is_open(record) => Err(Fault::OpenQuote),
            _ => self.read_puzzle(&self.text(record, Role::Puzzle)?, batch),
        }
    }

    /// Adds the puzzle that is written as `text` to `batch`.
    #[inline]
    pub fn read_puzzle(&self, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        if self.marks {
            return self.read_marked(text, batch);
        }
        text::read(text, &self.alphabet, batch.vacancies(1))?;
        batch.admit(1);
        Ok(())
    }

    /// Even a plain grid gets marks, or whether it had any would depend on the others in its batch.
    fn read_marked(&self, text: &[u8], batch: &mut Batch) -> Result<(), Fault> {
        match Marked::read(text, &self.alphabet) {
            Some(marked) => batch.push(marked?.puzzle()),
            None => {
                let mut givens = vec![0; batch.shape().cells()];
                text::read(text, &self.alphabet, &mut givens)?;
                batch.push_narrowed(&givens);
            }
        }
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
            stored => Ok(crate::grid::read_answer(stored, &self.alphabet, cells)?),
        }
    }

    /// A field as it stands in its record. The only field of a block is its rows.
    #[inline]
    pub fn field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        if self.alternates {
            self.field_of_pair(record, role)
        } else {
            self.layout_field(record, role)
        }
    }

    #[inline]
    pub(super) fn layout_field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        match &self.layout {
            Layout::Lines(lines) => lines.field(record, role, self.length(), &self.alphabet),
            Layout::Csv(csv) => csv.field(record, role),
            Layout::JsonLines(keys) | Layout::Json(keys) => keys.field(record, role),
            Layout::Xml(xml) if role == Role::Puzzle => xml.puzzle(record),
            Layout::Blocks(blocks) if role == Role::Puzzle => {
                Ok(blocks.grid(record, self.newline, &self.alphabet))
            }
            Layout::Blocks(_) | Layout::Numbers | Layout::Xml(_) => Err(Fault::NoField),
        }
    }

    /// The text that a field stands for, once its escapes are undone.
    #[inline]
    pub fn text<'a>(&self, record: &'a [u8], role: Role) -> Result<Cow<'a, [u8]>, Fault> {
        let field = self.field(record, role)?;
        Ok(match &self.layout {
            Layout::Csv(_) => csv::unescape(field),
            Layout::JsonLines(_) | Layout::Json(_) => match json::unescape(field) {
                Cow::Owned(text) => trim(&text).to_vec().into(),
                text => text,
            },
            Layout::Xml(_) => xml::unescape(field),
            _ => field.into(),
        })
    }
}

/// What was decided, for the summary.
impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.layout.name())?;
        if let Layout::Numbers = self.layout {
            return Ok(());
        } else if let Some(span) = self.columns(Role::Puzzle) {
            let header = if self.header.is_some() { "a" } else { "no" };
            write!(f, " with {header} header, puzzles in ")?;
            match span.len() {
                1 => write!(f, "column {}", span.end)?,
                _ => write!(f, "columns {} to {}", span.start + 1, span.end)?,
            }
        } else if self.alternates {
            write!(f, ", each followed by its answer")?;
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
