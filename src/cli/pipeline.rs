//! Running a job on the pipeline, from the options to the exit code.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};

use super::output::{self, Output};
use super::summary::Summary;
use super::supervise::{is_closed_pipe, run_here, watch};
use super::{BatchArgs, Exit, resume, say};
use crate::batch::{self, Control, Input, Inputs, Job, Plan, Totals};
use crate::grid::Shape;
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
        let mut output = self.open_output(plan, inputs, more)?;
        let work = |control: &Control| batch::run(inputs, plan, job, control, &mut output);
        let (threads, (mut report, signal)) = if self.is_brief(plan, inputs) {
            (1, run_here(work)?)
        } else {
            (self.run.thread_count(), watch(&self.run, work)?)
        };
        let is_resumable =
            signal.is_some() || report.error.is_some() && report.totals.records() > 0;
        let error = match report.error.take() {
            Some(error) if is_closed_pipe(&error) => return Ok(signal.unwrap_or(Exit::Passed)),
            None if signal.is_none() => job.finish(&report.totals).err(),
            error => error,
        };

        let is_complete = error.is_none() && signal.is_none();
        let covered = self.skip + report.totals.records();
        let closed = if is_complete {
            output.complete()
        } else {
            resume::set_aside(&output, plan, self.skip, &report)
        };
        let summary = Summary {
            plan,
            report: &report,
            figures: job.figures(&report.totals),
            elapsed: started.elapsed(),
            threads,
            resume_at: (!is_complete).then_some(covered),
        };
        let saved = self.stats_json.as_deref().map_or(Ok(()), |path| summary.save(path));
        // An error before the first record stands alone.
        if !self.run.quiet && (error.is_none() || report.totals.records() > 0) {
            say(&summary.to_string());
        }
        let error = error.or(closed.err()).or(saved.err());
        error.iter().for_each(|error| say(&format!("ninefold: {error:#}")));
        if is_resumable {
            say(&format!("ninefold: stopped early; continue with --skip {covered}"));
        }
        let mishap = signal.or(error.map(|_| Exit::Error)).unwrap_or(Exit::Passed);
        Ok(verdict(&report.totals).max(mishap))
    }

    fn open_output(&self, plan: &Plan, inputs: &Inputs, more: &[&Path]) -> anyhow::Result<Output> {
        let paths: Vec<_> =
            inputs.list.iter().filter_map(Input::path).chain(more.iter().copied()).collect();
        if let Some(path) = &self.stats_json {
            ensure!(self.stats_json != self.run.output, "-o and --stats-json name the same file");
            output::refuse_inputs(path, &paths).with_context(|| output::name(path))?;
        }
        let keep = |partial: &Path| resume::resumable(partial, plan, inputs);
        Output::open(self.run.output.as_deref(), &paths, keep)
    }

    /// Whether the input is about one puzzle, and the question is one that threads cannot speed up.
    fn is_brief(&self, plan: &Plan, inputs: &Inputs) -> bool {
        self.run.threads.is_none_or(|threads| threads.get() == 1)
            && plan.search.is_some_and(|search| search.question.limit <= 2)
            && inputs.size().is_some_and(|size| size < 2 * Shape::CLASSIC.cells() as u64)
    }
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
