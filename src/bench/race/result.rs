//! How a race, or a count of instructions, came out.

use serde::{Deserialize, Serialize};

use crate::bench::Meter;
use crate::bench::gate::{Change, Doubt, Figure, Judgement, Quantity};
use crate::bench::stats::Estimate;
use crate::engine::Question;

/// Our side is the subject if the report has one, and otherwise ninefold.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct Race {
    pub set: String,
    pub engine: String,
    pub threads: usize,
    pub rival: String,
    /// Whether the rival is the ninefold against which version 1 measured a subject.
    #[serde(default, rename = "yardstick", skip_serializing)]
    pub is_against_ninefold: bool,
    pub min_ratio: Option<f64>,
    #[serde(flatten)]
    pub finish: Finish,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub(in crate::bench) enum Finish {
    Ranked(Box<Ranking>),
    NotRanked { reason: String },
}

/// It has speeds or instructions a puzzle, and start-ups in the same unit, as the report's meter is.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct Ranking {
    #[serde(with = "crate::bench::question")]
    pub question: Question,
    pub pairs: usize,
    pub puzzles_per_run: usize,
    pub our_puzzles_per_second: Option<f64>,
    pub rival_puzzles_per_second: Option<f64>,
    pub our_instructions: Option<f64>,
    pub rival_instructions: Option<f64>,
    pub our_start_up: Option<Estimate>,
    pub rival_start_up: Option<Estimate>,
    pub our_peak_bytes: Option<u64>,
    pub rival_peak_bytes: Option<u64>,
    /// The rival's cost of solving over ours: above 1, we are faster.
    pub ratio: Estimate,
}

/// The instructions of our side alone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::bench) struct InstructionCount {
    pub threads: usize,
    pub puzzles_per_run: usize,
    pub per_puzzle: f64,
    pub start_up: f64,
}

impl Race {
    pub fn ranking(&self) -> Option<&Ranking> {
        match &self.finish {
            Finish::Ranked(ranking) => Some(ranking),
            Finish::NotRanked { .. } => None,
        }
    }

    /// The gates on solving and on start-up, if there is a ratio to reach.
    pub(super) fn gates(&self, meter: Meter, has_subject: bool) -> Vec<Change> {
        let Some(min_ratio) = self.min_ratio else { return Vec::new() };
        let change = |figure, before, after, verdict| {
            let ours = Quantity::new(figure, has_subject, &self.engine, Some(self.threads));
            let quantity = Quantity { rival: Some(self.rival.clone()), ..ours };
            Change::new(&self.set, quantity, before, after, verdict)
        };
        let (solving, start_up) = match meter {
            Meter::Seconds => (Figure::PuzzlesPerSecond, Figure::StartUpSeconds),
            Meter::Instructions => (Figure::Instructions, Figure::StartUpInstructions),
        };
        let Some(ranking) = self.ranking() else {
            return vec![change(solving, None, None, Judgement::NotJudged(Doubt::NOT_RANKED))];
        };
        let [ours, theirs] = ranking.solving().map(|figure| figure.map(Estimate::exact));
        let verdict = Judgement::of_speed(ranking.ratio, min_ratio).max(Judgement::Ok);
        let mut gates = vec![change(solving, theirs, ours, verdict)];
        if meter == Meter::Seconds {
            gates[0].ratio = Some(ranking.ratio);
        }
        if let Some((ours, theirs)) = ranking.our_start_up.zip(ranking.rival_start_up) {
            // To be asked to solve faster than a rival is not to be asked to start faster too.
            let floor = min_ratio.min(1.0 - meter.tolerance());
            let verdict = Judgement::of_start_up(theirs, ours, floor, meter);
            gates.push(change(start_up, Some(theirs), Some(ours), verdict));
        }
        gates
    }
}

impl Ranking {
    /// Our speed or instructions a puzzle, and the rival's.
    pub fn solving(&self) -> [Option<f64>; 2] {
        [
            self.our_puzzles_per_second.or(self.our_instructions),
            self.rival_puzzles_per_second.or(self.rival_instructions),
        ]
    }
}
