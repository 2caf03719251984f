//! A run from opening its outputs to its exit code.

use std::path::Path;
use std::time::Instant;

use super::summary::Closing;
use super::supervise::{run_here, watch};
use super::{Aggregate, Destination, Plan, Sink, Summary, say};
use crate::cli::exit::is_closed_pipe;
use crate::cli::{Exit, PartArgs, RunArgs};
use crate::input::{Inputs, Skip};
use crate::output::Encoding;
use crate::parallel::Monitor;

pub(crate) struct Run<'a> {
    pub args: &'a RunArgs,
    pub part: &'a PartArgs,
    pub plan: &'a Plan,
    pub inputs: &'a Inputs,
    /// More files that the outputs must not replace.
    pub also_read: &'a [&'a Path],
    pub aggregate: &'a dyn Aggregate,
    /// Whether the work would be over before other threads could start.
    pub is_brief: bool,
}

impl Run<'_> {
    /// Runs `work`, completes the output or sets it aside, and says how the run went. `work` is told
    /// which records to pass over.
    pub fn live(
        self,
        work: impl FnOnce(Skip, &mut Sink<'_>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Exit> {
        let Run { args, part, plan, inputs, aggregate, .. } = self;
        let (started, paths) = (Instant::now(), [&inputs.paths(), self.also_read].concat());
        let stats = args.side_output("--stats-json", part.stats_json.as_deref(), &paths)?;
        let mut out = Destination::open(args.destination(), part, plan, inputs, self.also_read)?;
        let (skip, inherited_exit) = (out.skip, out.inherited_exit);
        let work = |monitor: &Monitor| {
            let mut sink =
                Sink { out: Some(&mut out), aggregate, monitor, summary: Summary::default() };
            sink.summary.totals.skipped = skip.records;
            (work(skip, &mut sink), sink.finish())
        };
        let (threads, ((result, summary), signal)) = match self.is_brief {
            true => (1, run_here(work)?),
            false => (args.thread_count(), watch(args, work)?),
        };

        let (totals, records) = (&summary.totals, summary.totals.records());
        let disagreed = if totals.disagreed > 0 { Exit::Disagreed } else { Exit::Passed };
        let has_stopped = signal.is_some() || result.is_err() && records > 0;
        let error = match result {
            // A reader that has seen enough must not hide a wrong answer.
            Err(error) if is_closed_pipe(&error) => return Ok(signal.unwrap_or(disagreed)),
            Ok(()) if signal.is_none() => aggregate.finish(totals).err(),
            result => result.err(),
        };
        let covered = skip.records + records;
        let resume_at = (error.is_some() || signal.is_some()).then_some(covered);
        let is_plain = plan.encoding == Encoding::Text;
        let closed = if resume_at.is_none() { out.complete() } else { out.set_aside(records) };
        let mut figures = aggregate.figures(totals);
        figures.extend(
            (part.resume && skip.records > 0).then(|| ("resumed_after", skip.records.into())),
        );
        figures.extend(plan.seed.map(|seed| ("seed", seed.into())));
        let closing =
            Closing { plan, summary: &summary, figures, elapsed: started.elapsed(), threads };
        let saved = stats.map_or(Ok(()), |stats| {
            closing.save(resume_at.is_none(), resume_at.filter(|_| is_plain), stats)
        });
        // An error before the first record stands alone.
        if !args.quiet && (error.is_none() || records > 0) {
            say(&closing.to_string());
        }
        let error = error.or(closed.err()).or(saved.err());
        error.iter().for_each(|error| say(&format!("ninefold: {error:#}")));
        if has_stopped && !is_plain {
            say("ninefold: stopped early; a compressed, Parquet or .npy output cannot be resumed");
        } else if has_stopped {
            let seed = plan.seed.map(|seed| format!("--seed {seed} ")).unwrap_or_default();
            let how =
                if part.resume { "--resume".into() } else { format!("{seed}--skip {covered}") };
            say(&format!("ninefold: stopped early; continue with {how}"));
        }
        if inherited_exit > totals.exit() && error.is_none() {
            let (records, code) = (skip.records, inherited_exit as u8);
            say(&format!(
                "ninefold: the first {records} records, which an earlier run answered, make the exit code {code}"
            ));
        }
        let mishap = signal.or(error.as_ref().map(Exit::of_error)).unwrap_or(Exit::Passed);
        Ok(totals.exit().max(inherited_exit).max(mishap))
    }
}
