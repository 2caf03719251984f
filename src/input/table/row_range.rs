//! The rows of one chunk, as puzzles and as lines of CSV.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Rows;
use crate::engine::Batch;
use crate::input::Role;
use crate::input::text::{Dialect, Entry};

pub(crate) struct RowRange {
    pub rows: Arc<Rows>,
    pub range: Range<usize>,
    /// As `Table::row_bytes`.
    pub row_bytes: usize,
    /// The CSV of all the rows and where each starts, once any is needed.
    text: OnceLock<(Vec<u8>, Vec<usize>)>,
}

impl RowRange {
    pub fn whole(rows: Arc<Rows>, row_bytes: usize) -> RowRange {
        RowRange { range: 0..rows.len(), rows, row_bytes, text: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// The most that the rows may take in memory once they are written out.
    pub fn weight(&self) -> usize {
        self.len() * self.rows.row_size()
    }

    /// Takes the first rows: about `bytes` of them, and no more than `most`.
    pub fn split_off(&mut self, bytes: usize, most: u64) -> RowRange {
        let fitting = (bytes / self.rows.row_size()).clamp(1, self.len().max(1));
        let start = self.range.start;
        self.range.start += most.min(fitting as u64) as usize;
        RowRange {
            range: start..self.range.start,
            ..RowRange::whole(self.rows.clone(), self.row_bytes)
        }
    }

    /// Reads the puzzles into an empty batch, with an entry for each row.
    pub fn read(&self, dialect: &Dialect, entries: &mut Vec<Entry>, batch: &mut Batch) {
        for offset in 0..self.len() {
            let index = batch.len() as u32;
            let read = match self.read_plain(dialect, Role::Puzzle, offset, batch.vacancies(1)) {
                true => {
                    batch.admit(1);
                    Ok(())
                }
                false => dialect.read_record(self.line(offset), false, batch),
            };
            entries.push(Entry {
                start: 0,
                end: 0,
                line: offset as u32,
                slot: read.map(|()| index),
            });
        }
    }

    /// As `Rows::read_plain`, for the column that has this role.
    #[inline]
    pub fn read_plain(
        &self,
        dialect: &Dialect,
        role: Role,
        offset: usize,
        cells: &mut [u8],
    ) -> bool {
        let mut read = |column| {
            self.rows.read_plain(column, self.range.start + offset, &dialect.alphabet, cells)
        };
        !dialect.marks && dialect.columns(role).is_some_and(|it| it.len() == 1 && read(it.start))
    }

    pub fn checksum(&self, offsets: Range<usize>, crc: &mut crc32fast::Hasher) {
        self.rows.checksum(self.range.start + offsets.start..self.range.start + offsets.end, crc);
    }

    /// The value in the column of a role, if that is a string.
    #[inline]
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn string(&self, dialect: &Dialect, role: Role, offset: usize) -> Option<&[u8]> {
        let column = dialect.columns(role).filter(|it| it.len() == 1)?.start;
        match &*self.rows {
            #[cfg(feature = "parquet")]
            Rows::Arrow(rows) => rows.string(column, self.range.start + offset),
            Rows::Npy(_) => None,
        }
    }

    pub fn line(&self, offset: usize) -> &[u8] {
        let (text, starts) = self.text.get_or_init(|| {
            let (mut text, mut starts) = (Vec::new(), vec![0]);
            for row in self.range.clone() {
                write_line(self.rows.width(), &mut text, |column, out| {
                    self.rows.write_value(column, row, out)
                });
                starts.push(text.len());
            }
            (text, starts)
        });
        &text[starts[offset]..starts[offset + 1]]
    }
}

/// Appends a line of CSV with so many fields, which `write` gives unquoted.
pub(super) fn write_line(width: usize, out: &mut Vec<u8>, write: impl Fn(usize, &mut Vec<u8>)) {
    let line = out.len();
    for column in 0..width {
        let start = out.len();
        write(column, out);
        let is_special =
            |byte: u8| (byte == b',') | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
        if out[start..].iter().fold(false, |any, &byte| any | is_special(byte)) {
            let field = out.split_off(start);
            for part in field.split(|&byte| byte == b'"') {
                out.extend([b"\"", part, b"\""].concat());
            }
        }
        out.push(b',');
    }
    // Whoever reads the CSV would pass over an empty line.
    if out[line..].iter().all(|byte| b", \t;".contains(byte)) {
        out.splice(line..line, *b"null");
    }
    out.pop();
    out.push(b'\n');
}
