//! Comparing a report with a saved one.

mod subject;

use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::change::{Change, Figure, Gate};
use super::comparable::{Entry, unlike_timings};
use super::race::{Conformance, RaceRules, Rematch};
use super::report::{Measurement, Report};
use super::stats::Estimate;
use super::timing::Timing;
use super::workload::Workload;
use super::{Settings, question};
use crate::engine::Question;

/// Times are compared only if the fixed arithmetic took the same time, to within this share.
const MAX_DRIFT: f64 = 0.05;
/// Times are compared only if neither interval is wider than this share of its median.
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
        Ok(Baseline { saved: Report::load(path, "the baseline")?, tolerance })
    }

    /// Refuses work that the baseline says nothing about, since its gate could never fail.
    pub(super) fn accept(
        &self,
        settings: &Settings<'_>,
        rules: Option<&RaceRules>,
        workloads: &[Workload<'_>],
    ) -> anyhow::Result<()> {
        let saved = &self.saved;
        let subject_rules = rules.filter(|rules| rules.subject.is_some());
        match (&saved.subject, subject_rules) {
            (Some(_), None) => bail!("the baseline was saved with --subject"),
            (None, Some(_)) => bail!("the baseline was saved without --subject"),
            (None, None) => same_question(saved.question, settings.question)?,
            (Some(_), Some(_)) => {}
        }
        same_option("--max-guesses", saved.max_guesses, settings.max_guesses)?;
        same_option("--shuffle", saved.shuffle, settings.shuffle)?;
        for workload in workloads {
            let (set, sha256, engine) =
                (workload.set.name(), workload.set.sha256(), workload.engine());
            ensure!(
                saved.measurements.iter().any(|old| old.sha256 == sha256),
                "the baseline is from other input: none of its sets holds the puzzles of {set}"
            );
            let old = self.find(&sha256, engine).with_context(|| {
                format!("the baseline did not measure {set} with --engine {engine}")
            })?;
            if let Some(rules) = subject_rules {
                let (threads, race) = subject::yardstick_race((saved, old))
                    .context("the baseline has no race against ninefold; make one with --save")?;
                ensure!(settings.threads == [threads], "the baseline was saved with -j {threads}");
                same_question(race.question, rules.question.unwrap_or(race.question))?;
            }
        }
        Ok(())
    }

    /// The saved measurement of a set with an engine. With a subject, any engine matches: a new
    /// engine only changes the yardstick, which turns off the speed gate and is no error.
    fn find(&self, sha256: &str, engine: &str) -> Option<&Measurement> {
        let mut of_set = self.saved.measurements.iter().filter(|old| old.sha256 == sha256);
        of_set.find(|old| old.engine == engine || self.saved.subject.is_some())
    }

    fn counterpart(&self, new: &Measurement) -> Entry<'_> {
        (&self.saved, self.find(&new.sha256, &new.engine).expect("an accepted workload"))
    }

    /// The saved race of the subject against the yardstick, and the ratio that it must now reach.
    pub(super) fn rematch(&self, new: Entry<'_>) -> Option<Rematch<'_>> {
        subject::rematch(self.counterpart(new.1), new, self.tolerance.speed)
    }

    /// Notes which kinds of case the subject handled before.
    pub(super) fn compare_kinds(&self, kinds: &mut [Conformance]) {
        for new in kinds {
            let old = self.saved.conformance.iter().find(|old| old.kind == new.kind);
            new.handled_in_baseline = old.map(|old| old.handled);
        }
    }

    /// Compares each figure of the program under test with the saved one. The report's workloads
    /// must have passed [`Baseline::accept`].
    pub(super) fn compare(&self, report: &Report) -> Vec<Change> {
        let mut changes = Vec::new();
        for new in &report.measurements {
            let saved @ (_, old) = self.counterpart(new);
            if report.subject.is_some() {
                changes.extend(subject::change(saved, (report, new), self.tolerance.speed));
                continue;
            }
            let (before, after) = (old.guesses.total, new.guesses.total);
            changes.push(count_change(new, Figure::Guesses, before, after, self.tolerance.guesses));
            if report.max_guesses.is_some() {
                let (before, after) = (old.answers.gave_up, new.answers.gave_up);
                changes.push(count_change(new, Figure::GaveUp, before, after, 0.0));
            }
            let unlike = unlike_timings(saved, (report, new));
            for after in &new.timings {
                let before = old.timings.iter().find(|timing| timing.threads == after.threads);
                changes.push(speed_change(new, before, after, unlike, self.tolerance.speed));
            }
        }
        changes
    }
}

fn same_question(saved: Question, given: Question) -> anyhow::Result<()> {
    ensure!(saved == given, "the baseline was saved with --question {}", question::name(saved));
    Ok(())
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
