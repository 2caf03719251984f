//! Saved runs side by side, set by set.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::comparable::{Measured, unlike};
use super::gate::{Figure, Quantity};
use super::saved_file::SavedFile;
use super::stats::Estimate;
use super::{BenchReport, Meter};
use crate::engine::Question;

/// Raised when a field changes its meaning or goes. New fields need no new version.
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Trend {
    ninefold_trend: u64,
    /// The label of each run, in the order given.
    pub(super) runs: Vec<String>,
    /// The processor of each run, where it is known.
    #[serde(default)]
    pub(super) processors: Vec<Option<String>>,
    pub(super) series: Vec<Series>,
}

/// One figure of one set, over the runs that have it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Series {
    /// The set's name in the first of those runs.
    pub set: String,
    pub sha256: String,
    #[serde(flatten)]
    pub quantity: Quantity,
    pub points: Vec<Point>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Point {
    /// An index into the runs.
    pub run: usize,
    #[serde(flatten)]
    pub value: Estimate,
    /// Why the point cannot be compared with the one before it.
    pub unlike_previous: Option<String>,
    /// In that case, the last earlier run with which it can.
    last_like_run: Option<usize>,
}

/// A figure, with what it was measured on.
struct Observation<'a> {
    measured: Measured<'a>,
    quantity: Quantity,
    question: Question,
    is_parallel: bool,
    value: Estimate,
}

impl Trend {
    /// The trend of some saved runs. A single file may also be the JSON of a trend.
    pub fn load(paths: &[&Path]) -> anyhow::Result<Trend> {
        let mut reports = Vec::new();
        for path in paths {
            let file = SavedFile::open(path, "the saved run")?;
            if paths.len() == 1 && file.is("ninefold_trend") {
                return file.parse::<Trend>("ninefold_trend", VERSION)?.checked();
            }
            reports.push(BenchReport::from_file(file)?);
        }
        let label = |(path, report): (&&Path, &BenchReport)| {
            report.label.clone().unwrap_or_else(|| path.display().to_string())
        };
        let trend = Trend {
            ninefold_trend: VERSION,
            runs: paths.iter().zip(&reports).map(label).collect(),
            processors: reports.iter().map(|report| report.machine.processor.clone()).collect(),
            series: series(&reports),
        };
        trend.checked()
    }

    fn checked(self) -> anyhow::Result<Trend> {
        anyhow::ensure!(!self.series.is_empty(), "these runs hold no figure for a trend");
        let is_whole = |series: &Series| {
            !series.points.is_empty() && series.points.iter().all(|it| it.run < self.runs.len())
        };
        anyhow::ensure!(self.series.iter().all(is_whole), "the trend is damaged");
        Ok(self)
    }
}

impl Series {
    /// The index of the last point before this one that is like it.
    pub fn last_like(&self, index: usize) -> Option<usize> {
        match &self.points[index] {
            Point { unlike_previous: None, .. } => index.checked_sub(1),
            point => self.points.iter().rposition(|it| Some(it.run) == point.last_like_run),
        }
    }
}

fn series(reports: &[BenchReport]) -> Vec<Series> {
    // Each series, with the observation behind each of its points.
    let mut all: Vec<(Series, Vec<Observation<'_>>)> = Vec::new();
    for (run, report) in reports.iter().enumerate() {
        for new in report.measurements.iter().flat_map(|of| observations((report, of))) {
            let (_, of) = new.measured;
            let is_same = |it: &Series| it.sha256 == of.sha256 && it.quantity == new.quantity;
            let index = all.iter().position(|(it, _)| is_same(it)).unwrap_or(all.len());
            if index == all.len() {
                let (set, sha256) = (of.set.clone(), of.sha256.clone());
                let quantity = new.quantity.clone();
                all.push((Series { set, sha256, quantity, points: Vec::new() }, Vec::new()));
            }
            let (series, earlier) = &mut all[index];
            let unlike_previous = earlier.last().and_then(|old| difference(old, &new));
            let last_like = earlier.iter().rposition(|old| difference(old, &new).is_none());
            series.points.push(Point {
                run,
                value: new.value,
                unlike_previous: unlike_previous.map(String::from),
                last_like_run: unlike_previous.and(last_like).map(|it| series.points[it].run),
            });
            earlier.push(new);
        }
    }
    all.into_iter().map(|(series, _)| series).collect()
}

fn observations(measured @ (report, of): Measured<'_>) -> Vec<Observation<'_>> {
    let observation = |figure, threads, value| Observation {
        measured,
        quantity: report.quantity(figure, of, threads),
        question: report.question,
        is_parallel: true,
        value,
    };
    let mut all = Vec::new();
    for timing in &of.timings {
        let (figure, value) = match report.subject {
            Some(_) => (Figure::PuzzlesPerYardstick, timing.per_yardstick()),
            None => (Figure::PuzzlesPerSecond, timing.puzzles_per_second),
        };
        let is_parallel = timing.may_be_parallel();
        all.push(Observation { is_parallel, ..observation(figure, Some(timing.threads), value) });
    }
    for count in &of.instructions {
        let value = Estimate::exact(count.per_puzzle);
        all.push(observation(Figure::Instructions, Some(count.threads), value));
    }
    for race in report.races_of(of) {
        let Some(ranking) = race.ranking() else { continue };
        let figure = match report.meter {
            _ if race.is_against_ninefold => Figure::SubjectRatio,
            Meter::Seconds => Figure::RivalRatio,
            Meter::Instructions => Figure::RivalInstructionRatio,
        };
        let mut ratio = observation(figure, Some(race.threads), ranking.ratio);
        ratio.question = ranking.question;
        ratio.quantity.rival = (!race.is_against_ninefold).then(|| race.rival.clone());
        all.push(ratio);
    }
    if all.is_empty() && report.subject.is_none() {
        all.push(observation(Figure::Guesses, None, Estimate::exact(of.guesses.mean)));
    }
    all
}

/// Why two observations of one series cannot be compared, if they cannot.
fn difference(old: &Observation<'_>, new: &Observation<'_>) -> Option<&'static str> {
    let ((then, _), (now, _)) = (old.measured, new.measured);
    let meter = match new.quantity.figure {
        _ if (old.question, then.max_guesses) != (new.question, now.max_guesses) => {
            return Some("other options");
        }
        Figure::Guesses => return None,
        Figure::RivalRatio if then.ninefold_bench != now.ninefold_bench => {
            return Some("only one ratio leaves out start-up");
        }
        Figure::SubjectRatio if build(old.measured) != build(new.measured) => {
            return Some("another build of ninefold");
        }
        _ => now.meter,
    };
    let is_parallel = old.is_parallel || new.is_parallel;
    unlike(old.measured, new.measured, meter, is_parallel).map(|doubt| doubt.reason)
}

/// What tells builds of ninefold apart. Those between two releases share a version.
fn build((report, of): Measured<'_>) -> impl PartialEq {
    let machine = &report.machine;
    (&machine.ninefold, &machine.compiler, &of.engine, &of.instruction_set, of.guesses.total)
}
