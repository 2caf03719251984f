//! Lines, padding, and showing users' text safely.

use std::ops::Range;
use std::path::Path;

/// The most bytes that one record may take.
pub(crate) const MAX_RECORD: usize = 1 << 20;

pub(crate) const BOM: &[u8] = "\u{feff}".as_bytes();

/// The length of the first line of `text` with its line break, if the line is complete.
#[inline]
pub(crate) fn line_length(text: &[u8], newline: u8, ended: bool) -> Option<usize> {
    match memchr::memchr(newline, text) {
        Some(end) => Some(end + 1),
        None => (ended && !text.is_empty()).then_some(text.len()),
    }
}

/// Where each complete line of `text` lies, with its line break.
pub(crate) fn lines(text: &[u8], newline: u8, ended: bool) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        at += line_length(&text[at..], newline, ended)?;
        Some(start..at)
    })
}

/// A record's content, and its line break.
pub(crate) fn split_ending(record: &[u8]) -> (&[u8], &[u8]) {
    let content = record.iter().rposition(|byte| !matches!(byte, b'\r' | b'\n'));
    record.split_at(content.map_or(0, |last| last + 1))
}

/// What web pages and joined files leave around text: no-break and zero-width spaces, and a BOM.
const INVISIBLE: [&str; 3] = ["\u{a0}", "\u{200b}", "\u{feff}"];

/// `text` without the white space around it.
#[inline]
pub(crate) fn trim(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    match text {
        [first, .., last] if !(first | last).is_ascii() => trim_invisible(text),
        _ => text,
    }
}

#[cold]
fn trim_invisible(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = INVISIBLE.iter().find_map(|space| {
        text.strip_prefix(space.as_bytes()).or_else(|| text.strip_suffix(space.as_bytes()))
    }) {
        text = rest.trim_ascii();
    }
    text
}

/// Whether a line is empty, or is an empty row of a spreadsheet.
#[inline]
pub(crate) fn is_empty(line: &[u8]) -> bool {
    trim(line).iter().all(|byte| matches!(byte, b',' | b';' | b'"' | b' ' | b'\t'))
}

/// Whether a line is a comment, or the fence of a Markdown code block.
#[inline]
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(trim(line), [b'#', ..] | [b'"', b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
        && !is_spreadsheet_error(line)
}

/// Whether a line starts with the value that a spreadsheet gives a failed formula.
pub(crate) fn is_spreadsheet_error(line: &[u8]) -> bool {
    const ERRORS: [&str; 7] = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#DIV/0!"];
    let line = trim(line);
    ERRORS.iter().any(|it| line.strip_prefix(b"\"").unwrap_or(line).starts_with(it.as_bytes()))
}

/// Whether a line holds no record in any layout.
#[inline]
pub(crate) fn is_filler(line: &[u8]) -> bool {
    is_comment(line) || is_empty(line)
}

pub(crate) fn integer(word: &[u8]) -> Option<u64> {
    str::from_utf8(word).ok().filter(|_| word.iter().all(u8::is_ascii_digit))?.parse().ok()
}

/// Where `part`, which is a slice of `whole`, lies in it.
pub(crate) fn position(whole: &[u8], part: &[u8]) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// A path that is safe to print.
pub(crate) fn printable_path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// Users' text with its control and direction characters escaped, so that it cannot drive a terminal.
pub(crate) fn printable(text: &[u8]) -> String {
    let mut shown = String::new();
    for symbol in String::from_utf8_lossy(text).chars() {
        match symbol {
            '\\' | '\'' | '"' => shown.push(symbol),
            _ => shown.extend(symbol.escape_debug()),
        }
    }
    shown
}

/// The start of the first line that has any text, safe to print in a message.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const SHOWN: usize = 100;
    let line = trim(text).split(|byte| matches!(byte, b'\r' | b'\n')).next().unwrap_or_default();
    let shown = printable(&line[..line.len().min(4 * SHOWN)]);
    match shown.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &shown[..end]),
        None => shown,
    }
}
