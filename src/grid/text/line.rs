//! What each line of a drawn grid is.

use super::Alphabet;
use super::judge::{digit, has_date, holds_grid};
use super::unwritten::has_places;
use super::words::{candidates, cells, simplify, symbols, without_code, words};

/// Stands for the blank of a grid that leaves its blanks out.
pub(crate) const UNWRITTEN: u8 = b' ';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line {
    /// A row, or near enough to one that passing over it would shift the rows that follow. It
    /// comes with its first blank, if it has any.
    Row(Option<u8>),
    /// An empty row where blanks are written so, and otherwise a rule or a gap: `---------`.
    Blanks(u8),
    /// All the rows in one line, or at least too many cells for one row.
    Whole,
    /// Too few cells for a row: the remains of one, or a number as a title.
    Fragment,
    Rule,
    Title,
    /// Empty, or a comment.
    Gap,
}

impl Line {
    pub fn of(line: &[u8], alphabet: &Alphabet) -> Line {
        let side = alphabet.side();
        if line.len() <= side + 2 && is_bare_row(line.trim_ascii(), alphabet) {
            return Line::Row(line.iter().copied().find(|&it| alphabet.digit(it) == Some(0)));
        }
        let line = simplify(line);
        let line = without_code(&line);
        if side == 9 && lists_candidates(line, 9) {
            return Line::Row(None);
        } else if is_comment(line) {
            return Line::Gap;
        }
        let found = cells(line, side, side);
        if let Some(kind) = without_digits(line, &found, side) {
            return kind;
        }
        let width = found.len();
        let mut foreign: Vec<_> = found.iter().filter(|it| digit(it, alphabet).is_none()).collect();
        let known = width - foreign.len();
        foreign.dedup();
        let blank = found.iter().find(|cell| digit(cell, alphabet) == Some(0));
        let blank = blank.map(|blank| if let [symbol] = **blank { symbol } else { b'0' });
        let is_sparse = blank.is_none() && width < side && has_places(line, side);
        let is_mostly_cells = 2 * known > side && 3 * known >= 2 * width;
        // A row whose blank is not known here has one foreign symbol, and a title has several.
        let has_other_blank = width == side && known > 0 && foreign.len() == 1;
        let separators = line.iter().filter(|byte| b",;\t".contains(byte)).count();
        if is_sparse && foreign.len() <= 2 && known > 0 {
            Line::Row(Some(UNWRITTEN))
        } else if is_mostly_cells && side > 3 && separators + 1 >= side * side {
            Line::Whole
        } else if width > 2 * side && !is_row_of_numbers(line, side) {
            if holds_grid(line, alphabet) { Line::Whole } else { Line::Title }
        } else if width != side && has_date(line) {
            Line::Title
        } else if is_mostly_cells || has_other_blank {
            Line::Row(blank)
        } else if foreign.is_empty() {
            Line::Fragment
        } else {
            Line::Title
        }
    }
}

/// How a row is written. A line with many digits could be a title or a damaged row. It is a title
/// if a whole grid follows it, all of whose rows are written in one other style.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RowStyle {
    words: usize,
    cells: usize,
}

impl RowStyle {
    /// How many such titles may stand above a grid.
    pub const MAX_TITLES: usize = 3;

    pub fn of(line: &[u8], side: usize) -> RowStyle {
        let line = simplify(line);
        let line = without_code(&line);
        let words = words(line).count();
        RowStyle { words, cells: if words == side { side } else { symbols(line).count() } }
    }
}

/// The last is MiniZinc's.
fn is_comment(line: &[u8]) -> bool {
    let starts: [&[u8]; 4] = [b"#", b"\"#", b"```", b"% "];
    starts.iter().any(|start| line.trim_ascii_start().starts_with(start))
}

/// A row of numbers with two figures has more symbols than cells.
fn is_row_of_numbers(line: &[u8], side: usize) -> bool {
    side > 9 && (side / 2 + 1..=side + 2).contains(&words(line).count())
}

/// A shortcut for the commonest row.
fn is_bare_row(line: &[u8], alphabet: &Alphabet) -> bool {
    let is_plain = |&symbol: &u8| symbol == b'.' || symbol.is_ascii_alphanumeric();
    line.len() == alphabet.side() && line.iter().all(is_plain) && alphabet.spells(line)
}

/// What a line is, if it has no digit and is more likely drawn than a row of blanks.
fn without_digits(line: &[u8], cells: &[&[u8]], side: usize) -> Option<Line> {
    if line.iter().any(u8::is_ascii_alphanumeric) {
        return None;
    }
    let is_all = |symbol: u8| cells.iter().all(|cell| cell.iter().all(|&it| it == symbol));
    match cells.first() {
        None if has_places(line, side) => Some(Line::Blanks(UNWRITTEN)),
        None if line.iter().all(|byte| b",;\" \t\r\n".contains(byte)) => Some(Line::Gap),
        None => Some(Line::Rule),
        Some(&&[symbol @ (b'-' | b'+' | b'_' | b'*'), ..]) if is_all(symbol) => {
            Some(if cells.len() == side { Line::Blanks(symbol) } else { Line::Rule })
        }
        Some(_) => symbols(line).any(|symbol| b"-=+~".contains(&symbol[0])).then_some(Line::Rule),
    }
}

/// Whether a text lists the candidates of this many cells, and some cell has several.
fn lists_candidates(text: &[u8], cells: usize) -> bool {
    let sets = || words(text).map(candidates);
    sets().all(|set| set.is_some())
        && sets().count() == cells
        && sets().flatten().any(|set| !set.is_power_of_two())
}
