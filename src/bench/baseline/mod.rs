//! A saved report, and what in it corresponds to a new run.

mod compare;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{bail, ensure};

use super::race::InstructionCount;
use super::report::{BenchReport, Measurement};
use super::saved_file::SavedFile;
use super::timing::Timing;
use super::workload::Workload;
use super::{Meter, Settings, question};
use crate::engine::Question;

/// How much worse a figure may be, as a share, before it is a regression.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tolerance {
    pub guesses: f64,
    pub speed: f64,
}

pub(crate) struct Baseline {
    saved: BenchReport,
    tolerance: Tolerance,
}

impl Baseline {
    pub fn load(path: &Path, tolerance: Tolerance) -> anyhow::Result<Baseline> {
        let saved = BenchReport::from_file(SavedFile::open(path, "the baseline")?)?;
        Ok(Baseline { saved, tolerance })
    }

    /// Refuses work that the baseline says nothing about.
    pub(super) fn accept(
        &self,
        settings: &Settings<'_>,
        workloads: &[Workload<'_>],
    ) -> anyhow::Result<()> {
        let saved = &self.saved;
        let questions = match (&saved.subject, &settings.subject) {
            (Some(_), None) => bail!("the baseline was saved with --subject"),
            (None, Some(_)) => bail!("the baseline was saved without --subject"),
            (None, None) => Some((saved.question, settings.own_question())),
            (Some(_), Some(_)) => self.subjects_question().zip(settings.question),
        };
        if let Some((saved, _)) = questions.filter(|(saved, given)| saved != given) {
            bail!("the baseline was saved with --question {}", question::name(saved));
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
            ensure!(
                self.find(&sha256, engine).is_some(),
                "the baseline did not measure {set} with --engine {engine}"
            );
        }
        Ok(())
    }

    /// The question that the saved subject was asked, if that is known. Version 1 has it only in
    /// its races, where it took a checker that prints solutions for a solver.
    pub(super) fn subjects_question(&self) -> Option<Question> {
        if self.saved.ninefold_bench > 1 {
            return Some(self.saved.question);
        }
        let mut asked = self.saved.races.iter().filter_map(|race| Some(race.ranking()?.question));
        asked.find(|&question| question == Question::CHECK)
    }

    /// The saved measurement of a set with an engine. With a subject, any engine matches.
    fn find(&self, sha256: &str, engine: &str) -> Option<&Measurement> {
        let mut of_set = self.saved.measurements.iter().filter(|old| old.sha256 == sha256);
        of_set.find(|old| old.engine == engine || self.saved.subject.is_some())
    }

    fn counterpart(&self, new: &Measurement) -> &Measurement {
        self.find(&new.sha256, &new.engine).expect("an accepted workload")
    }

    fn saved_timing(&self, new: &Measurement, threads: usize) -> Option<&Timing> {
        self.counterpart(new).timings.iter().find(|old| old.threads == threads)
    }

    fn saved_count(&self, new: &Measurement, threads: usize) -> Option<&InstructionCount> {
        self.counterpart(new).instructions.iter().find(|old| old.threads == threads)
    }

    /// The size of the saved runs of a process. New runs take the same, since a solver may get
    /// faster as it goes.
    pub(super) fn puzzles_per_run(
        &self,
        new: &Measurement,
        meter: Meter,
        threads: usize,
    ) -> Option<usize> {
        Some(match meter {
            Meter::Seconds => self.saved_timing(new, threads)?.process?.puzzles_per_run,
            Meter::Instructions => self.saved_count(new, threads)?.puzzles_per_run,
        })
    }
}

fn same_option(flag: &str, saved: Option<u64>, given: Option<u64>) -> anyhow::Result<()> {
    match saved {
        _ if saved == given => Ok(()),
        Some(value) => bail!("the baseline was saved with {flag} {value}"),
        None => bail!("the baseline was saved without {flag}"),
    }
}
