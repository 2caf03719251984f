//! A row a line, bare or with spaces, bars, rules, frames and labels.

mod detect;
mod scan;

pub(in crate::input::text) use self::detect::find;
use self::scan::Scan;
use super::Piece;
use crate::grid::text::{Alphabet, Line, UNWRITTEN};
use crate::input::text::line::{self, trim};
use crate::input::text::prose::is_missing_value;

/// The sections of a saved game that hold the player's progress, and no further puzzle.
const PROGRESS: [&str; 4] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blocks {
    /// The blanks that the file uses. A line of nothing but these is an empty row, and no rule.
    blanks: Vec<u8>,
    /// The empty rows of a spreadsheet that follow each grid, and look like rows of it.
    spacers: usize,
    /// Whether gaps or titles stand between the grids, so that a row too many spoils one only.
    are_apart: bool,
}

impl Blocks {
    /// What a line is in this file. It is never `Line::Blanks`.
    fn classify(&self, line: &[u8], alphabet: &Alphabet) -> Line {
        match Line::of(line, alphabet) {
            Line::Blanks(blank) if self.blanks.contains(&blank) => Line::Row(Some(blank)),
            Line::Blanks(UNWRITTEN) if line::is_empty(line) => Line::Gap,
            Line::Blanks(_) => Line::Rule,
            Line::Title | Line::Gap if is_missing_value(line) => Line::Whole,
            kind => kind,
        }
    }

    /// A record is the rows of a grid, with the titles and the frame that touch them.
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        alphabet: &Alphabet,
    ) -> Option<Piece> {
        let mut scan = Scan::new(self, text, newline, ended, alphabet);
        let first = scan.heading();
        let (end, is_grid) = match scan.kind(first) {
            None => (first, false),
            Some(Line::Gap) => (first + 1, false),
            Some(Line::Whole) => (first + 1, true),
            Some(_) => (scan.end_of_grid(first), true),
        };
        if end == 0 || scan.needs_more_text() {
            return None;
        }
        let titles = text[..scan.start_of(first)].split(|&byte| byte == newline).map(trim);
        let is_progress =
            |title: &[u8]| PROGRESS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(title));
        let section = titles.rev().find(|title| title.starts_with(b"["));
        let record = (is_grid && !section.is_some_and(is_progress)).then_some(first as u32);
        Some(Piece { bytes: scan.start_of(end), lines: end as u32, record, is_syntax: false })
    }

    /// A record without its titles, and without any spacers.
    pub fn grid<'a>(&self, record: &'a [u8], newline: u8, alphabet: &Alphabet) -> &'a [u8] {
        let mut scan = Scan::new(self, record, newline, true, alphabet);
        let first = scan.heading();
        let mut end = record.len();
        if self.spacers > 0 {
            let after = scan.run(first, alphabet.side()).end;
            let after = scan.start_of(after);
            if record[after..].split(|&it| it == newline).all(line::is_empty) {
                end = after;
            }
        }
        line::split_ending(&record[scan.start_of(first)..end]).0
    }
}
