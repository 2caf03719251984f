//! Line and record numbers without a serial scan.
//!
//! Each worker enters its chunk's counts as soon as it has read the chunk, which is long before it
//! answers it. A chunk's origin is the sum of the entries before it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::format::Origin;

#[derive(Default)]
pub(super) struct Ledger(Mutex<Book>);

#[derive(Default)]
struct Book {
    /// The first chunk that is not yet summed, and its origin.
    next: u64,
    sum: Origin,
    early: BTreeMap<u64, (Counts, Arc<OnceLock<Origin>>)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    /// For the first chunk of a file: the file's lines before it, and the records that were passed
    /// over since the chunk before.
    pub opening: Option<Origin>,
    pub lines: u64,
    pub records: u64,
}

impl Ledger {
    /// Enters a chunk. Its origin is set as soon as all earlier chunks are entered.
    pub fn enter(&self, number: u64, counts: Counts) -> Arc<OnceLock<Origin>> {
        let origin = Arc::<OnceLock<Origin>>::default();
        let book = &mut *self.0.lock().unwrap();
        book.early.insert(number, (counts, origin.clone()));
        while let Some((counts, origin)) = book.early.remove(&book.next) {
            if let Some(Origin { lines, records }) = counts.opening {
                book.sum = Origin { lines, records: book.sum.records + records };
            }
            origin.get_or_init(|| book.sum);
            book.sum.lines += counts.lines;
            book.sum.records += counts.records;
            book.next += 1;
        }
        origin
    }
}
