//! How a race came out.

use serde::{Deserialize, Serialize};

use crate::bench::stats::Estimate;
use crate::engine::Question;

/// Our side is the subject if the report has one, and otherwise ninefold.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct Race {
    pub set: String,
    pub engine: String,
    pub threads: usize,
    pub rival: String,
    /// Whether the rival is ninefold, as the yardstick for a subject.
    #[serde(default)]
    pub yardstick: bool,
    pub min_ratio: Option<f64>,
    #[serde(flatten)]
    pub finish: Finish,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub(in crate::bench) enum Finish {
    Ranked(Ranking),
    NotRanked { reason: String },
}

#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct Ranking {
    #[serde(with = "crate::bench::question")]
    pub question: Question,
    pub pairs: usize,
    pub puzzles_per_run: usize,
    /// It differs from `puzzles_per_run` only in a race against the yardstick. Older saved files
    /// lack this field and the two peaks.
    pub rival_puzzles_per_run: Option<usize>,
    pub our_puzzles_per_second: f64,
    pub rival_puzzles_per_second: f64,
    pub our_peak_bytes: Option<u64>,
    pub rival_peak_bytes: Option<u64>,
    /// Our speed over the rival's: above 1, we are faster.
    pub ratio: Estimate,
}

impl Race {
    pub fn ranking(&self) -> Option<&Ranking> {
        match &self.finish {
            Finish::Ranked(ranking) => Some(ranking),
            Finish::NotRanked { .. } => None,
        }
    }

    /// Whether there is a gate that this race did not pass. A race that was not ranked passes none.
    pub fn failed(&self) -> bool {
        self.min_ratio.is_some_and(|gate| self.ranking().is_none_or(|it| it.ratio.median < gate))
    }
}

impl Ranking {
    /// The puzzles in one run of ours, and in one of the rival's.
    pub fn puzzles(&self) -> [usize; 2] {
        [self.puzzles_per_run, self.rival_puzzles_per_run.unwrap_or(self.puzzles_per_run)]
    }
}
