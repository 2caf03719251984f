//! The evidence on which a file is judged.

use std::collections::HashMap;

use memchr::memchr2;

use super::dialect::Dialect;
use super::layout::{Layout, csv, lines};
use super::line::{self, MAX_RECORD, is_filler, position, trim};
use super::passed_over::PassedOver;
use super::prose::stated_count;
use crate::grid::text::library_line;
use crate::input::columns::{Columns, MAX_COLUMNS, check_width};
use crate::input::hints::{DetectError, Hints};
use crate::input::recognizer::{Recognized, Recognizer};

/// How many lines or records vote, at most.
pub(crate) const SAMPLE: usize = 64;

/// The start of a file.
pub(super) struct TextSample<'a> {
    pub text: &'a [u8],
    /// Whether the file ends with `text`.
    pub ended: bool,
    /// The first lines that are neither empty nor comments.
    pub lines: Vec<&'a [u8]>,
    /// For each of those, the side of the largest grid among its words and fields.
    pub sides: Vec<Option<usize>>,
    pub newline: u8,
    /// Whether waiting would bring no more lines to look at.
    pub complete: bool,
    pub recognizer: Recognizer<'a>,
}

#[derive(Debug)]
pub(crate) struct Detected {
    pub dialect: Dialect,
    /// The bytes of title, count and header before the first record.
    pub start: usize,
    /// The number of records, if the file states it.
    pub count: Option<u64>,
    /// The lines before the first record that are no header, from 1.
    pub passed_over: PassedOver,
}

impl Detected {
    pub(super) fn new(dialect: Dialect) -> Detected {
        Detected { dialect, start: 0, count: None, passed_over: PassedOver::default() }
    }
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

/// A file of one layout, or `None` for a file of another.
pub(super) type Finding = Result<Option<Detected>, Undecided>;

impl<'a> TextSample<'a> {
    pub fn new(text: &'a [u8], ended: bool, hints: &'a Hints) -> Result<TextSample<'a>, Undecided> {
        let is_long = text.len() > MAX_RECORD;
        let (text, ended) = (&text[..text.len().min(MAX_RECORD + 1)], ended && !is_long);
        let newline = match memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            Some([b'\r']) if !ended && !is_long => return Err(Undecided::Wait),
            Some([b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] | [b'\n', ..]) | None => b'\n',
            Some(_) => b'\r',
        };
        let lines = line::lines(text, newline, ended).map(|line| &text[line]);
        let lines: Vec<_> = lines.filter(|line| !is_filler(line)).take(SAMPLE).collect();
        let complete = ended || is_long || lines.len() == SAMPLE;
        let recognizer = Recognizer::new(hints)?;
        let mut sample =
            TextSample { text, ended, lines, sides: vec![], newline, complete, recognizer };
        sample.sides =
            sample.lines.iter().map(|it| sample.grid_in(it).map(|grid| grid.side)).collect();
        Ok(sample)
    }

    /// Whether the sample has all the text that it can ever have.
    pub fn is_all(&self) -> bool {
        self.ended || self.text.len() > MAX_RECORD
    }

    /// The largest grid among the words and the fields of a line.
    pub fn grid_in(&self, line: &[u8]) -> Option<Recognized> {
        let (line, grid) = (trim(line), |text| self.recognizer.grid(text));
        let fields = csv::fields(line, csv::delimiter_of(line)).filter(|it| it.len() < line.len());
        let whole = library_line(line).map(|_| line);
        let in_links = line.iter().any(|byte| b"/=)".contains(byte));
        let parts = in_links.then(|| lines::words(line, true)).into_iter().flatten();
        let spaced = fields.filter(|field| lines::words(field, false).nth(1).is_some());
        let texts = lines::words(line, false).chain(parts).chain(spaced).chain(whole);
        texts.take(1000).filter_map(grid).max_by_key(|grid| grid.side)
    }

    /// The text from its first character that is no space and in no comment.
    pub fn content(&self) -> &'a [u8] {
        let lines = line::lines(self.text, self.newline, self.ended);
        let fillers = lines.take_while(|line| is_filler(&self.text[line.clone()]));
        self.text[fillers.last().map_or(0, |line| line.end)..].trim_ascii_start()
    }

    /// Where a part of the text ends.
    pub fn end_of(&self, part: &[u8]) -> usize {
        position(self.text, part).end
    }

    /// More text may yet settle what causes `error`.
    pub fn wait_or(&self, error: DetectError) -> Undecided {
        if self.complete { error.into() } else { Undecided::Wait }
    }

    /// What was found, given the last line before the records and the text of some puzzles.
    pub fn conclude<'p>(
        &self,
        (layout, columns): (Layout, Option<Columns>),
        preamble: Option<&[u8]>,
        puzzles: impl IntoIterator<Item = &'p [u8]>,
        side: usize,
    ) -> Result<Detected, Undecided> {
        let notation = self.recognizer.notation(puzzles, side).map_err(|it| self.wait_or(it))?;
        Ok(self.after(preamble, Dialect::new(layout, columns, notation)))
    }

    /// A file in this `dialect`, whose records follow the line `preamble`.
    pub fn after(&self, preamble: Option<&[u8]>, dialect: Dialect) -> Detected {
        Detected {
            start: preamble.map_or(0, |line| self.end_of(line)),
            count: preamble.and_then(|line| stated_count(line, dialect.shape.side())),
            ..Detected::new(Dialect { newline: self.newline, ..dialect })
        }
    }
}

/// The text of each field in a row.
type Row = Vec<Vec<u8>>;

/// The names and the rows of the table that has a column for each name in `records`.
pub(super) fn as_table(
    records: impl Iterator<Item = Vec<(String, Vec<u8>)>>,
) -> Result<(Vec<String>, Vec<Row>), DetectError> {
    let (mut names, mut rows) = (Vec::new(), Vec::new());
    let mut columns = HashMap::new();
    for record in records {
        check_width(record.len())?;
        let mut row = Vec::new();
        for (name, value) in record {
            let column = *columns.entry(name.to_ascii_lowercase()).or_insert(names.len());
            // Records that each bring new names do not make the table ever wider.
            if column < MAX_COLUMNS {
                names.extend((column == names.len()).then_some(name));
                row.resize(row.len().max(column + 1), Vec::new());
                row[column] = value;
            }
        }
        rows.push(row);
    }
    Ok((names, rows))
}
