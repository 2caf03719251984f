//! Measuring, baselines and reports.
//!
//! [`run`] takes [`Set`]s of puzzles and a [`Plan`], and makes a [`Report`]. Guess counts are exact,
//! so they compare across machines. Times are noisy, so each comes with an interval.

mod audit;
mod baseline;
mod guesses;
mod machine;
mod race;
pub(crate) mod render;
mod report;
mod set;
mod stats;
mod timing;
mod workload;

use std::time::Duration;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use crate::batch::Control;
use crate::engine::{Cancel, Engine, Question};
pub(crate) use audit::WrongAnswer;
pub(crate) use baseline::{Baseline, Tolerance};
pub(crate) use race::{RaceRules, Rival};
use report::Measurement;
pub(crate) use report::Report;
pub(crate) use set::Set;
pub(crate) use stats::MIN_RUNS;
use workload::Workload;

/// What is asked of each puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Task {
    /// Is there no solution, one, or more?
    #[default]
    Check,
    /// Any one solution
    Solve,
}

impl Task {
    /// The command that asks it.
    fn name(self) -> &'static str {
        match self {
            Task::Check => "check",
            Task::Solve => "solve",
        }
    }

    fn question(self) -> Question {
        match self {
            Task::Check => Question::CHECK,
            Task::Solve => Question::SOLVE,
        }
    }
}

/// What to measure.
pub(crate) struct Plan<'a> {
    pub task: Task,
    pub max_guesses: Option<u64>,
    /// The seed with which to turn each puzzle by a random symmetry.
    pub shuffle: Option<u64>,
    pub engines: Vec<Engine>,
    pub threads: Vec<usize>,
    pub clock: Clock,
    pub repeats: Repeats,
    pub baseline: Option<Baseline>,
    /// Its unit of work is one audit, one warm-up, or one run or pair.
    pub control: &'a Control,
}

impl Plan<'_> {
    fn steps_for_each_workload(&self) -> usize {
        let timings = match &self.clock {
            Clock::Nothing => 0,
            Clock::Engines => self.threads.len(),
            Clock::Race(rules) => self.threads.len() * rules.rivals.len(),
        };
        1 + timings * (1 + self.repeats.runs)
    }
}

/// What is timed.
pub(crate) enum Clock {
    Nothing,
    /// The engines alone, on puzzles in memory.
    Engines,
    /// Whole processes, ours against others.
    Race(RaceRules),
}

/// How often, and for how long, each thing is timed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeats {
    pub warmup: usize,
    pub runs: usize,
    /// A set is repeated until one run lasts this long.
    pub min_time: Duration,
}

/// Measures every set with every engine of the plan.
pub(crate) fn run(mut sets: Vec<Set>, plan: &Plan<'_>) -> anyhow::Result<Report> {
    if let Some(seed) = plan.shuffle {
        sets.iter_mut().for_each(|set| *set = set.shuffled(seed));
    }
    let workloads = workloads(&sets, plan)?;
    if let Some(baseline) = &plan.baseline {
        baseline.accept(plan, &workloads)?;
    }
    let steps = workloads.len() * plan.steps_for_each_workload();
    plan.control.set_total(plan.control.progress().1 + steps as u64);
    let mut report = Report::new(plan);
    for workload in &workloads {
        report.measurements.push(Measurement::new(workload, &audit::outcomes(workload)?));
        plan.control.advance(workload.set.len() as u64, 1);
    }
    match &plan.clock {
        Clock::Nothing => {}
        Clock::Engines => timing::measure(&workloads, plan, &mut report.measurements)?,
        Clock::Race(rules) => report.races = race::run(&workloads, plan, rules)?,
    }
    if let Some(baseline) = &plan.baseline {
        report.changes = baseline.compare(&report);
    }
    Ok(report)
}

fn workloads<'a>(sets: &'a [Set], plan: &Plan<'_>) -> anyhow::Result<Vec<Workload<'a>>> {
    let question =
        Question { max_guesses: plan.max_guesses.unwrap_or(u64::MAX), ..plan.task.question() };
    let mut workloads = Vec::new();
    for set in sets {
        let first = workloads.len();
        for &engine in &plan.engines {
            let new = Workload::new(set, engine, question, &plan.control.cancel)
                .with_context(|| set.name().to_owned())?;
            // `auto` is another name for one of the others.
            if !workloads[first..].iter().any(|old: &Workload| old.engine() == new.engine()) {
                workloads.push(new);
            }
        }
    }
    Ok(workloads)
}

/// Turns cancellation into an error, so that nothing is reported from half a run.
fn proceed(cancel: &Cancel) -> anyhow::Result<()> {
    anyhow::ensure!(!cancel.is_set(), "interrupted");
    Ok(())
}
