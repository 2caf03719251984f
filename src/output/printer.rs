//! The formats, and the choice among them.

use super::answer::{Answer, write_answer};
use super::{grid, source, table};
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
#[derive(Clone, Copy, Debug)]
pub(crate) struct Printer<'a> {
    pub format: Format,
    /// The name of the field that `keep` adds.
    pub name: &'a str,
    /// The names of the extra columns.
    pub extras: &'a [String],
}

impl Printer<'_> {
    /// Appends the result for one record.
    #[inline(always)]
    pub fn print(&self, record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
        if self.format == Format::Line {
            // Inlined, the usual format never has to put its arguments in memory.
            line(record, answer, out);
        } else {
            self.print_any(record, answer, out);
        }
    }

    fn print_any(&self, record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
        match self.format {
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

    /// What comes before the results of a file in `dialect`.
    pub fn header(&self, dialect: &Dialect) -> Vec<u8> {
        match self.format {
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
