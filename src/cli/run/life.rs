//! A run from opening its outputs to its exit code.

use std::path::Path;
use std::time::Instant;

use super::output_file::Output;
use super::summary::Closing;
use super::supervise::{run_here, watch};
use super::{Aggregate, Plan, Sink, Summary, Totals, resume, say};
use crate::cli::exit::is_closed_pipe;
use crate::cli::{Exit, PartArgs, RunArgs};
use crate::input::Inputs;
use crate::ops::Verdict;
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
    /// Runs `work`, completes the output or sets it aside, and says how the run went.
    pub fn live(
        self,
        work: impl FnOnce(&mut Sink<'_>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<Exit> {
        let Run { args, part, plan, inputs, aggregate, .. } = self;
        let (started, paths) = (Instant::now(), [&inputs.paths(), self.also_read].concat());
        let stats = args.side_output("--stats-json", part.stats_json.as_deref(), &paths)?;
        let keep = |partial: &Path| resume::resumable(partial, plan, inputs);
        let mut output = Output::open(args.destination(), &paths, keep)?;
        let work = |monitor: &Monitor| {
            let (out, outlives_reader) = (&mut output, plan.outlives_reader);
            let mut sink =
                Sink { out, aggregate, monitor, outlives_reader, summary: Summary::default() };
            (work(&mut sink), sink.finish())
        };
        let (threads, ((result, summary), signal)) = match self.is_brief {
            true => (1, run_here(work)?),
            false => (args.thread_count(), watch(args, work)?),
        };

        let (totals, records) = (&summary.totals, summary.totals.records());
        let disagreed = if totals.disagreed > 0 { Exit::Disagreed } else { Exit::Passed };
        let is_resumable = signal.is_some() || result.is_err() && records > 0;
        let error = match result {
            // A reader that has seen enough must not hide a wrong answer.
            Err(error) if is_closed_pipe(&error) => return Ok(signal.unwrap_or(disagreed)),
            Ok(()) if signal.is_none() => aggregate.finish(totals).err(),
            result => result.err(),
        };
        let covered = part.skip + records;
        let resume_at = (error.is_some() || signal.is_some()).then_some(covered);
        let closed = match resume_at {
            None => output.complete(),
            Some(_) => {
                resume::set_aside(&output, plan, covered, summary.written.0 - summary.written.1)
            }
        };
        let mut figures = aggregate.figures(totals);
        figures.extend(plan.seed.map(|seed| ("seed", seed.into())));
        let closing =
            Closing { plan, summary: &summary, figures, elapsed: started.elapsed(), threads };
        let saved = stats.map_or(Ok(()), |stats| closing.save(resume_at, stats));
        // An error before the first record stands alone.
        if !args.quiet && (error.is_none() || records > 0) {
            say(&closing.to_string());
        }
        let error = error.or(closed.err()).or(saved.err());
        error.iter().for_each(|error| say(&format!("ninefold: {error:#}")));
        if is_resumable {
            let seed = plan.seed.map(|seed| format!("--seed {seed} ")).unwrap_or_default();
            say(&format!("ninefold: stopped early; continue with {seed}--skip {covered}"));
        }
        let mishap = signal.or(error.as_ref().map(Exit::of_error)).unwrap_or(Exit::Passed);
        Ok(worst_verdict(totals).max(disagreed).max(mishap))
    }
}

fn worst_verdict(totals: &Totals) -> Exit {
    let seen = Verdict::ALL.iter().filter(|&&verdict| totals.with_verdict(verdict) > 0);
    seen.copied().map(Exit::of).max().unwrap_or(Exit::Passed)
}
