//! The fast path: 9x9 puzzles in digits and dots, in lines with no quotes and no padding.
//!
//! It takes only records that the general reader would read in the same way, and leaves the rest to
//! that. Text that decodes holds no separator and no line break, so a bare line needs no search.

use memchr::{memchr, memchr2, memchr3};

use super::layout::csv::Csv;
use super::layout::lines::{Lines, Place, is_separator};
use super::layout::{Entry, Layout};
use crate::engine::{Batch, prefetch};
use crate::grid::text::decimal::decode;
use crate::input::columns::Role;

/// How far ahead the text is fetched. The processor would not do so across the end of a page.
const AHEAD: usize = 2048;

/// How far a text has been read.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub at: usize,
    pub line: u32,
}

/// What may be a puzzle, and the length of its line.
type Found<'a> = Option<(&'a [u8; 81], usize)>;

/// Reads on for as long as the records are plain.
pub(super) fn read(
    (layout, newline): (&Layout, u8),
    text: &[u8],
    from: Cursor,
    entries: &mut Vec<Entry>,
    batch: &mut Batch,
) -> Cursor {
    match layout {
        Layout::Lines(Lines { place: Place::Word(0), has_links: false, .. }) => {
            read_while(text, from, entries, batch, |text| in_line(text, newline))
        }
        Layout::Csv(csv) => csv.column(Role::Puzzle).map_or(from, |column| {
            read_while(text, from, entries, batch, |it| in_row(it, column, csv.delimiter, newline))
        }),
        _ => from,
    }
}

/// 81 symbols in the answer's column of a row that has a puzzle, and no quotes before them.
#[inline(always)]
pub(super) fn answer<'a>(csv: &Csv, mut rest: &'a [u8]) -> Option<&'a [u8; 81]> {
    let puzzle = csv.column(Role::Puzzle)?;
    for column in 0..csv.column(Role::Stored)? {
        // An unquoted puzzle that was read has no delimiter among its first 81 bytes.
        let is_puzzle = column == puzzle && matches!(rest, [b'.'..=b'9', ..]);
        let end = if is_puzzle { 81 } else { memchr2(csv.delimiter, b'"', rest)? };
        rest = rest.get(end..)?.strip_prefix(&[csv.delimiter])?;
    }
    match rest.split_first_chunk()? {
        (symbols, [] | [b'\n'] | [b'\r', b'\n']) => Some(symbols),
        (symbols, [next, ..]) => (*next == csv.delimiter).then_some(symbols),
    }
}

/// Out of line, so that its loop has the registers to itself.
#[inline(never)]
fn read_while<'a>(
    text: &'a [u8],
    Cursor { mut at, mut line }: Cursor,
    entries: &mut Vec<Entry>,
    batch: &mut Batch,
    find: impl Fn(&'a [u8]) -> Found<'a>,
) -> Cursor {
    let (first, before) = (batch.len(), entries.len());
    // Every line that is found is longer than a grid.
    let vacancies = batch.vacancies((text.len() - at) / 82).as_chunks_mut().0;
    for (slot, cells) in (first as u32..).zip(vacancies) {
        if let Some([near, .., far]) = text.get(at + AHEAD..at + AHEAD + 65) {
            prefetch(near);
            prefetch(far);
        }
        let Some((symbols, length)) = find(&text[at..]) else { break };
        if !decode(symbols, cells) {
            break;
        }
        entries.push(Entry { start: at as u32, end: (at + length) as u32, line, slot: Ok(slot) });
        (at, line) = (at + length, line + 1);
    }
    batch.admit(entries.len() - before);
    Cursor { at, line }
}

#[inline(always)]
fn in_line(text: &[u8], newline: u8) -> Found<'_> {
    let (symbols, rest) = text.split_first_chunk()?;
    let tail = match *rest {
        [byte, ..] if byte == newline => 0,
        [b'\r', b'\n', ..] => 1,
        [byte, ..] if is_separator(byte) => memchr(newline, rest)?,
        _ => return None,
    };
    Some((symbols, 81 + tail + 1))
}

#[inline(always)]
fn in_row(text: &[u8], column: usize, delimiter: u8, newline: u8) -> Found<'_> {
    let mut at = 0;
    for _ in 0..column {
        let end = memchr3(delimiter, newline, b'"', &text[at..])?;
        at += (text[at + end] == delimiter).then_some(end + 1)?;
    }
    let (symbols, rest) = text[at..].split_first_chunk()?;
    let tail = match *rest {
        [byte, ..] if byte == delimiter => {
            memchr2(newline, b'"', rest).filter(|&end| rest[end] == newline)?
        }
        [byte, ..] if byte == newline => 0,
        [b'\r', b'\n', ..] => 1,
        _ => return None,
    };
    Some((symbols, at + 81 + tail + 1))
}
