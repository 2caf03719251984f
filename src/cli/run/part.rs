//! Some consecutive results, on their way from a worker to the sink.

use std::ops::Range;
use std::sync::Arc;

use super::Totals;
use crate::engine::ResolvedEngine;
use crate::input::File;

/// How many bad records, and how many disagreements, get a message of their own.
pub(super) const MAX_MESSAGES: usize = 20;

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    /// The bytes at the end of the output so far that belong to a record with more results to come.
    pub unfinished: usize,
    /// Whether the run stopped before that record was finished.
    pub is_cut_short: bool,
    pub totals: Totals,
    /// Messages about the first bad records.
    pub complaints: Vec<String>,
    /// Messages about the first disagreements of a cross-check.
    pub disagreements: Vec<String>,
    /// The stretches of `text` that have an attachment, each with its stretch of `attachments`.
    pub attached: Vec<(Range<usize>, Range<usize>)>,
    pub attachments: Vec<u8>,
    /// The file that the records are from, and whether they end it.
    pub file: Option<(Arc<File>, bool)>,
    pub engine: Option<ResolvedEngine>,
}

impl Part {
    pub fn bytes(&self) -> usize {
        self.text.len() + self.attachments.len()
    }
}
