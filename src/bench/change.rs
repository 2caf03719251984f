//! How a figure has changed since the baseline.

use serde::Serialize;

use super::stats::Estimate;

/// One figure, then and now.
#[derive(Debug, Serialize)]
pub(super) struct Change {
    pub set: String,
    pub engine: String,
    #[serde(flatten)]
    pub figure: Figure,
    pub before: Option<f64>,
    pub after: f64,
    /// `after / before`, unless `before` is 0 or was not saved.
    pub ratio: Option<Estimate>,
    #[serde(flatten)]
    pub verdict: Gate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "figure", rename_all = "snake_case")]
pub(super) enum Figure {
    Guesses,
    GaveUp,
    PuzzlesPerSecond {
        threads: usize,
    },
    /// The subject's speed over the yardstick's.
    SubjectRatio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "verdict", content = "reason", rename_all = "snake_case")]
pub(super) enum Gate {
    Ok,
    Improved,
    Regressed,
    NotGated(&'static str),
}

impl Gate {
    pub fn of(worse: bool, better: bool) -> Gate {
        match (worse, better) {
            (true, _) => Gate::Regressed,
            (_, true) => Gate::Improved,
            _ => Gate::Ok,
        }
    }
}
