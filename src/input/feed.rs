//! The source of a run that reads: it opens the inputs in turn, and cuts them into chunks.
//!
//! It never waits for a pipe itself, since it is behind a lock that workers with unfinished
//! searches need too.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};

use super::container::{Piped, TextStream};
use super::line_index::{Counts, LineIndex, Origin};
use super::text::{Dialect, MAX_RECORD, detect};
use super::{Chunk, File, Input, Inputs};
use crate::parallel::{Monitor, Next, Source};

const EVERYTHING: Range<u64> = 0..u64::MAX;

pub(crate) struct Feed<'a> {
    inputs: &'a Inputs,
    monitor: &'a Monitor,
    index: Arc<LineIndex>,
    unopened: std::slice::Iter<'a, Input>,
    open: Option<Open<'a>>,
    /// The bytes in which this run's records start, with the inputs laid end to end.
    range: Range<u64>,
    /// The bytes of the inputs before the open one.
    base: u64,
    /// The records that `--skip` has passed over.
    skipped: u64,
    /// The records before the shard that were passed over since the last chunk.
    passed: u64,
    last_file: Option<Arc<File>>,
    number: u64,
}

struct Open<'a> {
    input: &'a Input,
    stream: TextStream,
    /// `None` until the dialect is known.
    file: Option<Arc<File>>,
    /// The lines before the first chunk, until that is cut.
    lines: Option<u64>,
    follows: Option<Option<Arc<File>>>,
}

/// What one attempt to get a chunk came to.
enum Attempt {
    Cut(Chunk, usize),
    /// Some progress, but no chunk.
    Again,
    /// The text at hand holds no whole record.
    Starved,
    /// There is nothing more to take from this input.
    Close,
}

impl<'a> Feed<'a> {
    pub fn new(inputs: &'a Inputs, monitor: &'a Monitor) -> Feed<'a> {
        let size = inputs.size();
        let range = inputs.shard.zip(size).map(|(shard, size)| shard.range(size));
        monitor.set_total(range.as_ref().map(|it| it.end - it.start).or(size).unwrap_or(0));
        Feed {
            inputs,
            monitor,
            index: Arc::default(),
            unopened: inputs.list.iter(),
            open: None,
            range: range.unwrap_or(EVERYTHING),
            base: 0,
            skipped: 0,
            passed: 0,
            last_file: None,
            number: 0,
        }
    }

    fn open(&self, input: &'a Input) -> anyhow::Result<Open<'a>> {
        let stream = TextStream::open(input)?;
        if self.inputs.shard.is_some() {
            ensure!(
                self.range != EVERYTHING && stream.left().is_some(),
                "--shard needs plain files: not a pipe, an archive, UTF-16 or Parquet"
            );
        } else if stream.left().is_none() {
            self.monitor.set_total(0);
        }
        Ok(Open { input, stream, file: None, lines: None, follows: None })
    }

    fn identify(&mut self, open: &mut Open<'_>) -> anyhow::Result<Attempt> {
        let (text, ended) = open.stream.first(usize::MAX);
        if ended && text.is_empty() {
            return Ok(Attempt::Close);
        }
        let Some(detected) = detect(text, ended, &self.inputs.hints)? else {
            return Ok(Attempt::Starved);
        };
        let (dialect, (preamble, records)) = (&detected.dialect, text.split_at(detected.start));
        ensure!(
            self.inputs.shard.is_none() || !starts_multiline(dialect, records, ended),
            "--shard needs a record a line, and these records span several"
        );
        open.lines = Some(memchr::memchr_iter(dialect.newline, preamble).count() as u64);
        open.stream.skip(detected.start);
        let (name, answers) = (open.input.name(), self.inputs.answers.clone());
        open.file = Some(Arc::new(File::new(name, open.stream.wrapping, answers, detected)));
        let last_file = std::mem::replace(&mut self.last_file, open.file.clone());
        open.follows =
            (self.to_skip() == 0 && self.range.contains(&self.base)).then_some(last_file);
        Ok(Attempt::Again)
    }

    fn to_skip(&self) -> u64 {
        self.inputs.skip.room(self.skipped)
    }

    fn is_passing(&self, open: &Open<'_>) -> bool {
        self.base + open.stream.offset() < self.range.start
    }

    /// Passes over the records at hand that come before the shard.
    fn pass(&mut self, open: &mut Open<'_>, file: &File) -> Attempt {
        let before = self.passed;
        let attempt = loop {
            if !self.is_passing(open) {
                break Attempt::Again;
            }
            let (text, ended) = open.stream.first(MAX_RECORD + 1);
            let Some((bytes, lines, is_record)) = file.dialect.step(text, ended) else {
                break if ended { Attempt::Close } else { Attempt::Starved };
            };
            self.passed += u64::from(is_record);
            open.lines = open.lines.map(|before| before + u64::from(lines));
            open.stream.skip(bytes);
        };
        file.count(self.passed - before);
        attempt
    }

    fn cut(&mut self, open: &mut Open<'_>, file: Arc<File>, wanted: usize) -> Attempt {
        let in_range = self.range.end.saturating_sub(self.base + open.stream.offset());
        // Chunks shrink towards the end of the input, so that the threads finish together.
        let threads = rayon::current_num_threads() as u64;
        let left = open.stream.left().filter(|_| threads > 1 && self.unopened.len() == 0);
        let share = left.map_or(in_range, |left| left.min(in_range) / (4 * threads));
        let (text, ended) = open.stream.first(MAX_RECORD + 1);
        let (bytes, shape) = match in_range {
            0 => (0, file.dialect.shape),
            _ => file.dialect.cut(
                text,
                share.min(wanted as u64) as usize,
                open.stream.unquoted(),
                ended,
            ),
        };
        let is_skipped = self.to_skip() > 0;
        let bytes =
            if is_skipped { self.skip_in(&file.dialect, text, ended, bytes) } else { bytes };
        let is_last = ended && bytes == text.len();
        if bytes == 0 && in_range > 0 && !ended {
            return Attempt::Starved;
        } else if bytes == 0 && open.lines.is_none() {
            return Attempt::Close;
        }
        let records = std::mem::take(&mut self.passed);
        let opening = open.lines.take().map(|lines| Origin { lines, records });
        let (text, follows) = (open.stream.take(bytes), open.follows.take());
        let (number, index) = (self.number, self.index.clone());
        self.number += 1;
        Attempt::Cut(
            Chunk { file, shape, follows, is_last, is_skipped, text, number, index, opening },
            bytes,
        )
    }

    /// Skips as many of the records in the first `bytes` as one chunk may, and gives their length.
    fn skip_in(&mut self, dialect: &Dialect, text: &[u8], ended: bool, bytes: usize) -> usize {
        let (mut at, end) = (0, self.skipped + self.to_skip());
        while at < bytes
            && self.skipped < end
            && let Some((length, _, is_record)) = dialect.step(&text[at..], ended)
        {
            at += length;
            self.skipped += u64::from(is_record);
        }
        at
    }

    fn refill(&self, open: &mut Open<'_>) -> anyhow::Result<Option<Piped>> {
        let name = || open.input.name();
        if open.stream.first(usize::MAX).0.len() <= MAX_RECORD {
            return open.stream.refill().with_context(name);
        }
        let before = || self.index.enter(self.number, Counts::default()).wait().lines;
        let line = open.lines.unwrap_or_else(before) + 1;
        Err(anyhow!("{}:{line}: this record is longer than the limit of 1 MiB", name()))
    }
}

impl Source<anyhow::Error> for Feed<'_> {
    type Chunk = Chunk;

    fn next(&mut self, wanted: usize) -> anyhow::Result<Next<Chunk>> {
        while !self.monitor.cancel.is_set() {
            let mut open = match self.open.take() {
                Some(open) => open,
                None => match self.unopened.next().filter(|_| self.base < self.range.end) {
                    Some(input) => self.open(input).with_context(|| input.name())?,
                    None if self.to_skip() == 0 => break,
                    None => bail!(
                        "--skip {}: there are only {} records; continuing needs files, or a pipe, \
                         with the earlier run's records too",
                        self.inputs.skip.records,
                        self.skipped
                    ),
                },
            };
            let attempt = match open.file.clone() {
                None => self.identify(&mut open).with_context(|| open.input.name())?,
                Some(file) if self.is_passing(&open) => self.pass(&mut open, &file),
                Some(file) => self.cut(&mut open, file, wanted),
            };
            let next = match attempt {
                Attempt::Starved => {
                    self.refill(&mut open)?.map(|it| Next::Wait(Box::new(|| it.wait())))
                }
                Attempt::Cut(chunk, bytes) => Some(Next::Chunk(chunk, bytes)),
                Attempt::Again => None,
                Attempt::Close => {
                    open.stream.close().with_context(|| open.input.name())?;
                    self.base += open.stream.offset();
                    continue;
                }
            };
            self.open = Some(open);
            if let Some(next) = next {
                return Ok(next);
            }
        }
        Ok(Next::End)
    }

    fn total(&self) -> Option<u64> {
        self.monitor.total()
    }
}

/// Whether any of the first records takes several lines.
fn starts_multiline(dialect: &Dialect, mut text: &[u8], ended: bool) -> bool {
    let lines = std::iter::from_fn(|| {
        let (bytes, lines, _) = dialect.step(text, ended)?;
        text = &text[bytes..];
        Some(lines)
    });
    dialect.is_multiline() || lines.take(64).any(|lines| lines > 1)
}
