//! Cutting text between its records.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::cursor::{Attempt, Cutter, FeedState};
use crate::input::chunk::Content;
use crate::input::container::TextStream;
use crate::input::text::{Cut, Dialect, Limits, MAX_RECORD, Nesting, detect};
use crate::input::{File, Hints};
use crate::parallel::Next;

pub(super) struct TextCutter {
    name: String,
    stream: TextStream,
    /// `None` until the dialect is known.
    file: Option<Arc<File>>,
    nesting: Nesting,
    is_last_input: bool,
}

impl Cutter for TextCutter {
    fn attempt(&mut self, cursor: &mut FeedState<'_>, wanted: usize) -> anyhow::Result<Attempt> {
        if let Some(task) = self.stream.urgent_work() {
            return Ok(Attempt::Next(Next::Work(task)));
        }
        // Each of these gives `None` if the text at hand holds no whole record.
        let attempt = match self.file.clone() {
            None => self.identify(cursor).with_context(|| self.name.clone())?,
            Some(file) if self.is_before_shard(cursor) => self.pass(cursor, &file),
            Some(file) => self.cut(cursor, file, wanted),
        };
        if let Some(Attempt::Close) = attempt {
            self.stream.close().with_context(|| self.name.clone())?;
            ensure!(!self.nesting.is_open(), "{}: the document is cut off", self.name);
            cursor.base += self.stream.offset();
        }
        attempt.map_or_else(|| self.refill(cursor), Ok)
    }
}

impl TextCutter {
    pub fn new(name: String, stream: TextStream, is_last_input: bool) -> TextCutter {
        TextCutter { name, stream, file: None, nesting: Nesting::default(), is_last_input }
    }

    fn identify(&mut self, cursor: &mut FeedState<'_>) -> anyhow::Result<Option<Attempt>> {
        let ((text, ended), inputs) = (self.stream.first(usize::MAX), cursor.inputs);
        if ended && text.is_empty() {
            return Ok(Some(Attempt::Close));
        }
        let hints = Hints { is_argument: self.stream.is_argument, ..inputs.hints.clone() };
        let Some(detected) = detect(text, ended, &hints)? else { return Ok(None) };
        let (dialect, (preamble, records)) = (&detected.dialect, text.split_at(detected.start));
        ensure!(
            inputs.shard.is_none() || !starts_multiline(dialect, records, ended),
            "--shard needs a record a line, and these records span several"
        );
        let lines = memchr::memchr_iter(dialect.newline, preamble).count() as u64;
        self.stream.skip(detected.start);
        let file =
            File::new(self.name.clone(), self.stream.wrapping, inputs.answers.clone(), detected);
        self.file = Some(cursor.enter(file, lines));
        Ok(Some(Attempt::Again))
    }

    fn is_before_shard(&self, cursor: &FeedState<'_>) -> bool {
        cursor.base + self.stream.offset() < cursor.range.start
    }

    /// Passes over the records at hand that come before the shard.
    fn pass(&mut self, cursor: &mut FeedState<'_>, file: &File) -> Option<Attempt> {
        let before = cursor.passed;
        let attempt = loop {
            if !self.is_before_shard(cursor) {
                break Some(Attempt::Again);
            }
            let (text, ended) = self.stream.first(MAX_RECORD + 1);
            let Some((bytes, lines, is_record)) = file.dialect.step(text, ended) else {
                break ended.then_some(Attempt::Close);
            };
            cursor.passed += u64::from(is_record);
            cursor.lines = cursor.lines.map(|before| before + u64::from(lines));
            self.stream.skip(bytes);
        };
        file.count(cursor.passed - before);
        attempt
    }

    fn cut(
        &mut self,
        cursor: &mut FeedState<'_>,
        file: Arc<File>,
        wanted: usize,
    ) -> Option<Attempt> {
        let in_range = cursor.range.end.saturating_sub(cursor.base + self.stream.offset());
        // Chunks shrink towards the end of the input, so that the threads finish together.
        let threads = rayon::current_num_threads() as u64;
        let left = self.stream.left().filter(|_| threads > 1 && self.is_last_input);
        let share = left.map_or(in_range, |left| left.min(in_range) / (4 * threads));
        let ((text, ended), wanted) = (self.stream.first(MAX_RECORD + 1), share.min(wanted as u64));
        let records = Some(cursor.to_skip()).filter(|&most| most > 0);
        let limits = Limits { bytes: wanted as usize, records, unquoted: self.stream.unquoted() };
        let Cut { bytes, shape, records: skipped, pieces } = match in_range {
            0 => Cut::of(0, file.dialect.shape),
            _ => file.dialect.cut(text, ended, limits, &mut self.nesting),
        };
        let is_last = ended && bytes == text.len();
        if bytes == 0 && in_range > 0 && !ended {
            None
        } else if bytes == 0 && cursor.lines.is_none() {
            Some(Attempt::Close)
        } else {
            Some(cursor.chunk(
                file,
                shape,
                Content::Text(self.stream.take(bytes), pieces),
                skipped,
                is_last,
            ))
        }
    }

    fn refill(&mut self, cursor: &FeedState<'_>) -> anyhow::Result<Attempt> {
        if self.stream.first(usize::MAX).0.len() > MAX_RECORD {
            let line = if self.file.is_some() { cursor.next_line() } else { 1 };
            bail!("{}:{line}: this record is longer than the limit of 1 MiB", self.name);
        }
        let next = self.stream.refill().with_context(|| self.name.clone())?;
        Ok(next.map_or(Attempt::Again, Attempt::Next))
    }
}

/// Whether any of the first records takes several lines.
fn starts_multiline(dialect: &Dialect, mut text: &[u8], ended: bool) -> bool {
    let lines = std::iter::from_fn(|| {
        let (bytes, lines, _) = dialect.step(text, ended)?;
        text = &text[bytes..];
        Some(lines)
    });
    dialect.spans_lines() || lines.take(64).any(|lines| lines > 1)
}
