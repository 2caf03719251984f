//! The unit of work: some consecutive records of one file.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Control;
use super::ledger::{Counts, Ledger};
use super::source::Text;
use crate::engine::Batch;
use crate::format::{Detected, Dialect, Entry, Origin, Records};
use crate::grid::Shape;

/// What the chunks of one file share.
pub(super) struct File {
    pub name: String,
    pub dialect: Dialect,
    /// The dialect in words.
    pub layout: String,
    /// The number of records that the first line states.
    stated: Option<u64>,
    /// The number of records that were read or passed over so far.
    found: AtomicU64,
}

impl File {
    pub fn new(
        name: String,
        wrapping: Option<&str>,
        Detected { dialect, count, start }: Detected,
    ) -> File {
        let mut layout = match count {
            Some(_) => format!("{dialect}, after a count"),
            None if start > 0 && dialect.header.is_none() => format!("{dialect}, after a title"),
            None => dialect.to_string(),
        };
        layout.extend(wrapping.map(|kind| format!(", from {kind}")));
        File { name, layout, dialect, stated: count, found: AtomicU64::new(0) }
    }

    pub fn count(&self, records: u64) {
        self.found.fetch_add(records, Relaxed);
    }

    /// Warns if a file that was read to its end has not the records that it states.
    pub fn check_count(&self, control: &Control) {
        let (name, found) = (&self.name, self.found.load(Relaxed));
        if let Some(stated) = self.stated.filter(|&stated| stated != found) {
            control.warn(format!(
                "{name}: warning: the count line says {stated}, but there are {found} records"
            ));
        }
    }
}

/// A chunk as it is cut, before it is read.
pub(super) struct Cut {
    /// Its place in the output, from 0.
    pub number: u64,
    pub file: Arc<File>,
    pub shape: Shape,
    pub text: Text,
    /// What is printed before its results.
    pub heading: Vec<u8>,
    /// As in [`Counts`].
    pub opening: Option<Origin>,
    /// Whether it ends its file.
    pub is_last: bool,
}

pub(super) struct Chunk {
    pub cut: Cut,
    pub entries: Vec<Entry>,
    origin: Arc<OnceLock<Origin>>,
}

impl Cut {
    /// Reads the records, reusing the memory of `entries` and `batch`.
    pub fn read(self, mut entries: Vec<Entry>, batch: &mut Batch, ledger: &Ledger) -> Chunk {
        entries.clear();
        batch.reset(self.shape);
        let lines = self.file.dialect.read(&self.text, &mut entries, batch).into();
        let records = entries.len() as u64;
        self.file.count(records);
        let origin = ledger.enter(self.number, Counts { opening: self.opening, lines, records });
        Chunk { cut: self, entries, origin }
    }
}

impl Chunk {
    pub fn records<'a>(&'a self, batch: &'a Batch) -> Records<'a> {
        let File { name, dialect, .. } = &*self.cut.file;
        Records {
            name,
            dialect,
            text: &self.cut.text,
            entries: &self.entries,
            batch,
            origin: &self.origin,
        }
    }
}
