//! A run over input records: from the shared options, through a command's operation, to parts of
//! output.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use anyhow::Context;
use crc32fast::Hasher;

use super::output_path::name;
use super::reply::{Flush, Only};
use super::sink::{MAX_MESSAGES, PartSource, Sink};
use super::{Command, Identity, Job, Part, Reply, Totals, watch};
use crate::cli::{BatchArgs, Exit, RunArgs};
use crate::engine::Batch;
use crate::grid::{Clash, Shape};
use crate::input::table::Needed;
use crate::input::text::Entry;
use crate::input::{Chunk, Feed, Inputs, Record, Records};
use crate::ops::cross_check::Comparison;
use crate::ops::{Client, Details, Failure, Operation, OperationWorker, Results};
use crate::ops::{Unsupported, Verdict};
use crate::output::{Draft, Format, Printer, puzzle_as_typed};
use crate::parallel::{self, Monitor, Outlet};

impl BatchArgs {
    /// Runs a command over the inputs, and prints the summary. With no `format`, the output's name
    /// decides.
    pub fn run(&self, command: &impl Command, format: Option<Format>) -> anyhow::Result<Exit> {
        self.run_on(self.input.inputs()?, &[], command, format)
    }

    /// As `run`, for a command that reads `more` files, which the output must not replace either.
    pub fn run_on<C: Command>(
        &self,
        inputs: Inputs,
        more: &[&Path],
        command: &C,
        format: Option<Format>,
    ) -> anyhow::Result<Exit> {
        let inputs = &Inputs { shard: self.part.shard, ..inputs };
        let only = Only::new(&self.only, command.verdicts(), &command.classes())?;
        let only = (!self.only.is_empty()).then_some(&only);
        let format = if only.is_some() { Some(Format::Records) } else { format };
        let (schema, path) = (command.schema(), self.run.destination());
        let search = command.operation().search();
        // Threads cannot speed up one puzzle, unless its solutions are counted or its work is split.
        // A list needs a watcher, whose ticks flush it.
        let is_brief = self.run.threads.is_none_or(|threads| threads == 1)
            && !C::Operation::SPLITS_PUZZLES
            && !schema.is_list
            && search.is_some_and(|search| search.question.limit <= 2)
            && inputs.size().is_some_and(|size| size < 2 * Shape::CLASSIC.cells() as u64);
        let printer = &Printer::new(schema, format, path).with_context(|| name(path))?;
        let mut identity = Identity::new(printer.format);
        identity.needs_replay = C::REMEMBERS;
        command.identify(&mut identity);

        let work = |sink: &mut Sink<'_, C::Sums>| {
            sink.outlives_reader = command.outlives_reader();
            sink.summary.is_cross_checked = search.is_some_and(|it| it.cross_check.is_some());
            drive(inputs, command, printer, only, sink)?;
            match sink.monitor.cancel.is_set() {
                true => Ok(()),
                false => command.finish(
                    sink.skip + sink.summary.written,
                    &sink.summary.totals,
                    &sink.sums,
                ),
            }
        };
        let job = Job {
            args: &self.run,
            part: &self.part,
            printer,
            identity,
            inputs,
            also_read: more,
            is_brief,
        };
        job.run(&work, &|totals, sums, findings| command.conclude(totals, sums, findings))
    }
}

/// Takes some inputs through a command for its own sake, with no output and no summary. It gives
/// their totals, or else the exit code of the signal that stopped it.
pub(crate) fn read_silently(
    inputs: &Inputs,
    command: &impl Command,
    args: &RunArgs,
) -> anyhow::Result<Result<Totals, Exit>> {
    let printer = &Printer::new(command.schema(), Some(Format::Custom), Path::new(""))?;
    let (totals, signal) = watch(args, |monitor| {
        let mut sink = Sink::new(monitor);
        let result = drive(inputs, command, printer, None, &mut sink);
        sink.close(true).and(result).map(|()| sink.summary.totals)
    })?;
    totals.map(|totals| signal.map_or(Ok(totals), Err))
}

/// Takes every record through `command` to `sink`, on the current rayon pool.
fn drive<C: Command>(
    inputs: &Inputs,
    command: &C,
    printer: &Printer,
    only: Option<&Only>,
    sink: &mut Sink<'_, C::Sums>,
) -> anyhow::Result<()> {
    let needed = if printer.prints_source() { Needed::Everything } else { inputs.needed };
    let inputs = &Inputs { needed, skip: sink.skip, ..inputs.clone() };
    let monitor = sink.monitor;
    let shared = &Shared {
        command,
        printer,
        only,
        monitor,
        has_checkpoints: sink.has_checkpoints(),
        answers_skipped: sink.replays() || C::REMEMBERS,
        buffers: Mutex::new(Vec::new()),
    };
    let client = || RecordClient { shared, entries: Vec::new(), last_size: 0 };
    let worker = || OperationWorker::new(command.operation(), client(), &monitor.cancel);
    parallel::run(Feed::new(inputs, monitor), worker, monitor, |part| {
        let buffer = sink.write(part.and_then(|part| in_order(command, part)))?;
        if buffer.capacity() > 0 {
            let mut buffers = shared.buffers.lock().unwrap();
            if buffers.len() < 8 * rayon::current_num_threads() {
                buffers.push(buffer);
            }
        }
        Ok(())
    })
}

/// Shows the command what it attached to a part's records, and drops those that it refuses.
fn in_order<C: Command>(command: &C, mut part: Part<C::Sums>) -> anyhow::Result<Part<C::Sums>> {
    if !part.attached.is_empty() {
        let attachments = part.attached.iter().map(|(_, it)| &part.attachments[it.clone()]);
        let are_kept = command.in_order(attachments, &mut part.sums)?;
        let refused = part.attached.iter().zip(are_kept).filter(|(_, is_kept)| !is_kept);
        part.dropped.splice(..0, refused.map(|((results, _), _)| results.clone()));
    }
    Ok(part)
}

/// What the workers of a run share.
struct Shared<'a, C> {
    command: &'a C,
    printer: &'a Printer,
    only: Option<&'a Only>,
    monitor: &'a Monitor,
    has_checkpoints: bool,
    /// Whether the skipped records are answered too, and not only read.
    answers_skipped: bool,
    /// Memory that the sink has finished with.
    buffers: Mutex<Vec<Vec<u8>>>,
}

struct RecordClient<'a, C> {
    shared: &'a Shared<'a, C>,
    /// Memory to use again.
    entries: Vec<Vec<Entry>>,
    /// The bytes that the last chunk printed, as a guess at those of the next.
    last_size: usize,
}

impl<C: Command> Client<C::Operation> for RecordClient<'_, C> {
    type Chunk = Chunk;
    type Loaded = Records;
    type Part = Part<C::Sums>;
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
        let accept = || {
            self.shared.printer.accept(&file.dialect)?;
            if records.len() > 0 && !self.is_unanswered(records) {
                self.shared.command.accept(file)?;
                serve(file.dialect.marks)?;
            }
            anyhow::Ok(())
        };
        accept().with_context(|| file.name.clone())
    }

    fn deliver(
        &mut self,
        records: Records,
        results: &mut Results<'_, C::Operation>,
        outlet: &mut Outlet<'_, Self::Part, anyhow::Error>,
    ) {
        let (batch, chunk) = (results.batch, &records.chunk);
        let mut part = Part::default();
        let mut draft = self.draft(&records);
        let mut sent = 0;
        let mut crc = self.shared.has_checkpoints.then(|| records.header_checksum());
        let answered = if self.is_unanswered(&records) {
            records.len()
        } else {
            let puzzles =
                records.iter(batch).filter_map(|it| Some((it.slot().ok()?, it.position())));
            let comparisons = results.cross_check(puzzles);
            if !comparisons.is_empty() && outlet.is_stopped() {
                return outlet.finish(part, 0, false);
            }
            note_comparisons(records.iter(batch), comparisons, &mut part);
            draft.bytes.extend(self.header(chunk));
            let answered =
                self.present_each(&records, results, &mut part, &mut draft, &mut |part, draft| {
                    let mut part = std::mem::take(part);
                    let held = sent..sent + part.totals.records() as usize;
                    sent = held.end;
                    let draft = std::mem::replace(draft, self.draft(&records));
                    let size = seal(&mut part, draft, &records, held, &mut crc);
                    outlet.send(part, size);
                    !outlet.is_stopped()
                });
            let unanswered = records.iter(batch).skip(answered).find_map(|it| it.slot().ok());
            part.totals
                .count_searches(batch.outcomes().iter().take(unanswered.unwrap_or(usize::MAX)));
            part.engine = results.engine.filter(|_| batch.len() > 0);
            answered
        };
        let is_whole = answered == records.len();
        part.source = Some(PartSource {
            file: chunk.file.clone(),
            ends_file: chunk.is_last && is_whole,
            bytes: (chunk.bytes() * answered.max(1) / records.len().max(1)) as u64,
            passed_over: records.passed_over(),
        });
        self.last_size = draft.bytes.len();
        let size = seal(&mut part, draft, &records, sent..answered, &mut crc);
        outlet.finish(part, size, is_whole);
        self.entries.push(records.entries);
    }
}

impl<C: Command> RecordClient<'_, C> {
    /// Whether the records are read only to be counted and checked.
    fn is_unanswered(&self, records: &Records) -> bool {
        records.chunk.is_skipped && !self.shared.answers_skipped
    }

    fn draft(&self, records: &Records) -> Draft {
        let mut buffer = self.shared.buffers.lock().unwrap().pop().unwrap_or_default();
        buffer.reserve(self.last_size + self.last_size / 8);
        self.shared.printer.draft(records.chunk.shape, Some(&records.chunk), records.len(), buffer)
    }

    /// What comes before the results of a chunk. Files that follow one another under the same header
    /// share it.
    fn header(&self, chunk: &Chunk) -> Vec<u8> {
        let Some(before) = &chunk.follows else { return Vec::new() };
        let header = self.shared.printer.header(Some(&chunk.file.dialect));
        match before {
            Some(file) if self.shared.printer.header(Some(&file.dialect)) == header => Vec::new(),
            _ => header,
        }
    }

    /// Returns how many records were answered before the run was cancelled. It is out of line, so
    /// that its loop has the registers to itself.
    #[inline(never)]
    fn present_each(
        &self,
        records: &Records,
        results: &mut Results<'_, C::Operation>,
        part: &mut Part<C::Sums>,
        draft: &mut Draft,
        flush: &mut Flush<'_, C::Sums>,
    ) -> usize {
        let Shared { command, printer, only, monitor, .. } = *self.shared;
        for (index, record) in records.iter(results.batch).enumerate() {
            // A reply is made only where it is used, so that the usual one stays in registers.
            let (own_part, draft, flush) = (&mut *part, &mut *draft, Some(&mut *flush as _));
            let reply = move || {
                let start = draft.size();
                Reply { record, printer, only, monitor, part: own_part, draft, flush, start }
            };
            match record.slot().map(|slot| results.get(slot, &record)) {
                Ok(Ok(result)) => command.present(result, reply()),
                Ok(Err(Failure::Verdict(verdict))) => {
                    command.present_failure(verdict, None, reply())
                }
                Ok(Err(Failure::Clash(Clash { digit, house }))) => {
                    let cause = format!("{} is given twice in {house}", record.symbol(digit));
                    complain(command, Verdict::Invalid, &cause, reply());
                }
                Ok(Err(Failure::Cancelled)) => return index,
                Err(fault) => complain(command, Verdict::Malformed, &fault.to_string(), reply()),
            }
            if part.is_cut_short {
                return index;
            }
        }
        records.len()
    }
}

/// Finishes a part that answers the `held` records, and gives the memory that it takes. If the run has
/// checkpoints, `crc` has what the part's checksum starts with.
fn seal<S>(
    part: &mut Part<S>,
    draft: Draft,
    records: &Records,
    held: Range<usize>,
    crc: &mut Option<Hasher>,
) -> usize {
    part.skipped = records.chunk.is_skipped.then_some(held.len() as u64);
    let input = crc.as_mut().map(|crc| {
        records.checksum(held, crc);
        std::mem::take(crc)
    });
    part.seal(draft, input)
}

#[cold]
fn complain<C: Command>(command: &C, verdict: Verdict, cause: &str, reply: Reply<'_, C::Sums>) {
    if reply.part.complaints.len() < MAX_MESSAGES {
        reply.part.complaints.push(format!("{}: {cause}", reply.record.place()));
    }
    command.present_failure(verdict, Some(cause), reply);
}

fn note_comparisons<'a, S>(
    mut records: impl Iterator<Item = Record<'a>>,
    comparisons: Vec<(usize, Comparison)>,
    Part { totals, disagreements, .. }: &mut Part<S>,
) {
    for (slot, comparison) in comparisons {
        match comparison {
            Comparison::Agreed(engine) => *totals.confirmed.entry(engine.into()).or_default() += 1,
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
