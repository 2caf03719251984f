//! Fields between commas, semicolons or tabs.
//!
//! A quote is special only at the start of a field. Fields are found in place, never unescaped: no
//! grid holds a quote, and the other fields are copied as they are.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2};

use super::Piece;
use crate::input::text::Fault;
use crate::input::text::field::Role;
use crate::input::text::line::{is_comment, is_empty, line_length, trim};

pub(crate) const DELIMITERS: [u8; 3] = *b",\t;";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Csv {
    pub delimiter: u8,
    pub puzzle: usize,
    pub stored: Option<usize>,
}

impl Csv {
    /// The next record or filler. `length` is that of a puzzle.
    #[inline]
    pub fn piece(&self, text: &[u8], newline: u8, ended: bool, length: usize) -> Option<Piece> {
        let first = memchr2(newline, b'"', text);
        let quoted = first.is_some_and(|at| text[at] == b'"');
        let line = match first {
            Some(end) if !quoted => &text[..=end],
            _ => &text[..line_length(text, newline, ended)?],
        };
        if self.is_filler(line, length) {
            Some(Piece::line(line.len(), false))
        } else if quoted {
            let bytes = self.quoted_length(text, newline).or(ended.then_some(text.len()))?;
            let lines = memchr_iter(newline, &text[..bytes]).count() as u32;
            Some(Piece { bytes, lines, record: Some(0) })
        } else {
            Some(Piece::line(line.len(), true))
        }
    }

    #[inline]
    fn is_filler(&self, line: &[u8], length: usize) -> bool {
        if is_comment(line) {
            // A first column of `#1`, `#2` and so on makes no comments.
            let is_prose = |field: &[u8]| (1..length / 2).contains(&field.len());
            self.puzzle == 0 || self.field(line, Role::Puzzle).map_or(true, is_prose)
        } else {
            // A table of one column writes a missing value as a pair of quotes.
            is_empty(line) && trim(line) != b"\"\""
        }
    }

    /// The length of the first record, up to a line break outside quotes.
    fn quoted_length(&self, text: &[u8], newline: u8) -> Option<usize> {
        let mut at = 0;
        loop {
            at += quoted_prefix(&text[at..])?;
            at += memchr2(self.delimiter, newline, &text[at..])? + 1;
            if text[at - 1] == newline {
                return Some(at);
            }
        }
    }

    #[inline]
    pub fn field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let column = if role == Role::Puzzle { Some(self.puzzle) } else { self.stored };
        column.and_then(|column| fields(record, self.delimiter).nth(column)).ok_or(Fault::NoField)
    }

    /// Whether a record ends inside quotes, and so has swallowed the rest of its file.
    pub fn is_open(&self, record: &[u8]) -> bool {
        memchr(b'"', record).is_some()
            && raw_fields(record, self.delimiter).any(|field| quoted_prefix(field).is_none())
    }
}

/// The length of the quoted part at the start of a field: 0 if there is none, and `None` if it is
/// never closed.
#[inline]
fn quoted_prefix(field: &[u8]) -> Option<usize> {
    let padding = field.iter().take_while(|&&byte| byte == b' ').count();
    let mut at = padding;
    // A doubled quote closes the part and opens it again.
    while field.get(at) == Some(&b'"') {
        at += memchr(b'"', &field[at + 1..])? + 2;
    }
    Some(if at == padding { 0 } else { at })
}

#[inline]
fn raw_fields(record: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(record);
    std::iter::from_fn(move || {
        let text = rest?;
        let quoted = quoted_prefix(text).unwrap_or(text.len());
        let end = memchr(delimiter, &text[quoted..]).map(|end| quoted + end);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The content of each field.
#[inline]
pub(crate) fn fields(record: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
    raw_fields(record, delimiter).map(unwrap)
}

/// The value of each field as any reader of CSV would give it: only its quoting is taken off.
pub(crate) fn values(record: &[u8], delimiter: u8) -> impl Iterator<Item = Cow<'_, [u8]>> {
    raw_fields(record, delimiter).map(|field| match trim(field) {
        [b'"', inner @ .., b'"'] => {
            let mut is_second = false;
            let is_kept = |&byte: &u8| {
                is_second = byte == b'"' && !is_second;
                byte != b'"' || is_second
            };
            inner.iter().copied().filter(is_kept).collect()
        }
        _ => Cow::from(field),
    })
}

/// Strips padding, quotes, and the `'` or `="` with which people keep a spreadsheet from reading
/// digits as a number.
#[inline]
fn unwrap(mut field: &[u8]) -> &[u8] {
    loop {
        field = match trim(field) {
            [b'"', inner @ .., b'"'] | [b'=', b'"', inner @ .., b'"'] => inner,
            [b'\'', inner @ .., b'\''] | [b'\'', inner @ ..] => inner,
            bare => return bare,
        };
    }
}
