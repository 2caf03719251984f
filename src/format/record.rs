//! Views of the records that were read.

use std::sync::OnceLock;

use super::{Dialect, Entry, Fault};
use crate::engine::{Batch, Outcome};
use crate::grid::Puzzle;

/// What comes before a stretch of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    /// The lines before it in its file.
    pub lines: u64,
    /// The records before it in all files.
    pub records: u64,
}

/// Consecutive records of one file, whose puzzles have one shape.
#[derive(Clone, Copy)]
pub(crate) struct Records<'a> {
    /// The file's name, safe to print.
    pub name: &'a str,
    pub dialect: &'a Dialect,
    pub text: &'a [u8],
    pub entries: &'a [Entry],
    /// The puzzles of the records that are not malformed.
    pub batch: &'a Batch,
    /// Set once all earlier text has been read, perhaps by another thread.
    pub origin: &'a OnceLock<Origin>,
}

impl<'a> Records<'a> {
    #[inline]
    pub fn iter(&'a self) -> impl Iterator<Item = Record<'a>> {
        self.entries.iter().enumerate().map(|(offset, entry)| Record { all: self, entry, offset })
    }
}

/// One record. Whatever is not needed for every record is worked out on demand.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    all: &'a Records<'a>,
    entry: &'a Entry,
    offset: usize,
}

impl<'a> Record<'a> {
    /// The index of the puzzle in its batch, or why there is none.
    #[inline]
    pub fn slot(self) -> Result<usize, Fault> {
        self.entry.slot.map(|slot| slot as usize)
    }

    #[inline]
    fn known_slot(self) -> usize {
        self.slot().expect("a malformed record has no puzzle")
    }

    /// The puzzle of a record that is not malformed.
    #[inline]
    pub fn puzzle(self) -> Puzzle<'a> {
        self.all.batch.puzzle(self.known_slot())
    }

    /// What the engine found, if the puzzle was searched.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        self.all.batch.outcomes().get(self.slot().ok()?).copied()
    }

    /// The first solution of a puzzle that has one, if the search was asked to keep it.
    #[inline]
    pub fn solution(self) -> &'a [u8] {
        self.all.batch.solution(self.known_slot())
    }

    /// The line of its file on which the record starts, from 1, whatever was skipped.
    pub fn line(self) -> u64 {
        self.all.origin.wait().lines + u64::from(self.entry.line) + 1
    }

    /// The number of records before this one in all files, malformed and skipped ones included.
    pub fn index(self) -> u64 {
        self.all.origin.wait().records + self.offset as u64
    }

    /// `FILE:LINE`, for messages.
    pub fn place(self) -> String {
        format!("{}:{}", self.all.name, self.line())
    }

    #[inline]
    pub fn dialect(self) -> &'a Dialect {
        self.all.dialect
    }

    /// The record as it stands in the file, with its line break.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        &self.all.text[self.entry.start as usize..self.entry.end as usize]
    }
}
