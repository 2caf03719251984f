//! Running a job on the pipeline, from the options to the exit code.

use std::path::Path;
use std::time::Instant;

use super::output::Output;
use super::summary::{self, Summary};
use super::supervise::{is_closed_pipe, run_here, watch};
use super::{BatchArgs, Exit, resume, say};
use crate::batch::{self, Control, Inputs, Job, Plan, Report, Totals};
use crate::grid::Shape;
use crate::job::status::Status;

/// A run whose workers have stopped.
struct Ended {
    report: Report,
    /// The exit code of the signal that stopped it.
    signal: Option<Exit>,
    started: Instant,
    threads: usize,
    output: Output,
    stats: Option<Output>,
}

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
        let plan = &Plan { only: self.only(job.statuses(), &plan.classes)?, ..plan.clone() };
        let inputs = &Inputs { shard: self.shard, skip: self.skip, ..self.input.inputs()? };
        let paths = [&inputs.paths(), more].concat();
        let stats = self.run.side_output("--stats-json", self.stats_json.as_deref(), &paths)?;
        let keep = |partial: &Path| resume::resumable(partial, plan, inputs);
        let mut output = Output::open(self.run.destination(), &paths, keep)?;
        let work = |control: &Control| batch::run(inputs, plan, job, control, &mut output);
        let (threads, (report, signal)) = if self.is_brief(plan, inputs) {
            (1, run_here(work)?)
        } else {
            (self.run.thread_count(), watch(&self.run, work)?)
        };
        Ok(self.conclude(plan, job, Ended { report, signal, started, threads, output, stats }))
    }

    /// Completes the output or sets it aside, and says how the run went.
    fn conclude(&self, plan: &Plan, job: &impl Job, ended: Ended) -> Exit {
        let Ended { mut report, signal, started, threads, output, stats } = ended;
        let records = report.totals.records();
        let is_resumable = signal.is_some() || report.error.is_some() && records > 0;
        let error = match report.error.take() {
            Some(error) if is_closed_pipe(&error) => {
                // A reader that has seen enough must not hide a wrong answer.
                let disagreed = (report.totals.disagreed > 0).then_some(Exit::Disagreed);
                return signal.or(disagreed).unwrap_or(Exit::Passed);
            }
            None if signal.is_none() => job.finish(&report.totals).err(),
            error => error,
        };

        let covered = self.skip + records;
        let resume_at = (error.is_some() || signal.is_some()).then_some(covered);
        let closed = match resume_at {
            None => output.complete(),
            Some(covered) => resume::set_aside(&output, plan, covered, report.written),
        };
        let figures = job.figures(&report.totals);
        let summary =
            Summary { plan, report: &report, figures, elapsed: started.elapsed(), threads };
        let saved = stats.map_or(Ok(()), |stats| summary::save(summary.json(), resume_at, stats));
        // An error before the first record stands alone.
        if !self.run.quiet && (error.is_none() || records > 0) {
            say(&summary.to_string());
        }
        let error = error.or(closed.err()).or(saved.err());
        error.iter().for_each(|error| say(&format!("ninefold: {error:#}")));
        if is_resumable {
            say(&format!("ninefold: stopped early; continue with --skip {covered}"));
        }
        let mishap = signal.or(error.map(|_| Exit::Error)).unwrap_or(Exit::Passed);
        verdict(&report.totals).max(mishap)
    }

    /// Whether the input is about one puzzle, and the question is one that threads cannot speed up.
    fn is_brief(&self, plan: &Plan, inputs: &Inputs) -> bool {
        self.run.threads.is_none_or(|threads| threads == 1)
            && plan.search.is_some_and(|search| search.question.limit <= 2)
            && inputs.size().is_some_and(|size| size < 2 * Shape::CLASSIC.cells() as u64)
    }
}

fn verdict(totals: &Totals) -> Exit {
    let seen = Status::ALL.into_iter().filter(|&status| totals.with_status(status) > 0);
    let disagreed = (totals.disagreed > 0).then_some(Exit::Disagreed);
    seen.map(Exit::of).chain(disagreed).max().unwrap_or(Exit::Passed)
}

/// No input makes sound engines disagree, so these tests start from a report that says they did.
#[cfg(test)]
mod tests {
    use std::io::{self, ErrorKind};

    use clap::Parser;
    use serde_json::{Value, json};

    use super::*;
    use crate::batch::Reply;
    use crate::cli::AskArgs;
    use crate::engine::Question;
    use crate::format::Record;

    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        args: AskArgs,
    }

    struct Idle;

    impl Job for Idle {
        type State = ();

        fn statuses(&self) -> &[Status] {
            &[]
        }

        fn answer(&self, _: &mut (), _: Record<'_>, _: Reply<'_>) {}
    }

    /// The exit code, whether the results got their name, and the summary's `cross_check`.
    fn conclude(
        disagreed: u64,
        error: Option<ErrorKind>,
        signal: Option<Exit>,
    ) -> (u8, bool, Value) {
        let Command { args } = Command::parse_from(["check", "-q", "--cross-check"]);
        let folder = tempfile::tempdir().unwrap();
        let paths = ["out", "stats"].map(|name| folder.path().join(name));
        let [output, stats] = paths.each_ref().map(|path| Output::create(path, &[]).unwrap());
        let error = error.map(|kind| io::Error::from(kind).into());
        let mut report = Report { error, ..Report::default() };
        report.totals.disagreed = disagreed;
        let ended = Ended {
            report,
            signal,
            started: Instant::now(),
            threads: 1,
            output,
            stats: Some(stats),
        };
        let exit = args.batch.conclude(&args.plan("", args.search(Question::CHECK)), &Idle, ended);
        let stats = std::fs::read(&paths[1]).map(|json| serde_json::from_slice(&json).unwrap());
        (exit as u8, paths[0].exists(), stats.unwrap_or(Value::Null)["cross_check"].take())
    }

    #[test]
    fn a_disagreement_exits_3_and_keeps_the_results() {
        let counts = |disagreed| json!({"agreed": 0, "disagreed": disagreed, "gave_up": 0});
        assert_eq!(conclude(0, None, None), (0, true, counts(0)));
        assert_eq!(conclude(2, None, None), (3, true, counts(2)));
    }

    #[test]
    fn only_a_signal_outranks_a_disagreement() {
        for (error, alone) in [(ErrorKind::StorageFull, 2), (ErrorKind::BrokenPipe, 0)] {
            assert_eq!(conclude(0, Some(error), None).0, alone);
            assert_eq!(conclude(1, Some(error), None).0, 3);
            assert_eq!(conclude(1, Some(error), Some(Exit::Interrupted)).0, 130);
        }
    }
}
