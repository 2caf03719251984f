//! How far the feed has got, in all its inputs together.

use std::ops::Range;
use std::sync::Arc;

use crate::grid::Shape;
use crate::input::chunk::Content;
use crate::input::line_index::{ChunkCounts, ChunkOrigin, LineIndex};
use crate::input::{Chunk, File, Inputs};
use crate::parallel::Next;

/// Cuts one open input into chunks.
pub(super) trait Cutter: Send {
    fn attempt(&mut self, cursor: &mut FeedState<'_>, wanted: usize) -> anyhow::Result<Attempt>;
}

pub(super) enum Attempt {
    Next(Next<Chunk>),
    /// Some progress, but nothing for a worker.
    Again,
    /// There is nothing more to take from this input.
    Close,
}

pub(super) struct FeedState<'a> {
    pub inputs: &'a Inputs,
    /// The bytes in which this run's records start, with the inputs laid end to end.
    pub range: Range<u64>,
    /// The bytes of the inputs before the open one.
    pub base: u64,
    /// The records that `--skip` has passed over.
    pub skipped: u64,
    /// The records before the shard that were passed over since the last chunk.
    pub passed: u64,
    /// The lines of the open file before its first chunk, until that is cut.
    pub lines: Option<u64>,
    /// As `Chunk::follows`, until the first chunk is cut.
    follows: Option<Option<Arc<File>>>,
    last_file: Option<Arc<File>>,
    index: Arc<LineIndex>,
    number: u64,
}

impl<'a> FeedState<'a> {
    pub fn new(inputs: &'a Inputs, range: Option<Range<u64>>) -> FeedState<'a> {
        FeedState {
            inputs,
            range: range.unwrap_or(0..u64::MAX),
            base: 0,
            skipped: 0,
            passed: 0,
            lines: None,
            follows: None,
            last_file: None,
            index: Arc::default(),
            number: 0,
        }
    }

    /// Whether the next input may have records of this run.
    pub fn has_more(&self) -> bool {
        self.base < self.range.end
    }

    /// How many records the next chunk may have, if it is to be skipped. Otherwise it is 0.
    pub fn to_skip(&self) -> u64 {
        self.inputs.skip - self.skipped
    }

    /// Starts on a file whose first record comes after so many `lines`.
    pub fn enter(&mut self, file: File, lines: u64) -> Arc<File> {
        let file = Arc::new(file);
        let last_file = self.last_file.replace(file.clone());
        self.follows = self.range.contains(&self.base).then_some(last_file);
        self.lines = Some(lines);
        file
    }

    /// The next chunk. It has so many `skipped` records, if it is one of those.
    pub fn chunk(
        &mut self,
        file: Arc<File>,
        shape: Shape,
        content: Content,
        skipped: u64,
        is_last: bool,
    ) -> Attempt {
        let (is_skipped, records) = (self.to_skip() > 0, std::mem::take(&mut self.passed));
        let opening = self.lines.take().map(|lines| ChunkOrigin { lines, records });
        let (follows, number, index) = (self.follows.take(), self.number, self.index.clone());
        (self.number, self.skipped) = (number + 1, self.skipped + skipped);
        let weight = content.weight();
        let chunk =
            Chunk { file, shape, follows, is_last, is_skipped, content, number, index, opening };
        Attempt::Next(Next::Chunk(chunk, weight))
    }

    /// The line of the open file that comes next, from 1. No chunk may be cut after this.
    pub fn next_line(&self) -> u64 {
        let before = || self.index.enter(self.number, ChunkCounts::default()).wait().lines;
        self.lines.unwrap_or_else(before) + 1
    }
}
