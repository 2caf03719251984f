//! Fields between commas, semicolons, tabs or bars.
//!
//! A quote is special only at the start of a field. Fields are found in place, and those that are
//! not read are copied as they are.

mod cell_columns;
mod detect;
mod table;

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2};

pub(in crate::input::text) use self::detect::{by_content, with_known_names, with_rows_in_fields};
pub(in crate::input::text) use self::table::TableSample;
use super::Piece;
use crate::grid::text::{Alphabet, Likeness, judge};
use crate::input::columns::Role;
use crate::input::text::fault::Fault;
use crate::input::text::line::{is_comment, is_empty, line_length, position, split_ending, trim};

const DELIMITERS: [u8; 4] = *b",\t;|";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Csv {
    pub delimiter: u8,
    /// The fields of each role, in the order of `Role`. A grid may have one for each cell.
    pub spans: [Option<Range<usize>>; Role::ALL.len()],
    /// The number of fields in a row.
    pub width: usize,
}

impl Csv {
    /// The next record or filler.
    #[inline]
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        alphabet: &Alphabet,
    ) -> Option<Piece> {
        let first = memchr2(newline, b'"', text);
        let quoted = first.is_some_and(|at| text[at] == b'"');
        let line = match first {
            Some(end) if !quoted => &text[..=end],
            _ => &text[..line_length(text, newline, ended)?],
        };
        if self.is_filler(line, alphabet) {
            Some(Piece::line(line.len(), false))
        } else if quoted {
            let bytes = self.quoted_length(text, newline).or(ended.then_some(text.len()))?;
            Some(Piece::of(&text[..bytes], newline).record())
        } else {
            Some(Piece::line(line.len(), true))
        }
    }

    #[inline]
    fn is_filler(&self, line: &[u8], alphabet: &Alphabet) -> bool {
        if is_comment(line) {
            !self.is_row(line, alphabet)
        } else if self.delimiter == b'|' && line.iter().all(|byte| b"|-+: \r\n".contains(byte)) {
            // Markdown and databases draw a rule under the header.
            self.width != 1 && line.iter().any(|byte| b"-\r\n".contains(byte))
        } else {
            // A table of one column writes a missing value as a pair of quotes.
            is_empty(line) && trim(line) != b"\"\""
        }
    }

    /// Whether a line that starts with `#` is a row all the same, as when rows are numbered `#1`.
    fn is_row(&self, line: &[u8], alphabet: &Alphabet) -> bool {
        let is_puzzle =
            |field: &[u8]| field.is_empty() || judge(field, alphabet) != Likeness::Other;
        self.column(Role::Puzzle) != Some(0) && self.field(line, Role::Puzzle).is_ok_and(is_puzzle)
            || self.width > 1
                && !line.contains(&b' ')
                && fields(line, self.delimiter).count() == self.width
    }

    /// The field of a role that has just one.
    #[inline]
    pub fn column(&self, role: Role) -> Option<usize> {
        self.spans[role as usize].as_ref().filter(|span| span.len() == 1).map(|span| span.start)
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
        let found = match self.column(role) {
            Some(column) => fields(record, self.delimiter).nth(column),
            None => {
                self.spans[role as usize].as_ref().and_then(|it| span(record, self.delimiter, it))
            }
        };
        found.ok_or(Fault::NoField)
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

/// Each field as it stands, with its quotes and padding.
#[inline]
pub(crate) fn raw_fields(record: &[u8], delimiter: u8) -> impl Iterator<Item = &[u8]> {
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
#[cfg(feature = "parquet")]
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

/// Several fields as they stand, with the delimiters between them. It stops where the row does.
pub(crate) fn span<'a>(record: &'a [u8], delimiter: u8, span: &Range<usize>) -> Option<&'a [u8]> {
    let mut fields =
        raw_fields(split_ending(record).0, delimiter).skip(span.start).take(span.len());
    let first = position(record, fields.next()?);
    Some(&record[first.start..fields.last().map_or(first.end, |last| position(record, last).end)])
}

/// The content of a field, with its doubled quotes made single.
#[inline]
pub(crate) fn unescape(field: &[u8]) -> Cow<'_, [u8]> {
    match memchr(b'"', field) {
        Some(at) if field.starts_with(b"[") || at > 0 && !field.contains(&b',') => {
            String::from_utf8_lossy(field).replace("\"\"", "\"").into_bytes().into()
        }
        _ => field.into(),
    }
}

/// The names in a header. Some programs put a `#` before the first.
pub(crate) fn names(header: &[u8], delimiter: u8) -> Vec<String> {
    let name = |field: &[u8]| {
        String::from_utf8_lossy(trim(field.strip_prefix(b"#").unwrap_or(field))).into()
    };
    fields(header, delimiter).map(name).collect()
}

/// The delimiter that makes the most fields of a line.
pub(crate) fn delimiter_of(line: &[u8]) -> u8 {
    DELIMITERS.into_iter().rev().max_by_key(|&it| fields(line, it).count()).unwrap_or(b',')
}
