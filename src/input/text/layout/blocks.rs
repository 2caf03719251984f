//! A row a line, bare or with spaces, bars, rules, frames and labels.

use super::Piece;
use crate::grid::text::{Alphabet, Line, UNWRITTEN};
use crate::input::text::line::{self, trim};
use crate::input::text::prose::is_missing_value;

/// The sections of a saved game that hold the player's progress, and no further puzzle.
const PROGRESS: [&str; 4] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blocks {
    /// The blanks that the file uses. A line of nothing but these is an empty row, and no rule.
    pub blanks: Vec<u8>,
    /// The empty rows of a spreadsheet that follow each grid, and look like rows of it.
    pub spacers: usize,
    /// Whether gaps or titles stand between the grids, so that a row too many spoils one only.
    pub are_apart: bool,
}

/// The lines of a text that have been looked at.
#[derive(Clone, Copy, Default)]
struct Seen {
    bytes: usize,
    lines: u32,
}

impl Blocks {
    /// What a line is in this file. It is never `Line::Blanks`.
    pub fn classify(&self, line: &[u8], alphabet: &Alphabet) -> Line {
        match Line::of(line, alphabet) {
            Line::Blanks(blank) if self.blanks.contains(&blank) => Line::Row(Some(blank)),
            Line::Blanks(UNWRITTEN) if line::is_empty(line) => Line::Gap,
            Line::Blanks(_) => Line::Rule,
            Line::Title | Line::Gap if is_missing_value(line) => Line::Whole,
            kind => kind,
        }
    }

    /// A record is the rows of a grid, with the title and the frame that touch them.
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        alphabet: &Alphabet,
    ) -> Option<Piece> {
        let mut lines = (1..).zip(line::lines(text, newline, ended)).map(|(lines, line)| {
            (Seen { bytes: line.end, lines }, self.classify(&text[line], alphabet))
        });
        let piece =
            |Seen { bytes, lines }, record| Some(Piece { bytes, lines, record, is_syntax: false });
        let (mut heading, mut is_framed) = (Seen::default(), false);
        let end = loop {
            match lines.next() {
                None => return piece(heading, None).filter(|_| ended && heading.bytes > 0),
                Some((seen, Line::Gap)) => return piece(seen, None),
                Some((seen, Line::Whole)) => break seen,
                Some((seen, Line::Row(_))) => {
                    break self.end_of_grid(seen, lines, alphabet.side(), is_framed, ended)?;
                }
                Some((seen, kind)) => {
                    (heading, is_framed) = (seen, is_framed || kind == Line::Rule)
                }
            }
        };
        let titles = text[..heading.bytes].split(|&byte| byte == newline).map(trim);
        let is_progress =
            |title: &[u8]| PROGRESS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(title));
        let section = titles.rev().find(|title| title.starts_with(b"["));
        piece(end, (!section.is_some_and(is_progress)).then_some(heading.lines))
    }

    /// Where the grid ends whose `first` row was just seen.
    ///
    /// Rows come in runs between gaps and titles. A grid is its first run, and those that follow
    /// for as long as they bring it nearer to its height. So a lost or an extra row spoils one grid.
    fn end_of_grid(
        &self,
        first: Seen,
        mut lines: impl Iterator<Item = (Seen, Line)>,
        side: usize,
        is_framed: bool,
        ended: bool,
    ) -> Option<Seen> {
        let height = side + self.spacers;
        // The end of the last row, and of the row that made the height.
        let (mut end, mut full, mut rows) = (first, first, 1);
        // The end and the number of the rows before the current run.
        let mut before_run = None;
        // In a break, its titles so far. Each may be a row that was garbled.
        let (mut titles, mut is_garbled, mut needs_rule) = (None, false, is_framed);
        let looks_on = |before_run: Option<_>| self.are_apart || before_run.is_some();
        while rows < height
            || rows < 2 * height && looks_on(before_run)
            || rows == height && needs_rule
        {
            let Some((seen, kind)) = lines.next() else {
                ended.then_some(())?;
                break;
            };
            match kind {
                Line::Rule if !std::mem::take(&mut needs_rule) => continue,
                Line::Rule => {}
                Line::Row(_) | Line::Fragment
                    if kind != Line::Fragment || rows < height && titles.is_none() =>
                {
                    if let Some(titles) = titles.take() {
                        (before_run, is_garbled) = (Some((end, rows)), is_garbled || titles > 0);
                        rows += titles;
                    }
                    (rows, needs_rule) = (rows + 1, is_framed);
                }
                _ if rows >= height || kind == Line::Whole => break,
                _ => {
                    *titles.get_or_insert(0) += usize::from(kind != Line::Gap);
                    needs_rule = false;
                    continue;
                }
            }
            end = seen;
            full = if rows == height { end } else { full };
        }
        Some(match before_run {
            Some((before, taken)) if rows > height => {
                let is_nearer = rows - height < height - taken && rows - taken < height;
                if is_nearer && !is_garbled { end } else { before }
            }
            None if rows >= 2 * height || rows > height && !self.are_apart => full,
            _ => end,
        })
    }

    /// A record without its title, and without any spacers.
    pub fn grid<'a>(&self, record: &'a [u8], newline: u8, alphabet: &Alphabet) -> &'a [u8] {
        let is_row =
            |line: &[u8]| matches!(self.classify(line, alphabet), Line::Row(_) | Line::Whole);
        let mut rows = line::lines(record, newline, true).filter(|it| is_row(&record[it.clone()]));
        let start = rows.next().map_or(0, |row| row.start);
        let spacer = (self.spacers > 0).then(|| rows.nth(alphabet.side() - 1)).flatten();
        let spacer =
            spacer.filter(|row| record[row.start..].split(|&it| it == newline).all(line::is_empty));
        line::split_ending(&record[start..spacer.map_or(record.len(), |row| row.start)]).0
    }
}
