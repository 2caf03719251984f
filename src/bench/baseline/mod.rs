//! Comparing a report with a saved one.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::change::{Change, Figure, Gate};
use super::machine::Machine;
use super::report::{Measurement, Report, VERSION};
use super::stats::Estimate;
use super::timing::Timing;
use super::workload::Workload;
use super::{Settings, question};
use crate::input::printable;

/// Times are compared only if the yardstick took the same time, to within this share.
const MAX_DRIFT: f64 = 0.05;
/// Nor are they if either interval is wider than this share of its median.
const MAX_SPREAD: f64 = 0.10;

/// How much worse a figure may be, as a share, before it is a regression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    pub guesses: f64,
    pub speed: f64,
}

pub(crate) struct Baseline {
    saved: Report,
    tolerance: Tolerance,
}

impl Baseline {
    pub fn load(path: &Path, tolerance: Tolerance) -> anyhow::Result<Baseline> {
        let name = || printable(path.as_os_str().as_encoded_bytes());
        let saved = read(path).with_context(|| format!("the baseline {}", name()))?;
        Ok(Baseline { saved, tolerance })
    }

    /// Refuses work that the baseline says nothing about, since its gate could never fail.
    pub(super) fn accept(
        &self,
        settings: &Settings<'_>,
        workloads: &[Workload<'_>],
    ) -> anyhow::Result<()> {
        let saved = &self.saved;
        let question = question::name(saved.question);
        ensure!(
            saved.question == settings.question,
            "the baseline was saved with --question {question}"
        );
        same_option("--max-guesses", saved.max_guesses, settings.max_guesses)?;
        same_option("--shuffle", saved.shuffle, settings.shuffle)?;
        for workload in workloads {
            let (set, sha256, engine) =
                (workload.set.name(), workload.set.sha256(), workload.engine());
            ensure!(
                saved.measurements.iter().any(|old| old.sha256 == sha256),
                "the baseline is from other input: none of its sets holds the puzzles of {set}"
            );
            ensure!(
                self.find(&sha256, engine).is_some(),
                "the baseline did not measure {set} with --engine {engine}"
            );
        }
        Ok(())
    }

    fn find(&self, sha256: &str, engine: &str) -> Option<&Measurement> {
        self.saved.measurements.iter().find(|old| old.sha256 == sha256 && old.engine == engine)
    }

    /// Every figure of an accepted report, beside the saved one.
    pub(super) fn compare(&self, report: &Report) -> Vec<Change> {
        let mut changes = Vec::new();
        for new in &report.measurements {
            let old = self.find(&new.sha256, &new.engine).expect("an accepted workload");
            let (before, after) = (old.guesses.total, new.guesses.total);
            changes.push(count_change(new, Figure::Guesses, before, after, self.tolerance.guesses));
            if report.max_guesses.is_some() {
                let (before, after) = (old.answers.gave_up, new.answers.gave_up);
                changes.push(count_change(new, Figure::GaveUp, before, after, 0.0));
            }
            let unlike = unlike_machines(&self.saved.machine, &report.machine)
                .or((old.instruction_set != new.instruction_set)
                    .then_some("another instruction set"));
            for after in &new.timings {
                let before = old.timings.iter().find(|timing| timing.threads == after.threads);
                changes.push(speed_change(new, before, after, unlike, self.tolerance.speed));
            }
        }
        changes
    }
}

fn read(path: &Path) -> anyhow::Result<Report> {
    let foreign = "it is not a file from `ninefold bench --save`";
    let json: serde_json::Value =
        serde_json::from_reader(BufReader::new(File::open(path)?)).context(foreign)?;
    match json["ninefold_bench"].as_u64() {
        Some(VERSION) => Ok(serde_json::from_value(json)?),
        Some(other) => bail!("it has version {other}, and this ninefold reads version {VERSION}"),
        None => bail!(foreign),
    }
}

fn same_option(flag: &str, saved: Option<u64>, given: Option<u64>) -> anyhow::Result<()> {
    match saved {
        _ if saved == given => Ok(()),
        Some(value) => bail!("the baseline was saved with {flag} {value}"),
        None => bail!("the baseline was saved without {flag}"),
    }
}

fn count_change(of: &Measurement, figure: Figure, before: u64, after: u64, slack: f64) -> Change {
    let (before, after) = (before as f64, after as f64);
    let verdict = Gate::of(after > before * (1.0 + slack), after < before);
    let ratio = (before > 0.0).then(|| Estimate::exact(after / before));
    let (set, engine) = (of.set.clone(), of.engine.clone());
    Change { set, engine, figure, before: Some(before), after, ratio, verdict }
}

fn speed_change(
    of: &Measurement,
    before: Option<&Timing>,
    after: &Timing,
    unlike: Option<&'static str>,
    slack: f64,
) -> Change {
    let ratio = before.map(|before| after.puzzles_per_second.over(before.puzzles_per_second));
    let verdict = match before.zip(ratio) {
        None => Gate::NotGated("no saved time"),
        Some((before, ratio)) => match unlike.or(unlike_conditions(before, after)) {
            Some(reason) => Gate::NotGated(reason),
            None => Gate::of(ratio.high < 1.0 - slack, ratio.low > 1.0 + slack),
        },
    };
    Change {
        set: of.set.clone(),
        engine: of.engine.clone(),
        figure: Figure::PuzzlesPerSecond { threads: after.threads },
        before: before.map(|before| before.puzzles_per_second.median),
        after: after.puzzles_per_second.median,
        ratio,
        verdict,
    }
}

/// Why times from the two cannot be compared. A new compiler or version is what is being tested.
fn unlike_machines(old: &Machine, new: &Machine) -> Option<&'static str> {
    if old.debug_build || new.debug_build {
        Some("a debug build")
    } else if old.processor.is_none() || new.processor.is_none() {
        Some("an unknown processor")
    } else if (&old.processor, old.threads, &old.platform)
        != (&new.processor, new.threads, &new.platform)
    {
        Some("another machine")
    } else {
        None
    }
}

fn unlike_conditions(old: &Timing, new: &Timing) -> Option<&'static str> {
    if old.puzzles_per_second.spread().max(new.puzzles_per_second.spread()) > MAX_SPREAD {
        Some("noisy runs")
    } else if (new.yardstick_seconds / old.yardstick_seconds - 1.0).abs() > MAX_DRIFT {
        Some("the machine's speed changed")
    } else {
        None
    }
}

#[cfg(test)]
mod tests;
