//! The records of a chunk that was read, and views of them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::answers::AnswerLines;
use super::line_index::{ChunkCounts, ChunkOrigin};
use super::text::layout::json;
use super::text::line::trim;
use super::text::{Dialect, Entry, PassedOver};
use super::{Chunk, Content, Fault, Role};
use crate::engine::{Batch, Outcome};
use crate::grid::{Puzzle, Shape, read_answer, text};
use crate::ops::{Details, NoAnswer};

/// Consecutive records of one file, whose puzzles have one shape.
pub(crate) struct Records {
    pub chunk: Chunk,
    pub entries: Vec<Entry>,
    /// Its lines count from 0 at the start of the chunk.
    passed_over: PassedOver,
    /// Set once all earlier chunks have been read, perhaps by another thread.
    origin: Arc<OnceLock<ChunkOrigin>>,
    answers: OnceCell<AnswerLines>,
}

impl Records {
    /// Reads a chunk's puzzles into `batch`, reusing the memory of `entries`. Other threads may be
    /// waiting for its counts, so do this before anything slow.
    pub fn read(chunk: Chunk, mut entries: Vec<Entry>, batch: &mut Batch) -> Records {
        let dialect = &chunk.file.dialect;
        entries.clear();
        batch.reset(chunk.shape);
        let (lines, passed_over) = match &chunk.content {
            Content::Text(text, pieces) => {
                text.prefault_and_scan(rayon::current_num_threads(), dialect.has_quotes());
                dialect.read(text, pieces, &mut entries, batch)
            }
            Content::Rows(rows) => {
                rows.read(dialect, &mut entries, batch);
                (rows.len() as u32, PassedOver::default())
            }
        };
        let counts = ChunkCounts {
            opening: chunk.opening,
            lines: lines.into(),
            records: entries.len() as u64,
        };
        chunk.file.count(counts.records);
        let origin = chunk.index.enter(chunk.number, counts);
        Records { chunk, entries, passed_over, origin, answers: OnceCell::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The lines among the records that were passed over, and any before the file's first record.
    pub fn passed_over(&self) -> PassedOver {
        let first = self.passed_over.first.map(|line| self.origin.wait().lines + line + 1);
        let mut all = self
            .chunk
            .follows
            .as_ref()
            .map_or_else(PassedOver::default, |_| self.chunk.file.preamble);
        all.add(PassedOver { first, ..self.passed_over });
        all
    }

    /// The checksum of what comes before these records: how their file is read and headed, if they are
    /// its first, unless that is as in the file before.
    pub fn header_checksum(&self) -> crc32fast::Hasher {
        let mut crc = crc32fast::Hasher::new();
        if self.chunk.opening.is_some() {
            let reading = self.chunk.file.reading();
            if !matches!(&self.chunk.follows, Some(Some(before)) if before.reading() == reading) {
                crc.update(&reading);
            }
        }
        crc
    }

    /// Adds some of the records to `crc`, without whatever lies between them.
    pub fn checksum(&self, records: Range<usize>, crc: &mut crc32fast::Hasher) {
        let text = match &self.chunk.content {
            Content::Text(text, _) => text,
            Content::Rows(rows) => return rows.checksum(records, crc),
        };
        for run in self.entries[records].chunk_by(|a, b| a.end == b.start) {
            crc.update(&text[run[0].start as usize..run[run.len() - 1].end as usize]);
        }
    }

    /// `batch` is the one that they were read into.
    #[inline]
    pub fn iter<'a>(&'a self, batch: &'a Batch) -> impl Iterator<Item = Record<'a>> {
        let record = move |(offset, entry)| Record { all: self, batch, entry, offset };
        self.entries.iter().enumerate().map(record)
    }
}

/// A position in the input, and a view of what stands there. Whatever is not needed for every
/// record is worked out on demand.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    all: &'a Records,
    batch: &'a Batch,
    entry: &'a Entry,
    offset: usize,
}

impl<'a> Record<'a> {
    /// The index of the puzzle in its batch, or why there is none.
    #[inline]
    pub fn slot(self) -> Result<usize, Fault> {
        self.entry.slot.map(|slot| slot as usize)
    }

    /// The puzzle of a record that is not malformed.
    #[inline]
    pub fn puzzle(self) -> Puzzle<'a> {
        self.batch.puzzle(self.slot().expect("a malformed record has no puzzle"))
    }

    /// The shape that its puzzle has, or should have had.
    pub fn shape(self) -> Shape {
        self.all.chunk.shape
    }

    /// What the engine found, if the puzzle was searched.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        self.batch.outcomes().get(self.slot().ok()?).copied()
    }

    /// The line of its file on which the record starts, from 1, whatever was skipped.
    pub fn line(self) -> u64 {
        self.all.origin.wait().lines + u64::from(self.entry.line) + 1
    }

    /// `FILE:LINE`, for messages.
    pub fn place(self) -> String {
        format!("{}:{}", self.all.chunk.file.name, self.line())
    }

    #[inline]
    pub fn dialect(self) -> &'a Dialect {
        &self.all.chunk.file.dialect
    }

    /// The symbol that the input uses for a digit.
    pub fn symbol(self, digit: u8) -> char {
        self.dialect().alphabet.symbol(digit).into()
    }

    /// The record as it stands in the file, with its line break. A table's row is given as CSV.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        match &self.all.chunk.content {
            Content::Text(text, _) => &text[self.entry.start as usize..self.entry.end as usize],
            Content::Rows(rows) => rows.line(self.offset),
        }
    }

    /// The line without its break, if it has just `length` bytes, and so no room for more than a grid.
    #[inline]
    pub fn bare_line(self, length: usize) -> Option<&'a [u8]> {
        let Content::Text(..) = self.all.chunk.content else { return None };
        self.text().strip_suffix(b"\n").filter(|line| line.len() == length)
    }

    /// The text of a field, or nothing if there is none.
    #[inline]
    pub fn field_text(self, role: Role) -> Cow<'a, [u8]> {
        if let Content::Rows(rows) = &self.all.chunk.content
            && let Some(text) = rows.string(self.dialect(), role, self.offset)
        {
            return trim(text).into();
        }
        self.dialect().text(self.text(), role).unwrap_or_default()
    }

    /// Its place among the records of its chunk.
    #[cfg(feature = "parquet")]
    pub fn offset(self) -> usize {
        self.offset
    }

    /// Reads the answer to a record that is not malformed into `cells`, one for each cell of the
    /// grid. `Fault::NoField` says that there is none.
    #[inline]
    pub fn read_answer(self, cells: &mut [u8]) -> Result<(), Fault> {
        let Some(file) = &self.all.chunk.file.answers else {
            if let Content::Rows(rows) = &self.all.chunk.content
                && rows.read_plain(self.dialect(), Role::Stored, self.offset, cells)
            {
                return Ok(());
            }
            return self.dialect().read_answer(self.text(), cells);
        };
        let first = self.all.origin.wait().records;
        let lines = self.all.answers.get_or_init(|| file.read(first, self.all.len()));
        let line = lines.get(self.position()).ok_or(Fault::NoField)?;
        // A model's rows fit on one line with `\n` between them.
        let line = &json::unescape(
            line.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(line),
        );
        Ok(read_answer(line, &self.dialect().alphabet, cells)?)
    }

    /// Whether a line that has no columns holds a third grid, besides its puzzle and its answer.
    #[inline]
    pub fn has_second_answer(self) -> bool {
        let dialect = self.dialect();
        dialect.columns.is_none()
            && self.text().len() > 3 * self.shape().cells()
            && dialect.text(self.text(), Role::Solution).is_ok_and(|other| {
                text::read(&other, &dialect.alphabet, &mut vec![0; self.shape().cells()]).is_ok()
            })
    }
}

impl Details for Record<'_> {
    fn position(&self) -> u64 {
        self.all.origin.wait().records + self.offset as u64
    }

    fn stored_answer(&self, cells: &mut [u8]) -> Result<(), NoAnswer> {
        self.read_answer(cells).map_err(|fault| match fault {
            Fault::NoField => NoAnswer::Missing,
            _ => NoAnswer::Unreadable,
        })
    }

    fn stored_solution(&self, cells: &mut [u8]) -> bool {
        // With the answers in a file of their own, the record's own answer is the solution.
        let role =
            if self.all.chunk.file.answers.is_some() { Role::Stored } else { Role::Solution };
        let (dialect, content) = (self.dialect(), &self.all.chunk.content);
        if dialect.columns.as_ref().is_some_and(|columns| columns.of(role).is_none()) {
            return false;
        }
        matches!(content, Content::Rows(rows) if rows.read_plain(dialect, role, self.offset, cells))
            || (dialect.text(self.text(), role))
                .is_ok_and(|stored| text::read(&stored, &dialect.alphabet, cells).is_ok())
    }
}
