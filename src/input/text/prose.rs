//! Telling a title, a count or a heading from a record that is damaged or missing.

use super::line::{integer, is_spreadsheet_error, trim};
use crate::grid::text::{Alphabet, has_date, holds_grid};

/// What programs write in place of a puzzle. The last are this program's own statuses.
const MISSING: &str = "null none nan na n/a nil undefined error - ? \
    malformed invalid unsolvable multiple gave-up";

pub(super) fn is_missing_value(line: &[u8]) -> bool {
    let word = match trim(line) {
        [b'"', word @ .., b'"'] | [b'<', word @ .., b'>'] | word => word,
    };
    is_spreadsheet_error(word)
        || MISSING.split(' ').any(|it| it.as_bytes().eq_ignore_ascii_case(word))
}

/// Whether a line has a puzzle or stands in for one, and so is no title.
pub(super) fn is_meant_as_record(line: &[u8], alphabet: &Alphabet) -> bool {
    let parts = |separators: &'static [u8]| line.split(move |byte| separators.contains(byte));
    holds_grid(line, alphabet)
        || parts(b" \t,;").any(is_spreadsheet_error)
        || parts(b"\t,;").next().is_some_and(is_missing_value)
}

/// The number of records that a line states, alone or beside the `side` of their grids.
pub(super) fn stated_count(line: &[u8], side: usize) -> Option<u64> {
    let words = trim(line).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let is_side = |number: u64| number == side as u64;
    match words.map(integer).collect::<Option<Vec<_>>>()?[..] {
        [count] => Some(count),
        // Twice the side is a grid's height and width.
        [count, size] | [size, count] if is_side(size) && !is_side(count) => Some(count),
        _ => None,
    }
}

/// Whether a line among puzzles is a heading. Bare words or a date are one only in a file that opens
/// with a title: in any other they are more likely what is left of a record.
pub(super) fn is_heading(line: &[u8], alphabet: &Alphabet, after_title: bool) -> bool {
    let line = trim(line);
    if line.len() > 80 {
        return false;
    }
    let is_set_off = line.ends_with(b":")
        || matches!(line, [b'[', .., b']'])
        || [b"==", b"--", b"**"].iter().any(|mark| line.starts_with(*mark));
    let is_rule = after_title
        && (3..alphabet.side().pow(2) * 3 / 4).contains(&line.len())
        && line.iter().all(|&it| it == b'-');
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let has_text = || line.windows(2).any(|pair| pair.iter().all(is_letter)) || has_date(line);
    line.iter().all(|byte| b"=~[](){};,".contains(byte))
        || is_rule
        || (after_title || is_set_off) && has_text() && !is_meant_as_record(line, alphabet)
}
