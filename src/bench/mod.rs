//! Measuring, baselines and reports.
//!
//! [`run`] takes [`Set`]s of puzzles and [`Settings`], and makes a [`Report`]. Guess counts are
//! exact, so they compare across machines. Times are noisy, so each comes with an interval.
//!
//! A *race* times two programs as whole processes. The *subject* is the user's program under test,
//! and a *rival* is a program to compare with. When a subject races ninefold, ninefold is the
//! *yardstick*. A *gate* is a condition that makes the command exit 1 if it fails.

mod audit;
mod baseline;
mod change;
mod comparable;
mod guesses;
mod machine;
pub(crate) mod question;
mod race;
pub(crate) mod render;
mod report;
mod set;
mod settings;
mod stats;
mod timing;
mod trend;
mod workload;

use anyhow::Context;

use crate::engine::Question;
pub(crate) use audit::WrongAnswer;
pub(crate) use baseline::{Baseline, Tolerance};
pub(crate) use race::{Program, RaceRules, Subject, SubjectFailed, launch_if_asked};
use report::Measurement;
pub(crate) use report::Report;
pub(crate) use set::Set;
use settings::proceed;
pub(crate) use settings::{Repeats, Settings};
pub(crate) use stats::MIN_RUNS;
pub(crate) use trend::Trend;
use workload::Workload;

/// What is timed.
pub(crate) enum Clock {
    Nothing,
    /// The engines alone, on puzzles in memory.
    Engines,
    /// Whole processes, against each other.
    Race(RaceRules),
}

/// Measures every set with every engine of the settings.
pub(crate) fn run(
    mut sets: Vec<Set>,
    settings: &Settings<'_>,
    clock: &Clock,
    baseline: Option<&Baseline>,
) -> anyhow::Result<Report> {
    if let Some(seed) = settings.shuffle {
        sets.iter_mut().for_each(|set| *set = set.shuffled(seed));
    }
    let workloads = workloads(&sets, settings)?;
    let rules = if let Clock::Race(rules) = clock { Some(rules) } else { None };
    if let Some(baseline) = baseline {
        baseline.accept(settings, rules, &workloads)?;
    }
    let timings = match clock {
        Clock::Nothing => 0,
        Clock::Engines => settings.threads.len(),
        Clock::Race(rules) => settings.threads.len() * rules.races(),
    };
    let steps = workloads.len() * (1 + timings * (1 + settings.repeats.runs));
    settings.monitor.set_total(settings.monitor.progress().1 + steps as u64);
    let subject = rules.and_then(|rules| rules.subject.as_ref());
    let mut report = Report::new(settings, subject.map(|it| it.program.to_string()));
    for workload in &workloads {
        report.measurements.push(Measurement::new(workload, &audit::outcomes(workload)?));
        settings.monitor.advance(workload.set.len() as u64, 1);
    }
    match clock {
        Clock::Nothing => {}
        Clock::Engines => {
            let guesses: Vec<_> = report.measurements.iter().map(|it| it.guesses.total).collect();
            for (index, timing) in timing::measure(&workloads, settings, &guesses)? {
                report.measurements[index].timings.push(timing);
            }
        }
        Clock::Race(rules) => {
            report.conformance = race::conformance(&workloads, settings, rules)?;
            for (workload, measurement) in workloads.iter().zip(&report.measurements) {
                let rematch = baseline.and_then(|it| it.rematch((&report, measurement)));
                report.races.extend(race::run(workload, settings, rules, rematch.as_ref())?);
            }
        }
    }
    if let Some(baseline) = baseline {
        baseline.compare_kinds(&mut report.conformance);
        report.changes = baseline.compare(&report);
    }
    Ok(report)
}

fn workloads<'a>(sets: &'a [Set], settings: &Settings<'_>) -> anyhow::Result<Vec<Workload<'a>>> {
    let question =
        Question { max_guesses: settings.max_guesses.unwrap_or(u64::MAX), ..settings.question };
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
