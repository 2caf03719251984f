//! Whether a text is a grid, a damaged grid or something else. Every reader asks here.

use super::words::{cells, is_scientific, number, simplify, symbols, words};
use super::{Alphabet, Marked, read};
use crate::grid::Shape;

/// What a text is. The later a kind, the more surely it is meant as a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Other,
    /// A grid with no blanks.
    Full,
    Damaged,
    /// A grid with blanks or pencil marks.
    Puzzle,
}

/// What a field, a word or a value is, where grids are written in `alphabet`.
#[inline]
pub(crate) fn judge(text: &[u8], alphabet: &Alphabet) -> Likeness {
    if !is_short(text, alphabet) {
        judge_long(text, alphabet)
    } else if is_scientific(text) {
        Likeness::Damaged
    } else {
        Likeness::Other
    }
}

#[inline]
fn is_short(text: &[u8], alphabet: &Alphabet) -> bool {
    4 * text.len() < 3 * alphabet.side().pow(2)
}

fn judge_long(text: &[u8], alphabet: &Alphabet) -> Likeness {
    let cells = &mut [0; Shape::MAX_SIDE.pow(2)][..alphabet.side().pow(2)];
    if read(text, alphabet, cells).is_ok() {
        if cells.contains(&0) { Likeness::Puzzle } else { Likeness::Full }
    } else if alphabet.is_decimal() && matches!(Marked::read(text, alphabet), Some(Ok(_))) {
        Likeness::Puzzle
    } else if is_near_grid(text, alphabet) {
        Likeness::Damaged
    } else {
        Likeness::Other
    }
}

/// About as many cells as a grid, of which few kinds are foreign, or else the number that a
/// spreadsheet made of one.
fn is_near_grid(text: &[u8], alphabet: &Alphabet) -> bool {
    if is_scientific(text) {
        return true;
    } else if is_short(text, alphabet) {
        return false;
    }
    let (side, text) = (alphabet.side(), simplify(text));
    let cells = cells(&text, side * side, side);
    let mut foreign: Vec<_> = cells.iter().filter(|it| digit(it, alphabet).is_none()).collect();
    foreign.sort_unstable();
    foreign.dedup();
    // A small grid is no longer than an ordinary number or name, and so gets less slack.
    let slack = side * side / if side > 5 { 4 } else { 8 };
    cells.len().abs_diff(side * side) <= slack && foreign.len() <= 2
}

/// The digit that a cell's text stands for, or 0 for a blank.
pub(super) fn digit(cell: &[u8], alphabet: &Alphabet) -> Option<u8> {
    match *cell {
        [symbol] => alphabet.digit(symbol).or(number(cell, alphabet.side())),
        _ => number(cell, alphabet.side()),
    }
}

/// Whether a line has a grid in it, sound or damaged, or what is left of one. Such a line is never
/// a title, since to pass it over would shift the records that follow.
pub(crate) fn holds_grid(line: &[u8], alphabet: &Alphabet) -> bool {
    let line = simplify(line);
    let line = line.trim_ascii();
    let is_grid = |word: &[u8]| {
        word.len() == alphabet.side().pow(2) && word.len() > 12 || is_near_grid(word, alphabet)
    };
    let in_links = words(line).flat_map(|word| word.split(|byte| b"#=&".contains(byte)));
    // A number with a decimal comma is two words.
    let numbers = line.split(|byte| b" \t;\"".contains(byte)).filter(|it| is_scientific(it));
    is_near_grid(line, alphabet)
        || in_links.chain(numbers).any(is_grid)
        || is_fragment(line, alphabet)
}

/// Whether a line is too short for a damaged grid, but mostly cells all the same.
fn is_fragment(line: &[u8], alphabet: &Alphabet) -> bool {
    let is_prose = |word: &&[u8]| {
        (2..=20).contains(&word.len())
            && word.iter().all(u8::is_ascii_alphabetic)
            && word.iter().any(|&letter| alphabet.digit(letter) != Some(0))
    };
    let is_cell = |symbol: &&u8| symbol.is_ascii_digit() || alphabet.digit(**symbol).is_some();
    let parts = parts(line).filter(|part| !is_date(part));
    let cells = parts.flat_map(words).filter(|word| !is_prose(word)).flatten();
    let cells = cells.filter(is_cell).count();
    if cells == line.len() {
        let is_count = line.iter().all(u8::is_ascii_digit) && !line.starts_with(b"0");
        return cells > if is_count { 12 } else { 3 };
    }
    // As in `------ Hard ------`.
    let is_decorated = line.iter().filter(|it| it.is_ascii_alphabetic()).count() > 2
        && !line.iter().any(u8::is_ascii_digit);
    let side = alphabet.side();
    let share = if side >= 9 && cells >= side * side { 1 } else { 2 };
    cells > 12.min(2 * side) && 3 * cells >= share * symbols(line).count() && !is_decorated
}

fn parts(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| b" \t\r\n,;".contains(byte))
}

/// Whether a line has a date in it, whose digits and dots are no cells.
pub(crate) fn has_date(line: &[u8]) -> bool {
    parts(line).any(is_date)
}

/// As `2020-03-01`, `1.3.2020:` or `[03/01/20]`, perhaps with a time after a `T`.
fn is_date(word: &[u8]) -> bool {
    let is_around = |byte: &u8| b"[]()\"':".contains(byte);
    let word = &word[word.iter().take_while(|it| is_around(it)).count()..];
    let word = word.split(|byte| *byte == b'T' || is_around(byte)).next().unwrap_or_default();
    let Some(separator) = word.iter().find(|byte| b"-./".contains(byte)) else { return false };
    let numbers: Vec<_> = word.split(|byte| byte == separator).take(4).collect();
    let is_day =
        |it: &[u8]| matches!(it, [b'1'..=b'9'] | [b'0', b'1'..=b'9'] | [b'1'..=b'3', b'0'..=b'9']);
    let is_year = |it: &[u8]| matches!(it, [b'1', b'9', _, _] | [b'2', b'0', _, _]);
    numbers.iter().all(|number| number.iter().all(u8::is_ascii_digit))
        && match numbers[..] {
            [a, b, c] if is_year(a) => is_day(b) && is_day(c),
            [a, b, c] => is_day(a) && is_day(b) && (is_year(c) || c.len() == 2),
            _ => false,
        }
}
