//! The fast path: 9x9 puzzles in digits and dots, in lines with no quotes and no padding.
//!
//! It takes only records that the general reader would read in the same way, and leaves the rest to
//! that. Text that decodes holds no separator and no line break, so a bare line needs no search.

use memchr::{memchr, memchr2, memchr3};
use wide::u8x16;

use super::layout::Layout;
use super::layout::csv::Csv;
use super::layout::lines::{Lines, Place, is_separator};
use super::{Dialect, Entry};
use crate::engine::Batch;

/// Reads a grid, and says whether every symbol was a digit or a dot.
#[inline(always)]
pub(super) fn decode(text: &[u8; 81], cells: &mut [u8; 81]) -> bool {
    let mut highest = u8x16::splat(0);
    convert(text, cells, |symbols| {
        let digits = (symbols - u8x16::splat(b'0')) & !symbols.simd_eq(u8x16::splat(b'.'));
        highest = highest.max(digits);
        digits
    });
    highest.min(u8x16::splat(9)) == highest
}

/// Appends a grid, with dots for blanks.
#[inline(always)]
pub(super) fn encode(cells: &[u8; 81], out: &mut Vec<u8>) {
    out.extend_from_slice(&[0; 81]);
    let text = out.last_chunk_mut().expect("it was just extended");
    convert(cells, text, |digits| {
        let is_blank = digits.simd_eq(u8x16::splat(0));
        digits + u8x16::splat(b'0') - (is_blank & u8x16::splat(b'0' - b'.'))
    });
}

/// Maps a grid 16 cells at a time. The last block overlaps the one before it.
#[inline(always)]
fn convert(from: &[u8; 81], to: &mut [u8; 81], mut map: impl FnMut(u8x16) -> u8x16) {
    for block in 0..6 {
        let start = 65.min(16 * block);
        let mapped = map(u8x16::from_array(from[start..].as_chunks().0[0]));
        to[start..][..16].copy_from_slice(&mapped.to_array());
    }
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

#[cfg(test)]
mod tests {
    use super::{decode, encode};

    #[test]
    fn every_byte_in_every_cell_is_read_or_refused() {
        for (cell, byte) in (0..81).flat_map(|cell| (0..=255).map(move |byte| (cell, byte))) {
            let (mut text, mut cells, mut again) = ([b'7'; 81], [0; 81], b"kept".to_vec());
            text[cell] = byte;
            let is_plain = byte == b'.' || byte.is_ascii_digit();
            assert_eq!(decode(&text, &mut cells), is_plain, "{byte} in {cell}");
            if is_plain {
                assert_eq!(cells[cell], byte.saturating_sub(b'0'));
                encode(&cells, &mut again);
                let with_dots = text.map(|symbol| if symbol == b'0' { b'.' } else { symbol });
                assert_eq!(again, [&b"kept"[..], &with_dots].concat());
            }
        }
    }
}
