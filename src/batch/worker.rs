//! One thread of the pipeline: it reads chunks, feeds its engine, and answers what comes back.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::Context;

use super::chunk::{Chunk, Cut, File};
use super::feed::{Feed, Next};
use super::ledger::Ledger;
use super::order::Order;
use super::pace::Pace;
use super::reply::Results;
use super::searcher::Searcher;
use super::sink::Done;
use super::{Control, Job, Plan, Reply};
use crate::engine::{Batch, Outcome};
use crate::format::{Entry, Records};
use crate::grid::Shape;
use crate::job::status::Status;

pub(super) struct Worker<'a, 's, J: Job> {
    plan: &'a Plan,
    job: &'a J,
    control: &'a Control,
    ledger: &'a Ledger,
    order: &'a Order<'s>,
    state: J::State,
    pace: Pace,
    /// The file and the shape that the job has accepted last.
    serving: Option<(Arc<File>, Shape)>,
    searcher: Option<Searcher>,
    /// The chunks whose batches are in the engine, oldest first.
    searching: VecDeque<Chunk>,
    spare: Vec<(Vec<Entry>, Batch)>,
}

impl<'a, 's, J: Job> Worker<'a, 's, J> {
    pub fn new(
        plan: &'a Plan,
        job: &'a J,
        control: &'a Control,
        ledger: &'a Ledger,
        order: &'a Order<'s>,
    ) -> Self {
        Worker {
            plan,
            job,
            control,
            ledger,
            order,
            state: J::State::default(),
            pace: Pace::new(J::CHUNK_TIME),
            serving: None,
            searcher: None,
            searching: VecDeque::new(),
            spare: Vec::new(),
        }
    }

    pub fn run(&mut self, feed: &Mutex<Feed<'_>>) {
        while !self.control.cancel.is_set() {
            if !self.order.has_room() {
                self.drain();
                self.order.wait();
                continue;
            }
            if self.holds_its_share() {
                self.drain();
            }
            let next = feed.lock().unwrap().next(self.pace.bytes());
            match next {
                Next::Cut(cut) => self.take(cut),
                Next::Stalled(stall) => {
                    self.drain();
                    stall.wait();
                }
                Next::Failed(number, error) => self.fail(number, error),
                Next::End => break,
            }
        }
        self.drain();
    }

    /// An engine takes hundreds of puzzles in no time, which could be all of a small, hard file.
    fn holds_its_share(&self) -> bool {
        let (threads, total) = (rayon::current_num_threads() as u64, self.control.total());
        let held = || self.searching.iter().map(|chunk| chunk.cut.text.len() as u64).sum::<u64>();
        threads > 1 && total.is_some_and(|total| held() >= total / threads)
    }

    fn fail(&self, number: u64, error: anyhow::Error) {
        self.order.admit(0);
        self.order.submit(number, 0, Done { error: Some(error), ..Done::default() });
    }

    fn take(&mut self, cut: Cut) {
        let (started, bytes) = (Instant::now(), cut.text.len());
        cut.text.scout(rayon::current_num_threads(), cut.file.dialect.has_quotes());
        let (entries, mut batch) = self.spare.pop().unwrap_or((Vec::new(), Batch::new(cut.shape)));
        // Others may be waiting for this chunk's counts, so it is read before anything slow.
        let chunk = cut.read(entries, &mut batch, self.ledger);
        if let Err(error) = self.serve(&chunk) {
            return self.fail(chunk.cut.number, error);
        }
        self.order.admit(bytes);
        match &mut self.searcher {
            Some(searcher) => {
                searcher.stream.feed(batch);
                self.searching.push_back(chunk);
                self.collect();
            }
            None => self.answer(chunk, batch),
        }
        self.pace.observe_time(bytes, started.elapsed());
    }

    /// Gets the job and the engine ready for a chunk's file and shape.
    fn serve(&mut self, Chunk { cut, entries, .. }: &Chunk) -> anyhow::Result<()> {
        let is_served = |(file, shape): &_| Arc::ptr_eq(file, &cut.file) && *shape == cut.shape;
        if self.serving.as_ref().is_some_and(is_served) {
            return Ok(());
        }
        if self.serving.as_ref().is_none_or(|&(_, shape)| shape != cut.shape) || entries.is_empty()
        {
            self.drain();
            (self.serving, self.searcher) = (None, None);
        }
        if entries.is_empty() {
            return Ok(());
        }
        let name = || cut.file.name.clone();
        self.job.accept(&cut.file.dialect, cut.shape).with_context(name)?;
        if let (None, Some(search)) = (&self.searcher, self.plan.search) {
            let searcher = Searcher::new(search, cut.shape, &self.control.cancel);
            self.searcher = Some(searcher.with_context(name)?);
        }
        self.serving = Some((cut.file.clone(), cut.shape));
        Ok(())
    }

    fn drain(&mut self) {
        if let Some(searcher) = &mut self.searcher {
            searcher.stream.drain();
            self.collect();
        }
    }

    fn collect(&mut self) {
        while let Some(batch) = self.searcher.as_mut().and_then(|it| it.stream.finished()) {
            let chunk = self.searching.pop_front().expect("each batch that was fed has a chunk");
            self.answer(chunk, batch);
        }
    }

    fn answer(&mut self, mut chunk: Chunk, batch: Batch) {
        let mut results = Results { text: self.order.buffer(), ..Results::default() };
        results.text.append(&mut chunk.cut.heading);
        let records = chunk.records(&batch);
        if let Some(searcher) = &mut self.searcher {
            searcher.cross_check(&records, &mut results);
        }
        if !self.control.cancel.is_set() {
            self.job.prepare(&mut self.state, &records, &self.control.cancel);
            self.answer_each(&records, &mut results);
        }
        // Searches may have been cut short, so the output ends before this chunk.
        if self.control.cancel.is_set() {
            return;
        }
        let Chunk { cut, entries, .. } = chunk;
        let bytes = cut.text.len();
        results.totals.bytes = bytes as u64;
        results.totals.count_searches(batch.outcomes());
        self.pace.observe_output(bytes, results.text.len());
        let engine =
            self.searcher.as_ref().map(|searcher| searcher.setup).filter(|_| batch.len() > 0);
        self.order.submit(
            cut.number,
            bytes,
            Done { results, file: Some(cut.file), is_last: cut.is_last, engine, error: None },
        );
        self.spare.push((entries, batch));
    }

    /// Out of line, so that its loop has the registers to itself.
    #[inline(never)]
    fn answer_each(&mut self, records: &Records<'_>, results: &mut Results) {
        let (printer, only) = (&self.plan.printer(), self.plan.only.as_ref());
        for record in records.iter().take_while(|_| !self.control.cancel.is_set()) {
            let reply = Reply { record, printer, only, results };
            if let Err(fault) = record.slot() {
                reply.complain(Status::Malformed, fault);
            } else if record.outcome().is_some_and(Outcome::may_be_clash)
                && let Some(clash) = record.puzzle().clash()
            {
                reply.invalid(clash);
            } else {
                self.job.answer(&mut self.state, record, reply);
            }
        }
    }
}

/// The other workers must not wait for the chunks of one that has panicked.
impl<J: Job> Drop for Worker<'_, '_, J> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.control.cancel.set();
        }
    }
}
