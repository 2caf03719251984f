//! The charts of a report.

use super::axis::Axis;
use super::svg::{self, ChartValue};
use super::words;
use crate::bench::BenchReport;
use crate::bench::gate::Change;
use crate::bench::race::Race;
use crate::bench::report::Measurement;
use crate::bench::stats::Estimate;
use crate::bench::timing::Timing;

/// The charts that have anything to show, as SVG, the most important first. There is at least one,
/// unless there is a subject and every rival failed.
pub(super) fn all(report: &BenchReport) -> Vec<String> {
    let BenchReport { measurements, races, changes, .. } = report;
    let charts = if report.subject.is_some() {
        vec![
            against_baseline(changes),
            against_rivals(races, "the subject"),
            throughput(report),
            instructions(report),
        ]
    } else {
        vec![
            against_rivals(races, "ninefold"),
            against_baseline(changes),
            throughput(report),
            instructions(report),
            scaling(measurements),
            Some(guesses(measurements)),
        ]
    };
    charts.into_iter().flatten().collect()
}

fn against_rivals(races: &[Race], ours: &str) -> Option<String> {
    let varied =
        races.iter().any(|r| (&r.engine, r.threads) != (&races[0].engine, races[0].threads));
    let mark = |race: &Race| {
        let ranking = race.ranking()?;
        let entry = format!(", {}, {}", race.engine, words::threads(race.threads));
        Some(ChartValue {
            group: race.set.clone() + if varied { &entry } else { "" },
            series: race.rival.clone(),
            value: ranking.ratio,
            label: format!("{}×", words::multiple(ranking.ratio.median)),
        })
    };
    let marks: Vec<ChartValue> = races.iter().filter_map(mark).collect();
    svg::marks(&format!("Speed of {ours}, as a multiple of each rival's"), Axis::Times, &marks)
}

fn against_baseline(changes: &[Change]) -> Option<String> {
    let mark = |change: &Change| {
        Some(ChartValue {
            group: words::place(change, ", "),
            series: words::figure(&change.quantity),
            value: change.ratio?,
            label: words::percent(change.ratio?.median),
        })
    };
    // A start-up is often so short that its noise would fill the chart.
    let is_shown = |it: &&Change| it.quantity.rival.is_none() && !it.quantity.figure.is_start_up();
    let marks: Vec<ChartValue> = changes.iter().filter(is_shown).filter_map(mark).collect();
    svg::marks("Change against the baseline", Axis::Change, &marks)
}

fn throughput(report: &BenchReport) -> Option<String> {
    let mark = |(of, timing): (&Measurement, &Timing)| ChartValue {
        group: of.set.clone(),
        series: report.subject.clone().unwrap_or_else(|| series(of, timing.threads)),
        value: timing.puzzles_per_second,
        label: words::rate(timing.puzzles_per_second.median),
    };
    let marks: Vec<ChartValue> = timings(&report.measurements).map(mark).collect();
    svg::marks("Puzzles a second, with 95% intervals", Axis::Decades, &marks)
}

fn instructions(report: &BenchReport) -> Option<String> {
    let marks = report.measurements.iter().flat_map(|of| {
        of.instructions.iter().map(|count| ChartValue {
            group: of.set.clone(),
            series: report.subject.clone().unwrap_or_else(|| series(of, count.threads)),
            value: Estimate::exact(count.per_puzzle),
            label: words::rate(count.per_puzzle),
        })
    });
    svg::marks("Instructions a puzzle", Axis::Decades, &marks.collect::<Vec<_>>())
}

fn scaling(measurements: &[Measurement]) -> Option<String> {
    let fewest = measurements[0].timings.first()?.threads;
    let mark = |(of, timing): (&Measurement, &Timing)| {
        let value = timing.puzzles_per_second.over(of.timings[0].puzzles_per_second);
        let label = format!("{:.2}×", value.median);
        ChartValue { group: of.set.clone(), series: series(of, timing.threads), value, label }
    };
    let more = timings(measurements).filter(|(_, timing)| timing.threads != fewest);
    let title =
        format!("Thread scaling: speed as a multiple of that on {}", words::threads(fewest));
    svg::marks(&title, Axis::Times, &more.map(mark).collect::<Vec<_>>())
}

fn timings(measurements: &[Measurement]) -> impl Iterator<Item = (&Measurement, &Timing)> {
    measurements.iter().flat_map(|of| of.timings.iter().map(move |timing| (of, timing)))
}

fn series(of: &Measurement, threads: usize) -> String {
    format!("{}, {}", of.engine, words::threads(threads))
}

fn guesses(measurements: &[Measurement]) -> String {
    const CLASSES: [&str; 7] = ["0", "1", "2–3", "4–15", "16–63", "64–255", "256 or more"];
    let row = |of: &Measurement| {
        let mut shares = [0.0; CLASSES.len()];
        for (bucket, &puzzles) in of.guesses.histogram.iter().enumerate() {
            let class = if bucket <= 2 { bucket } else { bucket.div_ceil(2) + 1 };
            shares[class.min(CLASSES.len() - 1)] += puzzles as f64 / of.puzzles as f64;
        }
        (format!("{}, {}", of.set, of.engine), shares)
    };
    let rows: Vec<_> = measurements.iter().map(row).collect();
    svg::shares("Puzzles by the number of guesses", CLASSES, &rows)
}
