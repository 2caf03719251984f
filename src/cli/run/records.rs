//! A run over input records: from the shared options, through an operation, to parts of output.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Context;

use super::part::MAX_MESSAGES;
use super::{Part, Plan, Presenter, Reply, Run, Sink};
use crate::cli::{BatchArgs, Exit};
use crate::engine::Batch;
use crate::grid::{Clash, Shape};
use crate::input::table::Needed;
use crate::input::text::Entry;
use crate::input::{Chunk, Content, Feed, Inputs, Record, Records};
use crate::ops::cross_check::Comparison;
use crate::ops::{Client, Details, Failure, Operation, OperationWorker, Results};
use crate::ops::{Unsupported, Verdict};
use crate::output::{Origin, puzzle_as_typed};
use crate::parallel::{self, Monitor, Outlet};

impl BatchArgs {
    /// Runs `operation` over the inputs, and prints the summary.
    pub fn run<O: Operation>(
        &self,
        plan: Plan,
        operation: &O,
        presenter: &impl Presenter<O>,
    ) -> anyhow::Result<Exit> {
        self.run_on(self.input.inputs()?, &[], plan, operation, presenter)
    }

    /// As `run`, for a command that reads `more` files, which the output must not replace either.
    pub fn run_on<O: Operation>(
        &self,
        inputs: Inputs,
        more: &[&Path],
        plan: Plan,
        operation: &O,
        presenter: &impl Presenter<O>,
    ) -> anyhow::Result<Exit> {
        let inputs = &Inputs { shard: self.part.shard, ..inputs };
        let plan = &plan.choosing(&self.only)?.writing(self.run.destination())?;
        let search = operation.search();
        // Threads cannot speed up one puzzle, unless its solutions are counted or its work is split.
        // A list needs a watcher, whose ticks flush it.
        let is_brief = self.run.threads.is_none_or(|threads| threads == 1)
            && !O::SPLITS_PUZZLES
            && !plan.has_many_results
            && search.is_some_and(|search| search.question.limit <= 2)
            && inputs.size().is_some_and(|size| size < 2 * Shape::CLASSIC.cells() as u64);
        let (args, part, aggregate) = (&self.run, &self.part, presenter);
        Run { args, part, plan, inputs, also_read: more, aggregate, is_brief }.live(|skip, sink| {
            sink.summary.is_cross_checked = search.is_some_and(|it| it.cross_check.is_some());
            drive(Inputs { skip, ..inputs.clone() }, plan, operation, presenter, sink)
        })
    }
}

/// Takes every record through `operation` and `presenter` to `sink`, on the current rayon pool.
pub(crate) fn drive<O: Operation>(
    inputs: Inputs,
    plan: &Plan,
    operation: &O,
    presenter: &impl Presenter<O>,
    sink: &mut Sink<'_>,
) -> anyhow::Result<()> {
    let (monitor, buffers) = (sink.monitor, &Mutex::new(Vec::new()));
    let sums_records = sink.out.as_ref().is_some_and(|out| out.keeps_checkpoints());
    let needed = match plan.printer().prints_source() && sink.out.is_some() {
        true => Needed::Everything,
        false if plan.reads_answers => Needed::Grids,
        false => Needed::Puzzles,
    };
    let inputs = &Inputs { needed, ..inputs };
    let client =
        || RecordClient { plan, presenter, monitor, sums_records, buffers, entries: Vec::new() };
    let worker = || OperationWorker::new(operation, client(), &monitor.cancel);
    parallel::run(Feed::new(inputs, monitor), worker, &monitor.cancel, |part| {
        let (buffer, mut buffers) = (sink.write(part)?, buffers.lock().unwrap());
        if buffers.len() < 8 * rayon::current_num_threads() {
            buffers.push(buffer);
        }
        Ok(())
    })
}

struct RecordClient<'a, P> {
    plan: &'a Plan,
    presenter: &'a P,
    monitor: &'a Monitor,
    /// Whether each part gets the checksum of its records.
    sums_records: bool,
    /// Memory to use again, for output and for entries.
    buffers: &'a Mutex<Vec<Vec<u8>>>,
    entries: Vec<Vec<Entry>>,
}

impl<O: Operation, P: Presenter<O>> Client<O> for RecordClient<'_, P> {
    type Chunk = Chunk;
    type Loaded = Records;
    type Part = Part;
    type Error = anyhow::Error;

    fn load(&mut self, chunk: Chunk, batch: &mut Batch) -> Records {
        let records = Records::read(chunk, self.entries.pop().unwrap_or_default(), batch);
        if self.is_unanswered(&records) {
            batch.reset(batch.shape());
        }
        records
    }

    fn accept(
        &self,
        records: &Records,
        serve: impl FnOnce(bool) -> Result<(), Unsupported>,
    ) -> anyhow::Result<()> {
        let file = &records.chunk.file;
        self.plan.printer().accept(&file.dialect).with_context(|| file.name.clone())?;
        if records.len() == 0 || self.is_unanswered(records) {
            return Ok(());
        }
        let served = self.presenter.accept(file).and_then(|()| Ok(serve(file.dialect.marks)?));
        served.with_context(|| file.name.clone())
    }

    fn deliver(
        &mut self,
        records: Records,
        results: &mut Results<'_, O>,
        outlet: &mut Outlet<'_, Part, anyhow::Error>,
    ) {
        let (mut part, batch, chunk) = (self.new_part(), results.batch, &records.chunk);
        if self.is_unanswered(&records) {
            part.totals.bytes = chunk.bytes() as u64;
            self.seal(&mut part, &records, 0..records.len());
            return outlet.finish(part, 0, true);
        }
        let puzzles = records.iter(batch).filter_map(|it| Some((it.slot().ok()?, it.position())));
        let comparisons = results.cross_check(puzzles);
        if !comparisons.is_empty() && outlet.is_stopped() {
            return outlet.finish(part, 0, false);
        }
        note_comparisons(records.iter(batch), comparisons, &mut part);
        if let Some(before) = &chunk.follows {
            // Files that follow one another under the same header share it.
            let header = self.plan.printer().header(&chunk.file.dialect);
            if before.as_ref().is_none_or(|it| self.plan.printer().header(&it.dialect) != header) {
                part.text.extend(header);
            }
        }
        let mut sent = 0;
        let answered = self.present_each(&records, results, &mut part, &mut |part| {
            let mut part = std::mem::replace(part, self.new_part());
            let held = sent..sent + part.totals.records() as usize;
            sent = held.end;
            self.seal(&mut part, &records, held);
            let bytes = part.bytes();
            outlet.send(part, bytes);
            !outlet.is_stopped()
        });
        self.seal(&mut part, &records, sent..answered);
        let is_whole = answered == records.len();
        let unanswered = records.iter(batch).skip(answered).find_map(|it| it.slot().ok());
        let searched = batch.outcomes().iter().take(unanswered.unwrap_or(usize::MAX));
        part.totals.count_searches(searched);
        part.totals.bytes = (chunk.bytes() * answered.max(1) / records.len().max(1)) as u64;
        part.file = Some((chunk.file.clone(), chunk.is_last && is_whole));
        part.passed_over = records.passed_over();
        part.engine = results.engine.filter(|_| batch.len() > 0);
        let bytes = part.bytes();
        outlet.finish(part, bytes, is_whole);
        self.entries.push(records.entries);
    }
}

impl<P> RecordClient<'_, P> {
    fn new_part(&self) -> Part {
        Part { text: self.buffers.lock().unwrap().pop().unwrap_or_default(), ..Part::default() }
    }

    /// Whether the records are read only to be counted and checked.
    fn is_unanswered(&self, records: &Records) -> bool {
        records.chunk.is_skipped && !self.plan.recalls_skipped
    }

    /// Says which of the records a part stands for.
    fn seal(&self, part: &mut Part, records: &Records, held: Range<usize>) {
        if records.chunk.is_skipped {
            part.skipped = Some(held.len() as u64);
        }
        if !self.plan.encoding.is_text() {
            let Chunk { file, shape, content, .. } = &records.chunk;
            let rows = if let Content::Rows(it) = content { Some(it.rows.clone()) } else { None };
            part.origin = Some(Origin { shape: *shape, file: Some(file.clone()), rows });
        }
        if self.sums_records {
            records.checksum(held, &mut part.checksum);
        }
    }

    /// Returns how many records were answered before the run was cancelled. It is out of line, so
    /// that its loop has the registers to itself.
    #[inline(never)]
    fn present_each<O: Operation>(
        &self,
        records: &Records,
        results: &mut Results<'_, O>,
        part: &mut Part,
        flush: &mut dyn FnMut(&mut Part) -> bool,
    ) -> usize
    where
        P: Presenter<O>,
    {
        let (printer, only) = (&self.plan.printer(), self.plan.only.as_ref());
        let monitor = self.monitor;
        for (index, record) in records.iter(results.batch).enumerate() {
            let start = part.text.len();
            let reply = Reply { record, printer, only, monitor, part, flush: Some(flush), start };
            match record.slot().map(|slot| results.get(slot, &record)) {
                Ok(Ok(result)) => self.presenter.present(result, reply),
                Ok(Err(Failure::Verdict(it))) => self.presenter.present_failure(it, None, reply),
                Ok(Err(Failure::Clash(Clash { digit, house }))) => {
                    let cause = format!("{} is given twice in {house}", record.symbol(digit));
                    complain(self.presenter, Verdict::Invalid, &cause, reply);
                }
                Ok(Err(Failure::Cancelled)) => return index,
                Err(fault) => {
                    complain(self.presenter, Verdict::Malformed, &fault.to_string(), reply)
                }
            }
            if part.is_cut_short {
                return index;
            }
        }
        records.len()
    }
}

#[cold]
fn complain<O: Operation>(to: &impl Presenter<O>, verdict: Verdict, cause: &str, reply: Reply<'_>) {
    if reply.part.complaints.len() < MAX_MESSAGES {
        reply.part.complaints.push(format!("{}: {cause}", reply.record.place()));
    }
    to.present_failure(verdict, Some(cause), reply);
}

fn note_comparisons<'a>(
    mut records: impl Iterator<Item = Record<'a>>,
    comparisons: Vec<(usize, Comparison)>,
    Part { totals, disagreements, .. }: &mut Part,
) {
    for (slot, comparison) in comparisons {
        match comparison {
            Comparison::Agreed => totals.agreed += 1,
            Comparison::GaveUp => totals.unconfirmed += 1,
            Comparison::Disagreed(opinions) => {
                totals.disagreed += 1;
                let record = records.find(|it| it.slot() == Ok(slot)).expect("it has a record");
                let (place, puzzle, [a, b]) = (record.place(), puzzle_as_typed(record), *opinions);
                disagreements.push(format!(
                    "{place}: the engines disagree\n  puzzle: {puzzle}\n  {a}\n  {b}"
                ));
            }
        }
    }
}
