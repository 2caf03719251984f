//! Running a job on the pipeline, from the options to the exit code.

use std::path::Path;
use std::time::Instant;

use anyhow::Context;

use super::output::{self, Output};
use super::session::{is_closed_pipe, watch};
use super::summary::Summary;
use super::{BatchArgs, Exit, resume, say};
use crate::batch::{self, Input, Inputs, Job, Plan, Totals};
use crate::job::status::Status;

impl BatchArgs {
    /// Runs `job` over the inputs, and prints the summary.
    pub fn run(&self, plan: &Plan, job: &impl Job) -> anyhow::Result<Exit> {
        self.run_also_reading(&[], plan, job)
    }

    /// As `run`, for a job that reads `more` files, which the output must not replace either.
    pub fn run_also_reading(
        &self,
        more: &[&Path],
        plan: &Plan,
        job: &impl Job,
    ) -> anyhow::Result<Exit> {
        let started = Instant::now();
        let plan = &Plan { only: self.only(&plan.classes)?, ..plan.clone() };
        let inputs = &Inputs { shard: self.shard, skip: self.skip, ..self.input.inputs()? };
        let paths: Vec<_> =
            inputs.list.iter().filter_map(Input::path).chain(more.iter().copied()).collect();
        if let Some(path) = &self.stats_json {
            output::refuse_inputs(path, &paths).with_context(|| output::name(path))?;
        }
        let mut kept = 0;
        let keep = |partial: &Path| {
            resume::resumable(partial, plan, inputs).inspect(|&bytes| kept = bytes)
        };
        let mut output = Output::open(self.run.output.as_deref(), &paths, keep)?;

        let (mut report, signal) =
            watch(&self.run, |control| batch::run(inputs, plan, job, control, &mut output))?;
        let was_cut_short = report.error.is_some() && report.totals.records() > 0;
        let error = match report.error.take() {
            Some(error) if is_closed_pipe(&error) => return Ok(signal.unwrap_or(Exit::Passed)),
            None if signal.is_none() => job.finish(&report.totals).err(),
            error => error,
        };

        let covered = self.skip + report.totals.records();
        let is_complete = error.is_none() && signal.is_none();
        let summary = Summary {
            plan,
            report: &report,
            figures: job.figures(&report.totals),
            elapsed: started.elapsed(),
            threads: self.run.thread_count(),
            resume_at: (!is_complete).then_some(covered),
        };
        let closed = if is_complete {
            output.complete()
        } else {
            abandon(output, plan, covered, kept + report.written)
        };
        let saved = self.stats_json.as_deref().map_or(Ok(()), |path| summary.save(path));
        // An error before the first record stands alone.
        if !self.run.quiet && (error.is_none() || report.totals.records() > 0) {
            say(&summary.to_string());
        }
        let error = error.or(closed.err()).or(saved.err());
        error.iter().for_each(|error| say(&format!("ninefold: {error:#}")));
        if signal.is_some() || was_cut_short {
            say(&format!("ninefold: stopped early; continue with --skip {covered}"));
        }
        Ok(verdict(&report.totals)
            .max(error.map_or(Exit::Passed, |_| Exit::Error))
            .max(signal.unwrap_or(Exit::Passed)))
    }
}

/// Leaves FILE.partial so that `--skip` can continue it: `bytes` long, for `records` records.
fn abandon(output: Output, plan: &Plan, records: u64, bytes: u64) -> anyhow::Result<()> {
    let Some(partial) = output.partial().filter(|partial| partial.is_file()) else { return Ok(()) };
    // A write that failed may have left part of a chunk.
    std::fs::File::options().write(true).open(partial)?.set_len(bytes)?;
    resume::leave_note(partial, plan, records, bytes)
}

fn verdict(totals: &Totals) -> Exit {
    let exit = |status: Status| match status {
        Status::Malformed => Exit::Error,
        _ if status.passed() => Exit::Passed,
        _ => Exit::Failed,
    };
    let seen = Status::ALL.into_iter().filter(|&status| totals.with_status(status) > 0);
    if totals.disagreed > 0 {
        Exit::Disagreed
    } else {
        seen.map(exit).max().unwrap_or(Exit::Passed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disagreement_has_its_own_exit_code() {
        let mut totals = Totals::default();
        assert_eq!(verdict(&totals) as u8, 0);
        totals.disagreed = 1;
        assert_eq!(verdict(&totals) as u8, 3);
    }
}
