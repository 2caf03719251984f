//! A run from opening its outputs to its exit code.
//!
//! The rule for that code stands in [`Job::run`] alone: it is 0 only if all that was asked is done
//! and known to be right.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use super::output_file::Output;
use super::output_path::{name, note_path};
use super::resume::{Checkpoints, Note};
use super::sink::Sink;
use super::summary::{Closing, Summary};
use super::watch::{run_here, watch};
use super::{Findings, Identity, Sums, Totals, say};
use crate::cli::exit::is_closed_pipe;
use crate::cli::{Exit, PartArgs, RunArgs};
use crate::input::{Inputs, Shard};
use crate::output::{Encoder, Encoding, Printer};
use crate::parallel::Monitor;

pub(crate) struct Job<'a> {
    pub args: &'a RunArgs,
    pub part: &'a PartArgs,
    pub printer: &'a Printer,
    pub identity: Identity,
    pub inputs: &'a Inputs,
    /// More files that the outputs must not replace.
    pub also_read: &'a [&'a Path],
    /// Whether the work would be over before other threads could start.
    pub is_brief: bool,
}

/// How the work of a job ended.
struct Ending<S> {
    summary: Summary,
    sums: S,
    result: anyhow::Result<()>,
}

impl Job<'_> {
    /// Runs `work`, completes the output or sets it aside, and says how the run went.
    pub fn run<S: Sums>(
        self,
        work: &(dyn Fn(&mut Sink<'_, S>) -> anyhow::Result<()> + Sync),
        conclude: &dyn Fn(&Totals, &S, &mut Findings),
    ) -> anyhow::Result<Exit> {
        let started = Instant::now();
        let read = [&self.inputs.paths(), self.also_read].concat();
        let stats =
            self.args.side_output("--stats-json", self.part.stats_json.as_deref(), &read)?;
        let output = Output::open(self.args.destination(), &read)?;
        let checkpoints = self.start(&output)?;
        let is_resumable = checkpoints.is_some();
        let skip = checkpoints.as_ref().map_or(self.part.skip, Checkpoints::inherited_records);

        let work = |monitor: &Monitor| {
            let mut sink = Sink::new(monitor);
            checkpoints.iter().try_for_each(|it| it.restore(&mut sink.summary, &mut sink.sums))?;
            sink.encoder = Some(Encoder::new(
                output.handle(),
                self.printer,
                self.inputs,
                monitor.backlog.clone(),
            )?);
            (sink.skip, sink.checkpoints) = (skip, checkpoints);
            let result = work(&mut sink);
            let closed = sink.close(result.is_ok() && !monitor.cancel.is_set());
            anyhow::Ok(Ending {
                summary: sink.summary,
                sums: sink.sums,
                result: result.and(closed),
            })
        };
        let (ending, signal) =
            if self.is_brief { run_here(work)? } else { watch(self.args, work)? };
        let Ending { summary, sums, mut result } = ending?;

        let has_results = summary.written > 0;
        if result.is_ok() && signal.is_none() {
            result = output.complete();
        } else if !has_results && !is_resumable {
            output.discard();
        }
        let is_complete = result.is_ok() && signal.is_none();
        // A reader that has seen enough, as `head` has, has asked for no more.
        let reader_left = result.as_ref().is_err_and(is_closed_pipe);
        let error = result.err().filter(|_| !reader_left);

        let mut findings = Findings::default();
        conclude(&summary.totals, &sums, &mut findings);
        summary.conclude(self.inputs, if is_resumable { skip } else { 0 }, &mut findings);
        let threads = if self.is_brief { 1 } else { self.args.thread_count() };
        let closing =
            Closing { summary: &summary, findings: &findings, elapsed: started.elapsed(), threads };
        let next_skip = skip + summary.written;
        let can_continue = !is_complete && self.printer.encoding == Encoding::Text;
        let saved = stats
            .map_or(Ok(()), |it| closing.save(is_complete, can_continue.then_some(next_skip), it));
        // An error before the first result stands alone.
        if !self.args.quiet && !reader_left && (error.is_none() || has_results) {
            say(&closing.to_string());
        }
        let error = error.or(saved.err());
        for doubt in &findings.doubts {
            say(&format!("ninefold: {doubt}"));
        }
        if let Some(error) = &error {
            say(&format!("ninefold: {error:#}"));
        } else if self.args.quiet && is_resumable && skip > 0 && summary.exit() > Exit::Passed {
            say(&format!(
                "ninefold: the exit code also covers the first {skip} records, which an earlier run answered"
            ));
        }
        if !is_complete && !reader_left && (signal.is_some() || has_results) {
            say(&format!("ninefold: stopped early; {}", self.advice(is_resumable, next_skip)));
        }

        let doubt = (!findings.doubts.is_empty()).then_some(Exit::Failed);
        let causes = [Some(summary.exit()), doubt, error.as_ref().map(Exit::of_error), signal];
        Ok(causes.into_iter().flatten().max().unwrap_or_default())
    }

    /// Readies the output. If it is a partial file that can be continued, this gives its checkpoints.
    fn start(&self, output: &Output) -> anyhow::Result<Option<Checkpoints>> {
        let (encoding, shown) = (self.printer.encoding, name(self.args.destination()));
        let continues = self.part.resume || self.part.skip > 0;
        ensure!(
            encoding == Encoding::Text || !continues,
            "{shown}: only plain text can be continued; write that and convert it, or use --shard"
        );
        let Some(partial) = output.partial() else {
            ensure!(!self.part.resume, "--resume needs -o with a regular file");
            ensure!(encoding != Encoding::Npy, "{shown}: an array needs a regular file");
            return Ok(None);
        };
        let start = || {
            let mut note = None;
            if continues && output.is_inherited {
                note = Note::read(&note_path(partial))?;
                if note.is_none() && output.handle().metadata()?.len() > 0 {
                    bail!("{}", self.by_hand(output, partial)?);
                }
            }
            if note.is_none() {
                ensure!(
                    self.part.skip == 0,
                    "there is no such file to continue; for the rest alone, redirect standard output"
                );
                output.empty()?;
            }
            let wanted = (!self.part.resume).then_some(self.part.skip);
            let checkpoints =
                || Checkpoints::new(output.handle(), partial, self.identity.clone(), note, wanted);
            (encoding == Encoding::Text).then(checkpoints).transpose()
        };
        start().with_context(|| name(partial))
    }

    /// Why a partial file with no checkpoints is refused, and how a user who trusts it can finish it.
    fn by_hand(&self, output: &Output, partial: &Path) -> anyhow::Result<String> {
        let (mut lines, mut records) = ("L".to_owned(), "N".to_owned());
        if self.printer.has_a_line_for_each_record() {
            let mut file = BufReader::new(output.handle());
            let (mut count, mut line) = (0u64, Vec::new());
            while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                count += 1;
                line.clear();
            }
            let has_header = !self.printer.header(None).is_empty()
                && self.part.shard.is_none_or(Shard::is_first);
            let results = count.saturating_sub(has_header.into());
            // With no result to skip, the header is printed again.
            (lines, records) =
                (if results > 0 { count } else { 0 }.to_string(), results.to_string());
        }
        let quoted = |path| shlex::try_quote(&name(path)).map(String::from);
        let (partial, file) = (quoted(partial)?, quoted(self.args.destination())?);
        Ok(format!(
            "no checkpoint proves that this holds the results of this job, so it is left as it is. \
             Remove it to start again. If you know that its first {lines} lines are the results of \
             {records} records, finish it by hand:\n  \
             head -n {lines} {partial} > {file}\n  \
             {} --skip {records} >> {file}",
            self.identity.command_line()
        ))
    }

    /// How to go on after a run that stopped before record `next_skip`.
    fn advice(&self, is_resumable: bool, next_skip: u64) -> String {
        let seed = self.identity.seed().map(|seed| format!("--seed {seed} ")).unwrap_or_default();
        match self.printer.encoding {
            Encoding::Text if is_resumable => format!("continue with {seed}--resume"),
            Encoding::Text => format!("continue with {seed}--skip {next_skip}"),
            _ => "a compressed, Parquet or .npy output cannot be resumed".into(),
        }
    }
}
