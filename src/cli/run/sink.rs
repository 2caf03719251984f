//! The serial end of a run: it takes each part of the results in input order, writes it, and adds it
//! to the totals.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Context;
use crc32fast::Hasher;

use super::resume::{Checkpoints, Checksums};
use super::summary::Summary;
use super::{Sums, Totals};
use crate::cli::Exit;
use crate::cli::exit::is_closed_pipe;
use crate::engine::ResolvedEngine;
use crate::input::{File, PassedOver};
use crate::ops::Verdict;
use crate::output::{Draft, Encoder, Printed};
use crate::parallel::Monitor;

/// How many bad records, and how many disagreements, get a message of their own.
pub(super) const MAX_MESSAGES: usize = 20;

/// Some consecutive results, on their way from a worker to the sink.
#[derive(Default)]
pub(crate) struct Part<S> {
    /// It is `None` for records that were only read.
    pub(super) printed: Option<anyhow::Result<Printed>>,
    /// The stretches of that which are not to be written.
    pub(super) dropped: Vec<Range<usize>>,
    /// The size of the results at its end that belong to a record with more to come.
    pub(super) unfinished: usize,
    /// Whether the run stopped before that record was finished.
    pub(super) is_cut_short: bool,
    pub totals: Totals,
    pub sums: S,
    /// The number of its records, if they are among those that the run passes over.
    pub skipped: Option<u64>,
    /// They are kept only if the run has checkpoints.
    pub(super) checksums: Option<Checksums>,
    /// Messages about the first bad records.
    pub(super) complaints: Vec<String>,
    /// Messages about the first disagreements of a cross-check.
    pub(super) disagreements: Vec<String>,
    /// The results of each record that has an attachment, and its stretch of `attachments`.
    pub(super) attached: Vec<(Range<usize>, Range<usize>)>,
    pub(super) attachments: Vec<u8>,
    pub(super) source: Option<PartSource>,
    pub engine: Option<ResolvedEngine>,
}

/// The text or the rows that a part answers.
pub(super) struct PartSource {
    pub file: Arc<File>,
    pub ends_file: bool,
    /// After any decompression.
    pub bytes: u64,
    pub passed_over: PassedOver,
}

impl<S> Part<S> {
    /// Takes the finished results, and gives the memory that the part takes. `input` is the checksum
    /// of its records, if the run has checkpoints.
    pub fn seal(&mut self, draft: Draft, input: Option<Hasher>) -> usize {
        let size = draft.size() + self.attachments.len();
        self.printed = Some(draft.finish());
        self.checksums = input.map(|input| Checksums { input, ..Checksums::default() });
        self.sum_output();
        size
    }

    fn sum_output(&mut self) {
        if let (Some(checksums), Some(Ok(printed))) = (&mut self.checksums, &self.printed) {
            // A header with no record after it would be written again by a run that starts here.
            let has_records = self.totals.records() > 0;
            let whole = if has_records { printed.text().len() - self.unfinished } else { 0 };
            checksums.set_output(printed.text().split_at(whole));
        }
    }

    /// The results that are to be written.
    fn take_printed(&mut self) -> anyhow::Result<Option<Printed>> {
        if let (Some(Ok(printed)), [_, ..]) = (&mut self.printed, &self.dropped[..]) {
            printed.remove(&self.dropped)?;
            self.sum_output();
        }
        self.printed.take().transpose()
    }
}

pub(crate) struct Sink<'a, S> {
    pub monitor: &'a Monitor,
    /// The records to pass over: those of `--skip`, or those that an earlier run answered.
    pub skip: u64,
    /// With none, the results go nowhere.
    pub(super) encoder: Option<Encoder>,
    pub(super) checkpoints: Option<Checkpoints>,
    /// Whether to go on when nobody reads the output.
    pub(super) outlives_reader: bool,
    /// These cover exactly the records whose results are written whole, by this run or an earlier one.
    pub summary: Summary,
    pub sums: S,
    /// The messages that were given so far, about bad records and about disagreements.
    listed: [usize; 2],
}

impl<'a, S: Sums> Sink<'a, S> {
    /// A sink that only adds up.
    pub(super) fn new(monitor: &'a Monitor) -> Self {
        Sink {
            monitor,
            skip: 0,
            encoder: None,
            checkpoints: None,
            outlives_reader: false,
            summary: Summary::default(),
            sums: S::default(),
            listed: [0; 2],
        }
    }

    /// Whether each part needs checksums.
    pub fn has_checkpoints(&self) -> bool {
        self.checkpoints.is_some()
    }

    /// Whether the skipped records must be answered again, though their results are not written.
    pub fn replays(&self) -> bool {
        self.checkpoints.as_ref().is_some_and(Checkpoints::replays)
    }

    /// Writes a part, and gives back memory to print into again. An error cancels the run.
    pub fn write(&mut self, part: anyhow::Result<Part<S>>) -> anyhow::Result<Vec<u8>> {
        let mut buffer =
            part.and_then(|it| self.deliver(it)).inspect_err(|_| self.monitor.cancel.set())?;
        buffer.clear();
        Ok(buffer)
    }

    fn deliver(&mut self, mut part: Part<S>) -> anyhow::Result<Vec<u8>> {
        let records = part.totals.records();
        let mut buffer = Vec::new();
        if let (Some(printed), None) = (part.take_printed()?, part.skipped) {
            // A reader that has seen enough must not hide a failure among what it was offered.
            self.summary.least_exit = self.summary.least_exit.max(part.totals.exit());
            buffer = self.encode(printed, records)?;
            self.summary.written += records;
        }
        let work = part.source.as_ref().map_or(records, |source| source.bytes);
        self.monitor.advance(records, work);
        // A plain `--skip` starts a job of its own, to which the skipped records do not belong.
        if part.skipped.is_none() || self.has_checkpoints() {
            self.summary.note(&part.source, part.engine, records, part.skipped.unwrap_or(0));
            self.summary.totals.add(part.totals);
            self.sums.add(part.sums);
            for (messages, listed) in
                [part.complaints, part.disagreements].into_iter().zip(&mut self.listed)
            {
                for message in messages.into_iter().take(MAX_MESSAGES - *listed) {
                    self.monitor.warn(message);
                    *listed += 1;
                }
            }
        }
        if let (Some(checkpoints), Some(checksums)) = (&mut self.checkpoints, &part.checksums) {
            match part.skipped {
                Some(skipped) => checkpoints.pass_over(skipped, checksums)?,
                None if checkpoints.advance(records, checksums) => {
                    checkpoints.save(&self.summary, &self.sums)?
                }
                None => {}
            }
        }
        Ok(buffer)
    }

    fn encode(&mut self, printed: Printed, records: u64) -> anyhow::Result<Vec<u8>> {
        let Some(encoder) = &mut self.encoder else { return Ok(Vec::new()) };
        if let Some(checkpoints) =
            self.checkpoints.as_mut().filter(|_| records > 0 || !printed.text().is_empty())
        {
            checkpoints.take_over()?;
        }
        match encoder.write(printed) {
            Err(error) if self.outlives_reader && is_closed_pipe(&error) => Ok(Vec::new()),
            written => written.context("cannot write the results"),
        }
    }

    /// Ends the output. A partial file of a run that `is_complete` is then ready to be renamed. Any
    /// other is left so that it can be continued, or else is at least made whole.
    pub(super) fn close(&mut self, is_complete: bool) -> anyhow::Result<()> {
        let bad =
            [Verdict::Invalid, Verdict::Malformed].map(|it| self.summary.totals.with_verdict(it));
        let bad: u64 = bad.iter().sum();
        if self.listed[0] == MAX_MESSAGES && bad > MAX_MESSAGES as u64 {
            self.monitor.warn(format!(
                "{bad} records are invalid or malformed; only the first {MAX_MESSAGES} are listed"
            ));
        }
        self.summary.serial_time =
            [self.monitor.source_time.elapsed(), self.monitor.sink_time.elapsed()];
        if let Some(encoder) = self.encoder.take() {
            self.summary.serial_time[1] =
                self.summary.serial_time[1].saturating_sub(encoder.write_time());
            encoder.finish().context("cannot write the results")?;
        }
        match &mut self.checkpoints {
            Some(checkpoints) if is_complete => checkpoints.take_over(),
            Some(checkpoints) => checkpoints.set_aside(&self.summary, &self.sums),
            None => Ok(()),
        }
    }
}

impl Summary {
    /// The least exit code that the records so far call for.
    pub(super) fn exit(&self) -> Exit {
        self.totals.exit().max(self.least_exit)
    }
}
