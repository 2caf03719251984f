//! The unit of work: some consecutive records of one file.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::container::Span;
use super::line_index::{ChunkOrigin, LineIndex};
use super::table::RowRange;
use super::text::{Detected, Dialect, PassedOver, Piece};
use super::{AnswerFile, Role};
use crate::grid::Shape;

/// What the chunks of one file share.
pub(crate) struct File {
    pub name: String,
    pub dialect: Dialect,
    /// The dialect in words.
    pub layout: String,
    pub(super) answers: Option<Arc<AnswerFile>>,
    /// The titles and comments before its first record.
    pub(super) preamble: PassedOver,
    /// The number of records that the first line states.
    stated: Option<u64>,
    /// The number of records that were read or passed over so far.
    found: AtomicU64,
}

impl File {
    pub fn new(
        name: String,
        wrapping: Option<&str>,
        answers: Option<Arc<AnswerFile>>,
        Detected { dialect, count, start, passed_over }: Detected,
    ) -> File {
        let mut layout = match count {
            Some(_) => format!("{dialect}, after a count"),
            None if start > 0 && dialect.header.is_none() => format!("{dialect}, after a title"),
            None => dialect.to_string(),
        };
        layout.extend(wrapping.map(|kind| format!(", from {kind}")));
        File {
            name,
            layout,
            dialect,
            answers,
            preamble: passed_over,
            stated: count,
            found: AtomicU64::new(0),
        }
    }

    pub fn count(&self, records: u64) {
        self.found.fetch_add(records, Relaxed);
    }

    /// For a file that was read to its end: the number of records that it states, and the number that
    /// it has, if those differ.
    pub fn miscount(&self) -> Option<(u64, u64)> {
        Some((self.stated?, self.found.load(Relaxed))).filter(|(stated, found)| stated != found)
    }

    /// What decides how the records are read and headed, besides their own text.
    pub(super) fn reading(&self) -> Vec<u8> {
        let Dialect { header, shape, alphabet, .. } = &self.dialect;
        let column = self.dialect.columns(Role::Puzzle).unwrap_or_default().start;
        let rest = format!("{shape} {alphabet} {column}");
        [header.as_deref().unwrap_or_default(), rest.as_bytes()].concat()
    }
}

/// A chunk as it is cut, before it is read.
pub(crate) struct Chunk {
    pub file: Arc<File>,
    pub shape: Shape,
    /// If a file starts here, and not before the shard: the file before it, if any.
    pub follows: Option<Option<Arc<File>>>,
    /// Whether it ends its file.
    pub is_last: bool,
    /// Whether `--skip` passes over its records.
    pub is_skipped: bool,
    pub content: Content,
    /// Its place in `index`.
    pub(super) number: u64,
    pub(super) index: Arc<LineIndex>,
    /// For the first chunk of a file: what was passed over before it.
    pub(super) opening: Option<ChunkOrigin>,
}

impl Chunk {
    /// A chunk of `text` that comes after `last`, or else first.
    #[cfg(any(test, fuzzing))]
    pub fn after(
        last: Option<Chunk>,
        file: Arc<File>,
        cut: super::text::Cut,
        text: &[u8],
    ) -> Chunk {
        let (number, index) = last.map(|it| (it.number + 1, it.index)).unwrap_or_default();
        let (shape, content) = (cut.shape, Content::Text(Span::whole(text.to_vec()), cut.pieces));
        Chunk {
            file,
            shape,
            follows: None,
            is_last: false,
            is_skipped: false,
            content,
            number,
            index,
            opening: None,
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.content {
            Content::Text(text, _) => text.len(),
            Content::Rows(rows) => rows.len() * rows.row_bytes,
        }
    }
}

pub(crate) enum Content {
    /// With the pieces of its `Cut`.
    Text(Span, Vec<Piece>),
    Rows(RowRange),
}

impl Content {
    /// The bytes that it counts for in the reorder window.
    pub(super) fn weight(&self) -> usize {
        match self {
            Content::Text(text, _) => text.len(),
            Content::Rows(rows) => rows.weight(),
        }
    }
}
