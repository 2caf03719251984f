//! The result of a benchmark. As JSON it is also the saved baseline.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::change::Change;
use super::guesses::{Answers, Guesses};
use super::machine::Machine;
use super::race::{Conformance, Race};
use super::timing::Timing;
use super::workload::Workload;
use crate::engine::{Outcome, Question};
use crate::input::printable;

/// Raised when a field changes its meaning or goes. New fields need no new version.
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) ninefold_bench: u64,
    pub(super) label: Option<String>,
    /// The command of the program under test, unless that is ninefold. The measurements are
    /// ninefold's in either case.
    pub(super) subject: Option<String>,
    pub(super) machine: Machine,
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
    pub(super) fn new(settings: &Settings<'_>, subject: Option<String>) -> Report {
        Report {
            ninefold_bench: VERSION,
            label: settings.label.clone(),
            subject,
            machine: Machine::this(),
            question: settings.question,
            max_guesses: settings.max_guesses,
            shuffle: settings.shuffle,
            measurements: Vec::new(),
            conformance: Vec::new(),
            races: Vec::new(),
            changes: Vec::new(),
        }
    }

    /// Reads a saved report. An error message begins with `purpose`, such as "the baseline".
    pub(super) fn load(path: &Path, purpose: &str) -> anyhow::Result<Report> {
        let name = || printable(path.as_os_str().as_encoded_bytes());
        read(path).with_context(|| format!("{purpose} {}", name()))
    }

    /// Whether the run had both a baseline and rivals. A baseline never gates a rival.
    pub(super) fn has_ungated_rivals(&self) -> bool {
        !self.changes.is_empty() && self.races.iter().any(|race| !race.yardstick)
    }

    pub(super) fn races_of<'a>(&'a self, of: &'a Measurement) -> impl Iterator<Item = &'a Race> {
        self.races.iter().filter(|race| race.set == of.set && race.engine == of.engine)
    }
}

fn read(path: &Path) -> anyhow::Result<Report> {
    let foreign = "it is not a file from `ninefold bench --save`";
    let json: serde_json::Value =
        serde_json::from_reader(BufReader::new(File::open(path)?)).context(foreign)?;
    // The error may quote the file, so its control characters are escaped.
    let damaged = |error: serde_json::Error| anyhow!(printable(error.to_string().as_bytes()));
    match json["ninefold_bench"].as_u64() {
        Some(VERSION) => serde_json::from_value(json).map_err(damaged),
        Some(other) => bail!("it has version {other}, and this ninefold reads version {VERSION}"),
        None => bail!(foreign),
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
