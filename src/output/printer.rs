//! The formats, and the choice among them.

use anyhow::bail;

use super::answer::{Answer, Value, write_answer};
use super::row::{Column, ColumnType};
use super::{Encoding, grid, source, table, typed, typed_source};
use crate::grid::Puzzle;
use crate::input::Record;
use crate::input::text::Dialect;

/// How results are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The answer alone, in the input's alphabet
    #[default]
    Line,
    /// The puzzle on one line, a comma, and the answer
    Pair,
    /// The source record, with the answer as one more field
    Keep,
    /// Columns: line, puzzle, status, answer, guesses
    Csv,
    /// A JSON object a line, with the same keys as csv
    Jsonl,
    /// The puzzle and the answer drawn side by side
    Grid,
    /// N rows of N integers
    Numbers,
    /// The header and the source records, for the commands that filter or rewrite them.
    #[value(skip)]
    Records,
    /// Any number of lines for a record, which the command writes itself.
    #[value(skip)]
    Prose,
}

/// Writes one command's results.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Printer<'a> {
    pub format: Format,
    pub encoding: Encoding,
    /// The name of the field that `keep` adds.
    pub name: &'a str,
    pub answer_type: ColumnType,
    pub extras: &'a [Column],
    /// Whether the results answer no records, so that the extra columns are all that they have.
    pub is_sourceless: bool,
}

impl Printer<'_> {
    /// Fails if the records of a file in `dialect` cannot be written in this way.
    pub fn accept(&self, dialect: &Dialect) -> anyhow::Result<()> {
        match (self.format, self.encoding) {
            (Format::Keep, _) if dialect.is_multiline() => {
                bail!("--format keep needs a record a line, not rows of cells; try --format pair")
            }
            (Format::Records, Encoding::Npy) if dialect.marks => {
                bail!("an array cannot hold pencil marks")
            }
            _ => Ok(()),
        }
    }

    /// Appends the result for one record.
    #[inline(always)]
    pub fn print(&self, record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
        if self.format == Format::Line && self.encoding.is_text() {
            // Inlined, the usual format never has to put its arguments in memory.
            line(record, answer, out);
        } else {
            self.print_any(record, answer, out);
        }
    }

    fn print_any(&self, record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
        match self.format {
            _ if !self.encoding.is_text() => self.print_typed(record, answer, out),
            Format::Line | Format::Prose => line(record, answer, out),
            Format::Pair => table::pair(record, answer, out),
            Format::Keep => source::keep(record, self.name, answer, out),
            Format::Csv => table::csv(record, answer, self.extras, out),
            Format::Jsonl => table::jsonl(record, answer, self.extras, out),
            Format::Grid => grid::side_by_side(record, answer, out),
            Format::Numbers => grid::numbers(record, answer, out),
            Format::Records => source::copy(record, out),
        }
    }

    fn print_typed(&self, record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
        let is_array = self.encoding == Encoding::Npy;
        match (self.format, answer.value) {
            (Format::Records, _) if is_array => {
                typed::array_item(record.slot().ok().map(|_| record.puzzle().givens), record, out)
            }
            (_, Value::Grid(cells)) if is_array => typed::array_item(Some(cells), record, out),
            _ if is_array => typed::array_item(None, record, out),
            (Format::Records, _) => typed_source::write(record, None, None, out),
            (Format::Keep, _) => {
                typed_source::write(record, None, Some((self.name, self.answer_type, answer)), out)
            }
            _ => typed::result(record, answer, self.answer_type, self.extras, out),
        }
    }

    /// Appends the record with another puzzle and, if given, another stored answer.
    pub fn rewrite(
        &self,
        record: Record<'_>,
        puzzle: Puzzle<'_>,
        stored: Option<&[u8]>,
        out: &mut Vec<u8>,
    ) {
        match self.encoding {
            Encoding::Npy => typed::array_item(Some(puzzle.givens), record, out),
            Encoding::Parquet => typed_source::write(record, Some((puzzle, stored)), None, out),
            _ => source::rewrite(record, puzzle, stored, out),
        }
    }

    /// Whether the output has the source records, with all their fields.
    pub fn prints_source(&self) -> bool {
        matches!(self.format, Format::Keep | Format::Records) && self.encoding != Encoding::Npy
    }

    /// Whether the output has the command's extra columns.
    pub fn prints_extras(&self) -> bool {
        match self.encoding {
            Encoding::Npy => false,
            Encoding::Parquet => !self.prints_source(),
            _ => matches!(self.format, Format::Csv | Format::Jsonl),
        }
    }

    /// The columns of a Parquet file that has not the source records.
    pub(super) fn columns(&self) -> Vec<Column> {
        match self.is_sourceless {
            true => self.extras.to_vec(),
            false => typed::result_columns(self.answer_type, self.extras),
        }
    }

    pub(super) fn added_column(&self) -> Option<Column> {
        (self.format == Format::Keep).then(|| (self.name.into(), self.answer_type))
    }

    /// What comes before the results of a file in `dialect`.
    pub fn header(&self, dialect: &Dialect) -> Vec<u8> {
        match self.format {
            _ if !self.encoding.is_text() => Vec::new(),
            Format::Csv => table::header(self.extras),
            Format::Keep => source::header(dialect, Some(self.name)),
            Format::Records => source::header(dialect, None),
            _ => Vec::new(),
        }
    }
}

#[inline(always)]
fn line(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    write_answer(record, answer, out);
    out.push(b'\n');
}
