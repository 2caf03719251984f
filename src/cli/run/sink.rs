//! The serial end of a run: it sees each part of the results in input order.

use std::io::{ErrorKind, Write};

use anyhow::Context;

use super::part::MAX_MESSAGES;
use super::{Aggregate, Part, Totals};
use crate::engine::ResolvedEngine;
use crate::ops::Verdict;
use crate::parallel::Monitor;

/// What a run did. It covers exactly the records whose results were written whole.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub totals: Totals,
    /// The bytes of output, and how many at their end belong to a record that was cut short.
    pub written: (u64, u64),
    /// What was decided about the files, without repeats.
    pub layouts: Vec<String>,
    /// The engines that searched, without repeats.
    pub engines: Vec<ResolvedEngine>,
    pub is_cross_checked: bool,
}

pub(crate) struct Sink<'a> {
    pub out: &'a mut (dyn Write + Send),
    pub aggregate: &'a dyn Aggregate,
    pub monitor: &'a Monitor,
    /// Whether to go on when nobody reads the output.
    pub outlives_reader: bool,
    pub summary: Summary,
}

impl Sink<'_> {
    /// Writes a part, and gives back its emptied buffer. An error cancels the run.
    pub fn write(&mut self, part: anyhow::Result<Part>) -> anyhow::Result<Vec<u8>> {
        let mut part = part.inspect_err(|_| self.monitor.cancel.set())?;
        self.deliver(&mut part).inspect_err(|_| self.monitor.cancel.set())?;
        part.text.clear();
        Ok(part.text)
    }

    fn deliver(&mut self, part: &mut Part) -> anyhow::Result<()> {
        self.drop_refused(part)?;
        match self.out.write_all(&part.text) {
            Err(error) if self.outlives_reader && error.kind() == ErrorKind::BrokenPipe => {}
            written => written.context("cannot write the results")?,
        }
        let Summary { totals, written, layouts, engines, .. } = &mut self.summary;
        *written = (written.0 + part.text.len() as u64, part.unfinished as u64);
        for (messages, before) in
            [(&mut part.complaints, bad(totals)), (&mut part.disagreements, totals.disagreed)]
        {
            let room = (MAX_MESSAGES as u64).saturating_sub(before) as usize;
            messages.drain(..).take(room).for_each(|message| self.monitor.warn(message));
        }
        totals.add(&part.totals);
        let records = part.totals.records();
        let work = if part.file.is_some() { part.totals.bytes } else { records };
        self.monitor.advance(records, work);
        engines.extend(part.engine.filter(|new| engines.iter().all(|it| it.name() != new.name())));
        if let Some((file, is_last)) = &part.file {
            if records > 0 && !layouts.contains(&file.layout) {
                layouts.push(file.layout.clone());
            }
            if *is_last {
                file.check_count(self.monitor);
            }
        }
        Ok(())
    }

    fn drop_refused(
        &self,
        Part { text, attached, attachments, .. }: &mut Part,
    ) -> anyhow::Result<()> {
        let (mut kept, mut from) = (0, 0);
        for (record, attachment) in attached {
            if !self.aggregate.in_order(&attachments[attachment.clone()])? {
                text.copy_within(from..record.start, kept);
                (kept, from) = (kept + record.start - from, record.end);
            }
        }
        text.drain(kept..from);
        Ok(())
    }

    pub fn finish(self) -> Summary {
        let bad = bad(&self.summary.totals);
        if bad > MAX_MESSAGES as u64 {
            self.monitor.warn(format!(
                "{bad} records are invalid or malformed; only the first {MAX_MESSAGES} are listed"
            ));
        }
        self.summary
    }
}

fn bad(totals: &Totals) -> u64 {
    totals.with_verdict(Verdict::Invalid) + totals.with_verdict(Verdict::Malformed)
}
