//! Telling a title or a heading from a record that is damaged or missing.

use super::line::{integer, is_spreadsheet_error, trim};
use crate::grid::text::is_scientific;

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

/// The number of digits and blanks in some text.
pub(super) fn cells_in(text: &[u8]) -> usize {
    text.iter().filter(|symbol| symbol.is_ascii_digit() || b".-_*?+xX".contains(symbol)).count()
}

/// Whether a line is meant to hold a puzzle of this length, and so is no title.
pub(super) fn is_meant_as_record(line: &[u8], length: usize) -> bool {
    let line = trim(line);
    let (cells, letters) =
        (cells_in(line), line.iter().filter(|it| it.is_ascii_alphabetic()).count());
    let is_near = |word: &[u8]| word.len() > 12 && word.len().abs_diff(length) <= length / 8;
    let is_count =
        integer(line).is_some() && line.len() <= 12 && (line[0] != b'0' || line.len() == 1);
    let is_decorated = letters > 2 && !line.iter().any(u8::is_ascii_digit);
    let parts = |separators: &'static [u8]| line.split(move |byte| separators.contains(byte));
    cells > 12 && 2 * cells > line.len() && !is_decorated
        || cells == line.len() && cells > 3 && !is_count
        || parts(b" \t,;:|#\"'").any(|word| is_near(word) || is_scientific(word))
        || parts(b" \t,;").any(is_spreadsheet_error)
        || parts(b" \t;\"").any(is_scientific)
        || parts(b"\t,;").next().is_some_and(is_missing_value)
}

/// Whether a line among puzzles is a heading. Bare words are one only in a file that opens with a
/// title: in any other they are more likely what is left of a record.
pub(super) fn is_heading(line: &[u8], length: usize, after_title: bool) -> bool {
    let line = trim(line);
    if line.len() > 80 {
        return false;
    }
    let has_word =
        line.windows(2).any(|pair| pair.iter().all(|it| it.is_ascii_alphabetic() || *it >= 0x80));
    let is_set_off = line.ends_with(b":")
        || matches!(line, [b'[', .., b']'])
        || [b"==", b"--", b"**"].iter().any(|mark| line.starts_with(*mark));
    let is_rule = after_title
        && (3..length * 3 / 4).contains(&line.len())
        && line.iter().all(|&it| it == b'-');
    line.iter().all(|byte| b"=~[](){};,".contains(byte))
        || is_rule
        || has_word && (after_title || is_set_off) && !is_meant_as_record(line, length)
}
