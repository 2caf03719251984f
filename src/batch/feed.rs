//! The serial start of the pipeline: it opens the inputs in turn, and cuts them into chunks.
//!
//! It never waits for a pipe itself, since it is behind a lock that workers with unfinished
//! searches need too.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};

use super::chunk::{Cut, File};
use super::ledger::{Counts, Ledger};
use super::source::{Source, Stall};
use super::{Control, Input, Inputs};
use crate::format::{Dialect, Format, MAX_RECORD, Origin, Printer, detect};

const EVERYTHING: Range<u64> = 0..u64::MAX;

pub(super) enum Next {
    Cut(Cut),
    /// No whole record has arrived.
    Stalled(Stall),
    /// The run stops here, in the place of the chunk with this number.
    Failed(u64, anyhow::Error),
    End,
}

pub(super) struct Feed<'a> {
    inputs: &'a Inputs,
    printer: Printer<'a>,
    control: &'a Control,
    ledger: &'a Ledger,
    threads: usize,
    unopened: std::slice::Iter<'a, Input>,
    open: Option<Open<'a>>,
    /// The bytes in which this run's records start, with the inputs laid end to end.
    range: Range<u64>,
    /// The bytes of the inputs before the open one.
    base: u64,
    /// The records that `--skip` has yet to pass over.
    skip: u64,
    /// The records that were passed over since the last chunk.
    passed: u64,
    /// The last header, which is not printed again for the next file.
    header: Vec<u8>,
    number: u64,
}

struct Open<'a> {
    input: &'a Input,
    source: Source,
    /// `None` until the dialect is known.
    file: Option<Arc<File>>,
    /// The lines before the first chunk, until that is cut.
    lines: Option<u64>,
    heading: Vec<u8>,
}

/// What one attempt to get a chunk came to.
enum Step {
    Cut(Cut),
    /// Some progress, but no chunk.
    Again,
    /// The text at hand holds no whole record.
    Starved,
    /// There is nothing more to take from this input.
    Close,
}

impl<'a> Feed<'a> {
    pub fn new(
        inputs: &'a Inputs,
        printer: Printer<'a>,
        control: &'a Control,
        ledger: &'a Ledger,
        threads: usize,
    ) -> Feed<'a> {
        let size = inputs.size();
        let range = inputs.shard.zip(size).map(|(shard, size)| shard.range(size));
        control.set_total(range.as_ref().map(|it| it.end - it.start).or(size).unwrap_or(0));
        Feed {
            inputs,
            printer,
            control,
            ledger,
            threads,
            unopened: inputs.list.iter(),
            open: None,
            range: range.unwrap_or(EVERYTHING),
            base: 0,
            skip: inputs.skip,
            passed: 0,
            header: Vec::new(),
            number: 0,
        }
    }

    /// The next chunk, of about `wanted` bytes at most.
    pub fn next(&mut self, wanted: usize) -> Next {
        self.try_next(wanted).unwrap_or_else(|error| {
            (self.unopened, self.open, self.skip) = ([].iter(), None, 0);
            Next::Failed(self.number, error)
        })
    }

    fn try_next(&mut self, wanted: usize) -> anyhow::Result<Next> {
        while !self.control.cancel.is_set() {
            let mut open = match self.open.take() {
                Some(open) => open,
                None => match self.unopened.next().filter(|_| self.base < self.range.end) {
                    Some(input) => self.open(input).with_context(|| input.name())?,
                    None if self.skip == 0 => break,
                    None => bail!(
                        "--skip {}: there are only {} records",
                        self.inputs.skip,
                        self.inputs.skip - self.skip
                    ),
                },
            };
            let step = match open.file.clone() {
                None => self.identify(&mut open).with_context(|| open.input.name())?,
                Some(file) if self.is_passing(&open) => self.pass(&mut open, &file),
                Some(file) => self.cut(&mut open, file, wanted),
            };
            let next = match step {
                Step::Starved => self.refill(&mut open)?.map(Next::Stalled),
                Step::Cut(cut) => Some(Next::Cut(cut)),
                Step::Again => None,
                Step::Close => {
                    open.source.close().with_context(|| open.input.name())?;
                    self.base += open.source.offset();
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

    fn open(&self, input: &'a Input) -> anyhow::Result<Open<'a>> {
        let source = Source::open(input)?;
        if self.inputs.shard.is_some() {
            ensure!(
                self.range != EVERYTHING && source.left().is_some(),
                "--shard needs plain files: not a pipe, an archive, UTF-16 or Parquet"
            );
        } else if source.left().is_none() {
            self.control.set_total(0);
        }
        Ok(Open { input, source, file: None, lines: None, heading: Vec::new() })
    }

    fn identify(&mut self, open: &mut Open<'_>) -> anyhow::Result<Step> {
        let (text, ended) = open.source.rest();
        if ended && text.is_empty() {
            return Ok(Step::Close);
        }
        let Some(detected) = detect(text, ended, &self.inputs.hints)? else {
            return Ok(Step::Starved);
        };
        let (dialect, (preamble, records)) = (&detected.dialect, text.split_at(detected.start));
        ensure!(
            self.printer.format != Format::Keep || !dialect.is_multiline(),
            "--format keep needs a record a line, not rows of cells; try --format pair"
        );
        ensure!(
            self.inputs.shard.is_none() || !starts_multiline(dialect, records, ended),
            "--shard needs a record a line, and these records span several"
        );
        let header = self.printer.header(dialect);
        if header != self.header {
            let is_ours = self.skip == 0 && self.range.contains(&self.base);
            open.heading = if is_ours { header.clone() } else { Vec::new() };
            self.header = header;
        }
        open.lines = Some(memchr::memchr_iter(dialect.newline, preamble).count() as u64);
        open.source.skip(detected.start);
        open.file = Some(Arc::new(File::new(open.input.name(), open.source.wrapping, detected)));
        Ok(Step::Again)
    }

    fn is_passing(&self, open: &Open<'_>) -> bool {
        let at = self.base + open.source.offset();
        at < self.range.start || self.skip > 0 && at < self.range.end
    }

    /// Passes over the records at hand that come before the shard or are skipped.
    fn pass(&mut self, open: &mut Open<'_>, file: &File) -> Step {
        let before = self.passed;
        let step = loop {
            if !self.is_passing(open) {
                break Step::Again;
            }
            let (text, ended) = open.source.first(MAX_RECORD + 1);
            let Some((bytes, lines, is_record)) = file.dialect.step(text, ended) else {
                break if ended { Step::Close } else { Step::Starved };
            };
            if self.base + open.source.offset() >= self.range.start {
                self.skip -= u64::from(is_record);
                self.control.advance(0, bytes as u64);
            }
            self.passed += u64::from(is_record);
            open.lines = open.lines.map(|before| before + u64::from(lines));
            open.source.skip(bytes);
        };
        file.count(self.passed - before);
        step
    }

    fn cut(&mut self, open: &mut Open<'_>, file: Arc<File>, wanted: usize) -> Step {
        let in_range = self.range.end.saturating_sub(self.base + open.source.offset());
        // Chunks shrink towards the end of the input, so that the threads finish together.
        let left = open.source.left().filter(|_| self.threads > 1 && self.unopened.len() == 0);
        let share = left.map_or(in_range, |left| left.min(in_range) / (4 * self.threads as u64));
        let (text, ended) = open.source.first(MAX_RECORD + 1);
        let (bytes, shape) = match in_range {
            0 => (0, file.dialect.shape),
            _ => file.dialect.cut(
                text,
                share.min(wanted as u64) as usize,
                open.source.unquoted(),
                ended,
            ),
        };
        let is_last = ended && bytes == text.len();
        if bytes == 0 && in_range > 0 && !ended {
            return Step::Starved;
        } else if bytes == 0 && open.lines.is_none() {
            return Step::Close;
        }
        let records = std::mem::take(&mut self.passed);
        let opening = open.lines.take().map(|lines| Origin { lines, records });
        let (text, heading) = (open.source.take(bytes), std::mem::take(&mut open.heading));
        self.number += 1;
        Step::Cut(Cut { number: self.number - 1, file, shape, text, heading, opening, is_last })
    }

    fn refill(&self, open: &mut Open<'_>) -> anyhow::Result<Option<Stall>> {
        let name = || open.input.name();
        if open.source.rest().0.len() <= MAX_RECORD {
            return open.source.refill().with_context(name);
        }
        let before = || self.ledger.enter(self.number, Counts::default()).wait().lines;
        let line = open.lines.unwrap_or_else(before) + 1;
        Err(anyhow!("{}:{line}: this record is longer than the limit of 1 MiB", name()))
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
