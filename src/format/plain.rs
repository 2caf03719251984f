//! The fast path: 9x9 puzzles in digits and dots, in lines with no quotes and no padding.
//!
//! It takes only records that the general reader would read in the same way, and leaves the rest to
//! that. Text that decodes holds no separator and no line break, so a bare line needs no search.

use memchr::{memchr, memchr2, memchr3};

use super::layout::Layout;
use super::layout::csv::Csv;
use super::layout::lines::{Lines, Place, is_separator};
use super::{Dialect, Entry};
use crate::engine::Batch;

/// Reads a grid, and says whether every symbol was a digit or a dot.
///
/// Loops over blocks of 16, with no branch and no remainder, become vector code on any processor.
/// The last block overlaps the one before it.
#[inline(always)]
pub(super) fn decode(text: &[u8; 81], cells: &mut [u8; 81]) -> bool {
    let mut highest = [0; 16];
    for start in [0, 16, 32, 48, 64, 65] {
        let block = decode_block(text[start..].as_chunks().0[0], &mut highest);
        cells[start..][..16].copy_from_slice(&block);
    }
    highest.iter().fold(true, |all, &digit| all & (digit <= 9))
}

#[inline(always)]
fn decode_block(mut block: [u8; 16], highest: &mut [u8; 16]) -> [u8; 16] {
    for i in 0..16 {
        block[i] = if block[i] == b'.' { 0 } else { block[i].wrapping_sub(b'0') };
        highest[i] = block[i].max(highest[i]);
    }
    block
}

/// Appends a grid, with dots for blanks.
#[inline(always)]
pub(super) fn encode(cells: &[u8; 81], out: &mut Vec<u8>) {
    let mut symbols = [0; 81];
    for i in 0..81 {
        symbols[i] = if cells[i] == 0 { b'.' } else { b'0' + cells[i] };
    }
    out.extend_from_slice(&symbols);
}

/// How far a text has been read.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub at: usize,
    pub line: u32,
}

/// What may be a puzzle, and the length of its line.
type Found<'a> = Option<(&'a [u8; 81], usize)>;

impl Dialect {
    /// Reads on for as long as the records are plain.
    pub(super) fn read_plain(
        &self,
        text: &[u8],
        from: Cursor,
        entries: &mut Vec<Entry>,
        batch: &mut Batch,
    ) -> Cursor {
        let newline = self.newline;
        match &self.layout {
            _ if self.marks || !self.alphabet.is_decimal() => from,
            Layout::Lines(Lines { place: Place::Word(0), .. }) => {
                read_while(text, from, entries, batch, |text| in_line(text, newline))
            }
            Layout::Csv(csv) => {
                read_while(text, from, entries, batch, |text| in_row(text, csv, newline))
            }
            _ => from,
        }
    }
}

#[inline(always)]
fn read_while<'a>(
    text: &'a [u8],
    Cursor { mut at, mut line }: Cursor,
    entries: &mut Vec<Entry>,
    batch: &mut Batch,
    find: impl Fn(&'a [u8]) -> Found<'a>,
) -> Cursor {
    let (first, before) = (batch.len(), entries.len());
    // Every line that is found is longer than a grid.
    for (slot, cells) in
        (first as u32..).zip(batch.vacancies((text.len() - at) / 82).as_chunks_mut().0)
    {
        let Some((_, length)) = find(&text[at..]).filter(|(symbols, _)| decode(symbols, cells))
        else {
            break;
        };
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
fn in_row<'a>(text: &'a [u8], csv: &Csv, newline: u8) -> Found<'a> {
    let mut at = 0;
    for _ in 0..csv.puzzle {
        let end = memchr3(csv.delimiter, newline, b'"', &text[at..])?;
        at += (text[at + end] == csv.delimiter).then_some(end + 1)?;
    }
    let (symbols, rest) = text[at..].split_first_chunk()?;
    let tail = match *rest {
        [byte, ..] if byte == csv.delimiter => {
            memchr2(newline, b'"', rest).filter(|&end| rest[end] == newline)?
        }
        [byte, ..] if byte == newline => 0,
        [b'\r', b'\n', ..] => 1,
        _ => return None,
    };
    Some((symbols, at + 81 + tail + 1))
}
