//! Saved runs side by side, set by set.

use std::path::Path;

use serde::Serialize;

use super::Report;
use super::comparable::{self, Entry};
use super::stats::Estimate;
use crate::engine::Question;

/// Raised when a field changes its meaning or goes. New fields need no new version.
const VERSION: u64 = 1;

#[derive(Debug, Serialize)]
pub(crate) struct Trend {
    ninefold_trend: u64,
    /// The label of each run, in the order given.
    pub(super) runs: Vec<String>,
    pub(super) series: Vec<Series>,
}

/// One figure of one set, over the runs that have it.
#[derive(Debug, Serialize)]
pub(super) struct Series {
    /// The set's name in the first of those runs.
    pub set: String,
    pub sha256: String,
    #[serde(flatten)]
    pub quantity: Quantity,
    pub points: Vec<Point>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "figure", rename_all = "snake_case")]
pub(super) enum Quantity {
    /// The subject's speed over the yardstick's.
    SubjectRatio,
    /// Ninefold's speed over a rival's.
    RivalRatio {
        engine: String,
        threads: usize,
        rival: String,
    },
    PuzzlesPerSecond {
        engine: String,
        threads: usize,
    },
    /// The mean, for a run that timed nothing.
    Guesses {
        engine: String,
    },
}

#[derive(Debug, Serialize)]
pub(super) struct Point {
    /// An index into the runs.
    pub run: usize,
    #[serde(flatten)]
    pub value: Estimate,
    /// Why the point cannot be compared with the one before it.
    pub unlike_previous: Option<&'static str>,
}

/// A figure with what it was measured on.
struct Reading<'a> {
    entry: Entry<'a>,
    question: Question,
    threads: usize,
    value: Estimate,
}

impl Trend {
    pub fn load(paths: &[&Path]) -> anyhow::Result<Trend> {
        let mut trend = Trend { ninefold_trend: VERSION, runs: Vec::new(), series: Vec::new() };
        let load = |path: &&Path| Report::load(path, "the saved run");
        let reports = paths.iter().map(load).collect::<anyhow::Result<Vec<_>>>()?;
        // The latest reading of each series.
        let mut latest: Vec<Reading<'_>> = Vec::new();
        for (run, (path, report)) in paths.iter().zip(&reports).enumerate() {
            trend.runs.push(report.label.clone().unwrap_or_else(|| path.display().to_string()));
            let entries = report.measurements.iter().map(|measurement| (report, measurement));
            for (quantity, reading) in entries.flat_map(readings) {
                let (set, sha256) = (reading.entry.1.set.clone(), reading.entry.1.sha256.clone());
                let mut point = Point { run, value: reading.value, unlike_previous: None };
                let is_same = |it: &Series| it.sha256 == sha256 && it.quantity == quantity;
                if let Some(index) = trend.series.iter().position(is_same) {
                    point.unlike_previous = unlike(&quantity, &latest[index], &reading);
                    trend.series[index].points.push(point);
                    latest[index] = reading;
                } else {
                    trend.series.push(Series { set, sha256, quantity, points: vec![point] });
                    latest.push(reading);
                }
            }
        }
        anyhow::ensure!(!trend.series.is_empty(), "these runs hold no figure for a trend");
        Ok(trend)
    }
}

fn readings(entry @ (report, of): Entry<'_>) -> Vec<(Quantity, Reading<'_>)> {
    let engine = || of.engine.clone();
    let reading = |question, threads, value| Reading { entry, question, threads, value };
    let timings = of.timings.iter().map(|it| {
        let quantity = Quantity::PuzzlesPerSecond { engine: engine(), threads: it.threads };
        (quantity, reading(report.question, it.threads, it.puzzles_per_second))
    });
    let races = report.races_of(of).filter_map(|race| {
        let (ranking, threads, rival) = (race.ranking()?, race.threads, race.rival.clone());
        let quantity = match report.subject {
            // A subject's rival is usually its previous build, which differs from run to run, so
            // only the ratio to the yardstick makes a series.
            Some(_) => race.yardstick.then_some(Quantity::SubjectRatio)?,
            None => Quantity::RivalRatio { engine: engine(), threads, rival },
        };
        Some((quantity, reading(ranking.question, threads, ranking.ratio)))
    });
    let mut all: Vec<_> = timings.chain(races).collect();
    if all.is_empty() && report.subject.is_none() {
        let mean = reading(report.question, 0, Estimate::exact(of.guesses.mean));
        all.push((Quantity::Guesses { engine: engine() }, mean));
    }
    all
}

fn unlike(quantity: &Quantity, old: &Reading<'_>, new: &Reading<'_>) -> Option<&'static str> {
    let options = |it: &Reading<'_>| (it.question, it.threads, it.entry.0.max_guesses);
    match quantity {
        _ if options(old) != options(new) => Some("other options"),
        Quantity::Guesses { .. } => None,
        Quantity::SubjectRatio => comparable::unlike_yardsticks(old.entry, new.entry),
        _ => comparable::unlike_timings(old.entry, new.entry),
    }
}
