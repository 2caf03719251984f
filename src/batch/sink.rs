//! The serial end of the pipeline: it sees each chunk's results in input order.

use std::io::Write;
use std::sync::Arc;

use anyhow::Context;

use super::chunk::File;
use super::complaints::{self, Complaints};
use super::reply::Results;
use super::{Control, Totals};
use crate::engine::Setup;
use crate::job::status::Status;

/// What a run did.
#[derive(Debug, Default)]
pub(crate) struct Report {
    pub totals: Totals,
    /// The bytes of output.
    pub written: u64,
    /// What was decided about the files, without repeats.
    pub layouts: Vec<String>,
    /// The engines that searched, without repeats.
    pub engines: Vec<Setup>,
    /// What stopped the run early, unless it was only cancelled.
    pub error: Option<anyhow::Error>,
}

/// A finished chunk.
#[derive(Default)]
pub(super) struct Done {
    pub results: Results,
    pub file: Option<Arc<File>>,
    /// Whether the chunk ends its file.
    pub is_last: bool,
    pub engine: Option<Setup>,
    pub error: Option<anyhow::Error>,
}

type Sift<'a> = &'a (dyn Fn(&[&[u8]]) -> Vec<bool> + Sync);

pub(super) struct Sink<'a> {
    out: &'a mut (dyn Write + Send),
    sift: Sift<'a>,
    control: &'a Control,
    complaints: Complaints,
    report: Report,
}

impl<'a> Sink<'a> {
    pub fn new(out: &'a mut (dyn Write + Send), sift: Sift<'a>, control: &'a Control) -> Self {
        Sink { out, sift, control, complaints: Complaints::default(), report: Report::default() }
    }

    /// Writes a chunk, and gives back its emptied buffer.
    pub fn write(&mut self, mut done: Done) -> Vec<u8> {
        if self.report.error.is_none() {
            self.report.error = done.error.take().or_else(|| self.deliver(&mut done).err());
        }
        if self.report.error.is_some() {
            self.control.cancel.set();
        }
        done.results.text.clear();
        done.results.text
    }

    fn deliver(&mut self, done: &mut Done) -> anyhow::Result<()> {
        let results = &mut done.results;
        if !results.offers.is_empty() {
            self.drop_refused(results);
        }
        let written = self.out.write_all(&results.text).and_then(|()| self.out.flush());
        written.context("cannot write the results")?;
        self.report.written += results.text.len() as u64;
        let bad = [Status::Invalid, Status::Malformed].map(|it| results.totals.with_status(it));
        self.complaints.add(bad.iter().sum(), results.complaints.drain(..), self.control);
        let disagreed = self.report.totals.disagreed;
        complaints::list(results.disagreements.drain(..), disagreed, self.control);
        self.report.totals.add(&results.totals);
        self.control.advance(results.totals.records(), results.totals.bytes);
        if let Some(file) = &done.file {
            if done.results.totals.records() > 0 {
                self.note(&file.layout, done.engine);
            }
            if done.is_last {
                file.check_count(self.control);
            }
        }
        Ok(())
    }

    fn drop_refused(&self, Results { text, offers, keys, .. }: &mut Results) {
        let keys: Vec<_> = offers.iter().map(|(_, key)| &keys[key.clone()]).collect();
        let refused = offers.iter().zip((self.sift)(&keys)).filter(|&(_, keep)| !keep);
        let (mut kept, mut from, end) = (0, 0, text.len());
        for gap in refused.map(|((record, _), _)| record.clone()).chain(std::iter::once(end..end)) {
            text.copy_within(from..gap.start, kept);
            kept += gap.start - from;
            from = gap.end;
        }
        text.truncate(kept);
    }

    fn note(&mut self, layout: &String, engine: Option<Setup>) {
        let Report { layouts, engines, .. } = &mut self.report;
        if !layouts.contains(layout) {
            layouts.push(layout.clone());
        }
        if let Some(engine) = engine
            && engines.iter().all(|known| known.name() != engine.name())
        {
            engines.push(engine);
        }
    }

    pub fn finish(self) -> Report {
        self.complaints.finish(self.control);
        self.report
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_disagreement_is_counted_and_the_first_twenty_are_shown() {
        let (control, mut out) = (Control::default(), Vec::new());
        let mut sink = Sink::new(&mut out, &|_| unreachable!(), &control);
        for chunk in ["first", "second"] {
            let mut done = Done::default();
            done.results.totals.disagreed = 15;
            done.results.disagreements = vec![chunk.to_owned(); 15];
            sink.write(done);
        }
        assert_eq!(sink.finish().totals.disagreed, 30);
        assert_eq!(control.take_messages(), [vec!["first"; 15], vec!["second"; 5]].concat());
    }
}
