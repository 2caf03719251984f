//! The result of a benchmark. As JSON it is also the saved baseline.

use serde::{Deserialize, Serialize};

use super::Settings;
use super::change::Change;
use super::guesses::{Answers, Guesses};
use super::machine::Machine;
use super::race::Race;
use super::timing::Timing;
use super::workload::Workload;
use crate::engine::{Outcome, Question};

/// Raised when a field changes its meaning or goes. New fields need no new version.
pub(super) const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) ninefold_bench: u64,
    pub(super) machine: Machine,
    #[serde(with = "super::question")]
    pub(super) question: Question,
    pub(super) max_guesses: Option<u64>,
    pub(super) shuffle: Option<u64>,
    pub(super) measurements: Vec<Measurement>,
    #[serde(skip_deserializing)]
    pub(super) races: Vec<Race>,
    #[serde(skip_deserializing)]
    pub(super) changes: Vec<Change>,
}

/// What one engine did with one set.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Measurement {
    pub set: String,
    pub puzzles: usize,
    pub sha256: String,
    pub engine: String,
    pub instruction_set: String,
    pub answers: Answers,
    pub guesses: Guesses,
    pub timings: Vec<Timing>,
}

impl Report {
    pub(super) fn new(settings: &Settings<'_>) -> Report {
        Report {
            ninefold_bench: VERSION,
            machine: Machine::this(),
            question: settings.question,
            max_guesses: settings.max_guesses,
            shuffle: settings.shuffle,
            measurements: Vec::new(),
            races: Vec::new(),
            changes: Vec::new(),
        }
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
            answers: Answers::of(outcomes),
            guesses: Guesses::of(workload.set, outcomes),
            timings: Vec::new(),
        }
    }
}
