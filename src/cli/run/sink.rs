//! The serial end of a run: it sees each part of the results in input order.

use super::part::MAX_MESSAGES;
use super::{Aggregate, Destination, Part, Totals};
use crate::engine::ResolvedEngine;
use crate::input::PassedOver;
use crate::ops::Verdict;
use crate::parallel::Monitor;

/// What a run did. It covers exactly the records whose results were written whole.
#[derive(Debug, Default)]
pub(crate) struct Summary {
    pub totals: Totals,
    /// What was decided about the files, without repeats.
    pub layouts: Vec<String>,
    /// The lines that were neither records nor headers, and the file of the first.
    pub passed_over: (PassedOver, String),
    /// The engines that searched, without repeats.
    pub engines: Vec<ResolvedEngine>,
    pub is_cross_checked: bool,
}

pub(crate) struct Sink<'a> {
    /// With none, the results go nowhere.
    pub out: Option<&'a mut Destination>,
    pub aggregate: &'a dyn Aggregate,
    pub monitor: &'a Monitor,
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
        if part.skipped.is_some() {
            return self.pass_over(part);
        }
        self.drop_refused(part)?;
        let Summary { totals, layouts, passed_over, engines, .. } = &mut self.summary;
        if let Some(out) = &mut self.out {
            out.write(part)?;
        }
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
            if passed_over.0.add(part.passed_over) {
                passed_over.1.clone_from(&file.name);
            }
            if *is_last {
                file.check_count(self.monitor);
            }
        }
        Ok(())
    }

    fn pass_over(&mut self, part: &Part) -> anyhow::Result<()> {
        for (_, attachment) in &part.attached {
            self.aggregate.recall(&part.attachments[attachment.clone()]);
        }
        self.monitor.advance(0, part.totals.bytes);
        self.out.as_mut().map_or(Ok(()), |out| out.pass_over(part))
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
