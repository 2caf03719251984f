//! Measuring, baselines and reports.
//!
//! [`run`] takes [`Set`]s of puzzles and [`Settings`], and makes a [`BenchReport`].
//!
//! *Our side* is the *subject*, a program of the user's, or else ninefold. It is measured alone,
//! for comparison with a saved *baseline*, or in a *race* with a *rival* program. A *gate* is one
//! such comparison: it passes, fails or cannot be judged.

mod audit;
mod baseline;
mod comparable;
mod gate;
mod guesses;
mod machine;
pub(crate) mod question;
mod race;
pub(crate) mod render;
mod report;
mod saved_file;
mod set;
mod settings;
mod stats;
mod timing;
mod trend;
mod workload;
mod yardstick;

use std::io;

use anyhow::Context;

use crate::engine::Question;
pub(crate) use audit::WrongAnswer;
pub(crate) use baseline::{Baseline, Tolerance};
pub(crate) use gate::Conclusion;
use race::Matchup;
pub(crate) use race::{CannotCount, Program, SubjectFailed};
pub(crate) use report::BenchReport;
use report::Measurement;
pub(crate) use set::Set;
use settings::proceed;
pub(crate) use settings::{Meter, Repeats, Settings};
pub(crate) use stats::MIN_RUNS;
use stats::StoppingRule;
use timing::Timing;
pub(crate) use trend::Trend;
use workload::Workload;

/// A time that is saved is measured until its interval is no wider than this share of its median,
/// since its error enters every later comparison.
const PRECISE: f64 = 0.05;

/// Does the work of one of the processes that `bench` starts, if this process is one.
pub(crate) fn launch_if_asked() -> Option<io::Result<()>> {
    race::serve_as_launcher().or_else(yardstick::serve)
}

/// Measures every set with every engine of the settings.
pub(crate) fn run(
    mut sets: Vec<Set>,
    settings: &Settings<'_>,
    baseline: Option<&Baseline>,
) -> anyhow::Result<BenchReport> {
    if let Some(seed) = settings.shuffle {
        sets.iter_mut().for_each(|set| *set = set.shuffled(seed));
    }
    let workloads = workloads(&sets, settings)?;
    if let Some(baseline) = baseline {
        baseline.accept(settings, &workloads)?;
    }
    let is_alone = settings.rivals.is_empty() || settings.is_saved || baseline.is_some();
    let steps = workloads.len() * settings.steps(settings.rivals.len() + usize::from(is_alone));
    settings.monitor.set_total(settings.monitor.progress().1 + steps as u64);

    let mut report = BenchReport::new(settings);
    for workload in &workloads {
        report.measurements.push(Measurement::new(workload, &audit::outcomes(workload)?));
        settings.monitor.advance(workload.set.len() as u64, 1);
    }
    if let Some(subject) = &settings.subject {
        let question = settings.question.or(baseline.and_then(Baseline::subjects_question));
        (report.question, report.conformance) = race::examine(subject, question, &sets, settings)?;
    }
    if is_alone {
        measure_alone(&mut report, &workloads, settings, baseline)?;
    }
    if let Some(baseline) = baseline {
        baseline.judge_kinds(&mut report.conformance);
        report.changes = baseline.compare(&report);
    }
    if !settings.rivals.is_empty() {
        race_rivals(&mut report, &workloads, settings)?;
    }
    report.verdict = Conclusion::of(report.judgements());
    Ok(report)
}

fn workloads<'a>(sets: &'a [Set], settings: &Settings<'_>) -> anyhow::Result<Vec<Workload<'a>>> {
    let max_guesses = settings.max_guesses.unwrap_or(u64::MAX);
    let question = Question { max_guesses, ..settings.own_question() };
    let mut workloads = Vec::new();
    for set in sets {
        let first = workloads.len();
        for &engine in &settings.engines {
            let new = Workload::new(set, engine, question, &settings.monitor.cancel)
                .with_context(|| set.name().to_owned())?;
            // `auto` is another name for one of the others.
            if !workloads[first..].iter().any(|old: &Workload| old.engine() == new.engine()) {
                workloads.push(new);
            }
        }
    }
    Ok(workloads)
}

/// Adds our side's times or instruction counts to the report's measurements.
fn measure_alone(
    report: &mut BenchReport,
    workloads: &[Workload<'_>],
    settings: &Settings<'_>,
    baseline: Option<&Baseline>,
) -> anyhow::Result<()> {
    let Some(meter) = settings.meter else { return Ok(()) };
    let mut measured = report.measurements.clone();
    let is_settled = |index: usize, timing: &Timing| {
        let new = (&*report, &report.measurements[index]);
        let mut changes = baseline.into_iter().flat_map(|it| it.compare_timing(new, timing));
        let is_rough = settings.is_saved && timing.per_yardstick().spread() > PRECISE;
        !is_rough && !changes.any(|change| change.verdict.needs_more_runs())
    };
    let may_extend = settings.is_saved || baseline.is_some();
    let rule = StoppingRule { runs: settings.repeats.runs, may_extend };
    if meter == Meter::Seconds && settings.subject.is_none() {
        let guesses: Vec<_> = measured.iter().map(|it| it.guesses.total).collect();
        for (index, timing) in timing::of_engines(workloads, &guesses, settings, rule, is_settled)?
        {
            measured[index].timings.push(timing);
        }
    } else {
        for (index, (workload, of)) in workloads.iter().zip(&mut measured).enumerate() {
            for &threads in &settings.threads {
                let matchup = Matchup::new(workload, threads, report.question, settings)?;
                let puzzles = baseline.and_then(|it| it.puzzles_per_run(of, meter, threads));
                match meter {
                    Meter::Instructions => of.instructions.push(matchup.count(puzzles)?),
                    Meter::Seconds => {
                        of.timings.push(matchup.time(puzzles, rule, |it| is_settled(index, it))?);
                    }
                }
            }
        }
    }
    let mut timings = measured.iter().flat_map(|of| &of.timings);
    if settings.is_saved && timings.any(|it| it.per_yardstick().spread() > 2.0 * PRECISE) {
        let message = "ninefold: the saved times are noisy, which may leave later runs unjudged";
        settings.monitor.warn(message.into());
    }
    report.measurements = measured;
    Ok(())
}

/// Adds each race, and its gates, to the report.
fn race_rivals(
    report: &mut BenchReport,
    workloads: &[Workload<'_>],
    settings: &Settings<'_>,
) -> anyhow::Result<()> {
    for workload in workloads {
        for &threads in &settings.threads {
            let matchup = Matchup::new(workload, threads, report.question, settings)?;
            for rival in &settings.rivals {
                let (race, changes) = matchup.race(rival)?;
                report.races.push(race);
                report.changes.extend(changes);
            }
        }
    }
    Ok(())
}
