//! Gates: how a figure differs from the baseline's or a rival's, and the judgement of that.

use serde::{Deserialize, Serialize};

use super::Meter;
use super::stats::Estimate;

/// A gate on one figure.
#[derive(Debug, Serialize)]
pub(super) struct Change {
    pub set: String,
    #[serde(flatten)]
    pub quantity: Quantity,
    /// The rival's figure if the quantity names a rival, and otherwise the baseline's.
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// `after / before`, unless one is missing or `before` is 0.
    pub ratio: Option<Estimate>,
    #[serde(flatten)]
    pub verdict: Judgement,
}

/// A figure, and whose it is. A subject has no engine and no number of threads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Quantity {
    pub figure: Figure,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Figure {
    Guesses,
    GaveUp,
    PuzzlesPerSecond,
    PuzzlesPerYardstick,
    /// Instructions a puzzle.
    Instructions,
    StartUpSeconds,
    StartUpInstructions,
    /// Our speed over a rival's.
    RivalRatio,
    /// A rival's instructions over ours.
    RivalInstructionRatio,
    /// A subject's speed over that of ninefold 0.1, which only reports of version 1 hold.
    SubjectRatio,
}

/// The outcome of one gate, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub(super) enum Judgement {
    Improved,
    Ok,
    #[serde(rename = "not_gated")]
    NotJudged(Doubt),
    Regressed,
}

/// Why a gate could not be judged, and what to do instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Doubt {
    pub reason: &'static str,
    pub remedy: &'static str,
}

/// The outcome of all the gates of a run, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Conclusion {
    Passed,
    NotJudged,
    Failed,
}

impl Change {
    pub fn new(
        set: &str,
        quantity: Quantity,
        before: Option<Estimate>,
        after: Option<Estimate>,
        verdict: Judgement,
    ) -> Change {
        let both = after.zip(before.filter(|before| before.low > 0.0));
        Change {
            set: set.to_owned(),
            quantity,
            before: before.map(|it| it.median),
            after: after.map(|it| it.median),
            ratio: both.map(|(after, before)| after.over(before)),
            verdict,
        }
    }
}

impl Quantity {
    pub fn new(figure: Figure, has_subject: bool, engine: &str, threads: Option<usize>) -> Self {
        let engine = (!has_subject).then(|| engine.to_owned());
        Quantity { figure, engine, threads: threads.filter(|_| !has_subject), rival: None }
    }
}

impl Figure {
    pub fn is_start_up(self) -> bool {
        matches!(self, Figure::StartUpSeconds | Figure::StartUpInstructions)
    }
}

impl Judgement {
    /// Judges a ratio of speeds, which must be at least `floor`. Only an interval that lies wholly
    /// on one side of the floor decides.
    pub fn of_speed(ratio: Estimate, floor: f64) -> Judgement {
        if ratio.high < floor {
            Judgement::Regressed
        } else if ratio.low < floor {
            Judgement::NotJudged(Doubt::NOISE)
        } else if ratio.low * floor.min(1.0) > 1.0 {
            Judgement::Improved
        } else {
            Judgement::Ok
        }
    }

    /// Judges an exact count, which may rise by the share `slack`.
    pub fn of_count(before: f64, after: f64, slack: f64) -> Judgement {
        if after > before * (1.0 + slack) {
            Judgement::Regressed
        } else if after * (1.0 + slack) < before {
            Judgement::Improved
        } else {
            Judgement::Ok
        }
    }

    /// Judges a start-up as a speed with this `floor`, after an allowance. Without one, the tiny
    /// start-up of most solvers would fail on any change in the system around it.
    pub fn of_start_up(before: Estimate, after: Estimate, floor: f64, meter: Meter) -> Judgement {
        let allowance = match meter {
            Meter::Seconds => 0.01,
            Meter::Instructions => 1e6,
        };
        let excess = after.map(|cost| (cost - allowance).max(f64::MIN_POSITIVE));
        Judgement::of_speed(before.over(excess), floor).max(Judgement::Ok)
    }

    pub fn needs_more_runs(self) -> bool {
        self == Judgement::NotJudged(Doubt::NOISE)
    }

    pub fn conclusion(self) -> Conclusion {
        match self {
            Judgement::Improved | Judgement::Ok => Conclusion::Passed,
            Judgement::NotJudged(_) => Conclusion::NotJudged,
            Judgement::Regressed => Conclusion::Failed,
        }
    }
}

impl Doubt {
    pub const NOISE: Doubt = Doubt {
        reason: "the times are too noisy, or too near the limit",
        remedy: "use --instructions, or raise --runs or --min-time on a quiet machine",
    };
    pub const DRIFT: Doubt = Doubt {
        reason: "the machine's speed changed",
        remedy: "use --instructions, or race the old build with --vs",
    };
    pub const NOT_RANKED: Doubt =
        Doubt { reason: "a rival failed", remedy: "correct or remove that --vs" };
    pub const NO_SAVED_TIME: Doubt = Doubt {
        reason: "the baseline has no such time",
        remedy: "give the options that it was saved with, or save it again from the old build",
    };
    pub const NO_SAVED_COUNT: Doubt = Doubt {
        reason: "the baseline has no such count of instructions",
        remedy: "save it again from the old build, with --instructions and the same -j",
    };
    pub const NO_SAVED_KIND: Doubt = Doubt {
        reason: "the baseline did not try this kind",
        remedy: "give --no-conformance, or save it again from the old build",
    };
}

impl Conclusion {
    /// `None` if there is no gate.
    pub(super) fn of(judgements: impl Iterator<Item = Judgement>) -> Option<Conclusion> {
        judgements.map(Judgement::conclusion).max()
    }
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Improved, NotJudged, Ok, Regressed};
    use super::*;

    fn between(low: f64, high: f64) -> Estimate {
        Estimate { median: low.midpoint(high), low, high }
    }

    #[test]
    fn only_an_interval_that_is_clear_of_the_floor_decides() {
        let ratios = [(0.7, 0.89), (0.89, 1.5), (0.9, 1.0), (1.2, 1.3)];
        let found = ratios.map(|(low, high)| Judgement::of_speed(between(low, high), 0.9));
        assert_eq!(found, [Regressed, NotJudged(Doubt::NOISE), Ok, Improved]);
    }

    #[test]
    fn a_start_up_may_grow_by_its_share_and_an_allowance() {
        let judge = |(before, after)| {
            let [before, after] = [before, after].map(Estimate::exact);
            Judgement::of_start_up(before, after, 0.9, Meter::Seconds)
        };
        let times = [(0.001, 0.009), (0.001, 0.012), (0.45, 0.509), (0.45, 0.511)];
        assert_eq!(times.map(judge), [Ok, Regressed, Ok, Regressed]);
    }

    #[test]
    fn a_failure_outweighs_a_doubt_and_a_doubt_a_pass() {
        let all = [Improved, NotJudged(Doubt::DRIFT), Regressed, Ok];
        let found = [0, 1, 2, 4].map(|len| Conclusion::of(all[..len].iter().copied()));
        let expected = [Conclusion::Passed, Conclusion::NotJudged, Conclusion::Failed].map(Some);
        assert_eq!((found[0], &found[1..]), (None, &expected[..]));
    }
}
