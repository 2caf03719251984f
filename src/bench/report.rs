//! The result of a benchmark. As JSON it is also the saved baseline.

use serde::{Deserialize, Serialize};

use super::gate::{Change, Conclusion, Figure, Judgement, Quantity};
use super::guesses::{AnswerCounts, Guesses};
use super::machine::Machine;
use super::race::{Conformance, InstructionCount, Race};
use super::saved_file::SavedFile;
use super::timing::Timing;
use super::workload::Workload;
use super::{Meter, Program, Settings};
use crate::engine::{Outcome, Question};

/// Raised when a field changes its meaning or goes. New fields need no new version.
///
/// In version 1 the time of a race included start-up, and a subject was only ever timed in a race.
const VERSION: u64 = 2;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BenchReport {
    pub(super) ninefold_bench: u64,
    /// `None` if there was no gate.
    #[serde(skip_deserializing)]
    pub(super) verdict: Option<Conclusion>,
    pub(super) label: Option<String>,
    /// The command of the program under test, unless that is ninefold.
    pub(super) subject: Option<String>,
    pub(super) machine: Machine,
    #[serde(default)]
    pub(super) meter: Meter,
    /// What our side was asked, when it was measured alone.
    #[serde(with = "super::question")]
    pub(super) question: Question,
    pub(super) max_guesses: Option<u64>,
    pub(super) shuffle: Option<u64>,
    pub(super) measurements: Vec<Measurement>,
    #[serde(default)]
    pub(super) conformance: Vec<Conformance>,
    #[serde(default)]
    pub(super) races: Vec<Race>,
    #[serde(skip_deserializing)]
    pub(super) changes: Vec<Change>,
}

/// What one engine did with one set. With a subject, the times and instructions are the subject's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Measurement {
    pub set: String,
    pub puzzles: usize,
    pub sha256: String,
    pub engine: String,
    pub instruction_set: String,
    pub answers: AnswerCounts,
    pub guesses: Guesses,
    pub timings: Vec<Timing>,
    #[serde(default)]
    pub instructions: Vec<InstructionCount>,
}

impl BenchReport {
    pub(super) fn new(settings: &Settings<'_>) -> BenchReport {
        BenchReport {
            ninefold_bench: VERSION,
            verdict: None,
            label: settings.label.clone(),
            subject: settings.subject.as_ref().map(Program::to_string),
            machine: Machine::this(),
            meter: settings.meter.unwrap_or_default(),
            question: settings.own_question(),
            max_guesses: settings.max_guesses,
            shuffle: settings.shuffle,
            measurements: Vec::new(),
            conformance: Vec::new(),
            races: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub(super) fn from_file(file: SavedFile) -> anyhow::Result<BenchReport> {
        file.parse("ninefold_bench", VERSION)
    }

    /// The outcome of each gate.
    pub(super) fn judgements(&self) -> impl Iterator<Item = Judgement> {
        let kinds = self.conformance.iter().filter_map(|kind| kind.verdict);
        kinds.chain(self.changes.iter().map(|change| change.verdict))
    }

    pub(super) fn quantity(
        &self,
        figure: Figure,
        of: &Measurement,
        threads: Option<usize>,
    ) -> Quantity {
        Quantity::new(figure, self.subject.is_some(), &of.engine, threads)
    }

    pub(super) fn races_of<'a>(&'a self, of: &'a Measurement) -> impl Iterator<Item = &'a Race> {
        self.races.iter().filter(|race| race.set == of.set && race.engine == of.engine)
    }
}

impl Measurement {
    pub fn new(workload: &Workload<'_>, outcomes: &[Outcome]) -> Measurement {
        Measurement {
            set: workload.set.name().to_owned(),
            puzzles: workload.set.len(),
            sha256: workload.set.sha256(),
            engine: workload.engine().to_owned(),
            instruction_set: workload.engine.instruction_set().to_owned(),
            answers: AnswerCounts::of(outcomes),
            guesses: Guesses::of(workload.set, outcomes),
            timings: Vec::new(),
            instructions: Vec::new(),
        }
    }
}
