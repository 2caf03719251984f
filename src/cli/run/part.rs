//! Some consecutive results, on their way from a worker to the sink.

use std::ops::Range;
use std::sync::Arc;

use super::Totals;
use crate::engine::ResolvedEngine;
use crate::input::{File, PassedOver};
use crate::output::Origin;

/// How many bad records, and how many disagreements, get a message of their own.
pub(super) const MAX_MESSAGES: usize = 20;

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    /// The bytes at the end of `text` that belong to a record with more results to come.
    pub unfinished: usize,
    /// Whether the run stopped before that record was finished.
    pub is_cut_short: bool,
    pub totals: Totals,
    /// The number of its records, if `--skip` passes over them. Nothing of such a part is printed.
    pub skipped: Option<u64>,
    /// Of its records, if the run keeps checkpoints.
    pub checksum: crc32fast::Hasher,
    /// Messages about the first bad records.
    pub complaints: Vec<String>,
    /// Messages about the first disagreements of a cross-check.
    pub disagreements: Vec<String>,
    /// The stretches of `text` that have an attachment, each with its stretch of `attachments`.
    pub attached: Vec<(Range<usize>, Range<usize>)>,
    pub attachments: Vec<u8>,
    /// The file that the records are from, and whether they end it.
    pub file: Option<(Arc<File>, bool)>,
    /// The lines of that file that were passed over.
    pub passed_over: PassedOver,
    pub origin: Option<Origin>,
    pub engine: Option<ResolvedEngine>,
}

impl Part {
    pub fn bytes(&self) -> usize {
        self.text.len() + self.attachments.len()
    }
}
