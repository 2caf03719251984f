//! What to measure.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Program;
use crate::engine::{Cancel, Engine, Question};
use crate::parallel::Monitor;

pub(crate) struct Settings<'a> {
    /// The user's name for this run, such as a commit.
    pub label: Option<String>,
    /// Without one, another program is asked whichever question it answers.
    pub question: Option<Question>,
    pub max_guesses: Option<u64>,
    /// The seed with which to turn each puzzle by a random symmetry.
    pub shuffle: Option<u64>,
    pub engines: Vec<Engine>,
    pub threads: Vec<usize>,
    /// Without one, only guesses are counted.
    pub meter: Option<Meter>,
    pub repeats: Repeats,
    /// Whether the report is saved, to be a baseline for later runs.
    pub is_saved: bool,
    /// The program that takes ninefold's place.
    pub subject: Option<Program>,
    pub tries_conformance: bool,
    pub rivals: Vec<Program>,
    pub min_ratio: Option<f64>,
    /// The longest that one run of a program may take.
    pub timeout: Duration,
    pub monitor: &'a Monitor,
}

/// The unit in which work is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Meter {
    #[default]
    Seconds,
    Instructions,
}

/// How often, and for how long, each thing is timed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Repeats {
    pub warmup: usize,
    pub runs: usize,
    /// A set is repeated until solving it takes this long.
    pub min_time: Duration,
}

impl Settings<'_> {
    /// The question for ninefold's engines. With a subject, they only supply the right answers.
    pub(super) fn own_question(&self) -> Question {
        self.question.filter(|_| self.subject.is_none()).unwrap_or(Question::CHECK)
    }

    /// The steps of progress for a workload that is measured in so many ways. A step is an audit,
    /// a warm-up, or one of the timed runs that were asked for.
    pub(super) fn steps(&self, ways: usize) -> usize {
        let each = match self.meter {
            None => 0,
            Some(Meter::Instructions) => 1,
            Some(Meter::Seconds) => 1 + self.repeats.runs,
        };
        1 + self.threads.len() * ways * each
    }

    /// Shows the progress of the timed run with this index.
    pub(super) fn count_run(&self, index: usize, puzzles: usize) {
        self.monitor.advance(puzzles as u64, (index < self.repeats.runs).into());
    }
}

impl Meter {
    /// The share by which our side may be slower, unless the user says otherwise.
    pub fn tolerance(self) -> f64 {
        match self {
            Meter::Seconds => 0.10,
            Meter::Instructions => 0.02,
        }
    }
}

/// Turns cancellation into an error, so that nothing is reported from half a run.
pub(super) fn proceed(cancel: &Cancel) -> anyhow::Result<()> {
    anyhow::ensure!(!cancel.is_set(), "interrupted");
    Ok(())
}
