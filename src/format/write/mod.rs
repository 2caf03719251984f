//! Writing results.

mod grid;
mod source;
mod table;

use std::io::Write;

use super::Record;
use crate::job::status::Status;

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
}

/// An answer, or one of a command's extra fields.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    /// Nothing. An answer that is nothing is written as its status.
    None,
    /// A digit or 0 for each cell of the puzzle's shape.
    Grid(&'a [u8]),
    Number(u64),
    /// A number that reached its limit, written `N+`.
    AtLeast(u64),
    /// A number with one decimal place, in tenths.
    Tenths(u64),
    /// One line of the program's own words.
    Text(&'a str),
}

/// What a job says of a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer<'a> {
    pub status: Status,
    pub value: Value<'a>,
    /// Which of the command's classes the puzzle falls in, such as a level of difficulty.
    pub class: Option<usize>,
    /// The command's extra columns in csv and jsonl. Those left off the end are empty.
    pub extras: &'a [Value<'a>],
}

impl<'a> Answer<'a> {
    #[inline]
    pub fn new(status: Status, value: Value<'a>) -> Answer<'a> {
        Answer { status, value, class: None, extras: &[] }
    }
}

impl From<Status> for Answer<'_> {
    #[inline]
    fn from(status: Status) -> Self {
        Answer::new(status, Value::None)
    }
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
            Format::Line => line(record, answer, out),
            Format::Pair => table::pair(record, answer, out),
            Format::Keep => source::keep(record, self.name, answer, out),
            Format::Csv => table::csv(record, answer, self.extras, out),
            Format::Jsonl => table::jsonl(record, answer, self.extras, out),
            Format::Grid => grid::side_by_side(record, answer, out),
            Format::Numbers => grid::numbers(record, answer, out),
            Format::Records => record.copy(out),
        }
    }

    /// What comes before the results of a file in `dialect`.
    pub fn header(&self, dialect: &super::Dialect) -> Vec<u8> {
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

/// Appends an answer's value, or else its status.
#[inline(always)]
fn write_answer(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    match answer.value {
        Value::None => write_status(answer.status, out),
        value => write_value(record, value, out),
    }
}

#[inline(always)]
fn write_value(record: Record<'_>, value: Value<'_>, out: &mut Vec<u8>) {
    match value {
        Value::None => {}
        Value::Grid(cells) => record.dialect().alphabet.encode(cells, out),
        Value::Number(number) => write_number(number, out),
        Value::AtLeast(number) => append(out, format_args!("{number}+")),
        Value::Tenths(tenths) => append(out, format_args!("{}.{}", tenths / 10, tenths % 10)),
        Value::Text(text) => out.extend_from_slice(text.as_bytes()),
    }
}

/// A copy of fixed length needs no call, and no branch on the word.
#[inline(always)]
fn write_status(status: Status, out: &mut Vec<u8>) {
    const WORDS: &[([u8; 16], usize); Status::ALL.len()] = &{
        let (mut words, mut index) = ([([0; 16], 0); Status::ALL.len()], 0);
        while index < words.len() {
            let ((padded, len), word) = (&mut words[index], Status::ALL[index].word().as_bytes());
            padded.split_at_mut(word.len()).0.copy_from_slice(word);
            (*len, index) = (word.len(), index + 1);
        }
        words
    };
    let (padded, len) = &WORDS[status as usize];
    let end = out.len() + len;
    out.extend_from_slice(padded);
    out.truncate(end);
}

#[inline]
fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn append(out: &mut Vec<u8>, text: std::fmt::Arguments<'_>) {
    out.write_fmt(text).expect("a vector takes all that is written to it");
}
