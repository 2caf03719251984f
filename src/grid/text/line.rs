//! What each line of a drawn grid is.

use super::Alphabet;
use super::unwritten::has_places;
use super::words::{candidates, cells, number, simplify, symbols, without_code, words};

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
        if matches!(line.trim_ascii_start(), [b'#', ..] | [b'"', b'#', ..] | [b'`', b'`', b'`', ..])
        {
            return Line::Gap;
        }
        if side != 10 && is_date(line.trim_ascii()) {
            return Line::Title;
        }
        let found = cells(line, side, side);
        if let Some(kind) = without_digits(line, &found, side) {
            return kind;
        }
        let digit = |cell: &[u8]| match *cell {
            [symbol] => alphabet.digit(symbol).or(number(cell, side)),
            _ => number(cell, side),
        };
        let mut foreign: Vec<_> = found.iter().filter(|cell| digit(cell).is_none()).collect();
        let (width, known) = (found.len(), found.len() - foreign.len());
        foreign.dedup();
        let blank = found.iter().find(|cell| digit(cell) == Some(0));
        let blank = blank.map(|blank| if let [symbol] = **blank { symbol } else { b'0' });
        let is_sparse = blank.is_none() && width < side && has_places(line, side);
        match side {
            9 if lists_candidates(line, 9) => Line::Row(None),
            _ if is_sparse && foreign.len() <= 2 && known > 0 => Line::Row(Some(UNWRITTEN)),
            _ if 2 * known > side && 3 * known >= 2 * width => {
                let separators = line.iter().filter(|byte| b",;\t".contains(byte)).count();
                let is_long = width > 2 * side || separators + 1 >= side * side && side > 3;
                let is_numbers =
                    || words(line).count() <= side + 2 && words(line).count() > side / 2;
                if is_long && !(side > 9 && is_numbers()) { Line::Whole } else { Line::Row(blank) }
            }
            _ if side >= 9 && known >= side * side && 3 * known >= width => Line::Whole,
            // A row whose blank is not known here has one foreign symbol, and a title has several.
            _ if width == side && known > 0 && foreign.len() == 1 => Line::Row(blank),
            _ if foreign.is_empty() => Line::Fragment,
            _ => Line::Title,
        }
    }
}

/// A shortcut for the commonest row.
fn is_bare_row(line: &[u8], alphabet: &Alphabet) -> bool {
    let is_plain = |&symbol: &u8| symbol == b'.' || symbol.is_ascii_alphanumeric();
    line.len() == alphabet.side() && line.iter().all(is_plain) && alphabet.spells(line)
}

/// A date has about as many digits and blanks as a row.
fn is_date(line: &[u8]) -> bool {
    let is_like = |form: &[u8; 10]| {
        let fits = |(&it, &wanted): (&u8, &u8)| {
            if wanted == b'9' { it.is_ascii_digit() } else { b"-/.".contains(&it) }
        };
        line.len() == form.len() && line.iter().zip(form).all(fits)
    };
    is_like(b"9999-99-99") || is_like(b"99-99-9999")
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
pub(super) fn lists_candidates(text: &[u8], cells: usize) -> bool {
    let sets = || words(text).map(candidates);
    sets().all(|set| set.is_some())
        && sets().count() == cells
        && sets().flatten().any(|set| !set.is_power_of_two())
}
