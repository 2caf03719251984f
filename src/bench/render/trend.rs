//! The charts and the table of a trend.

use super::svg::{self, ChartLine, Dot};
use super::table::Heading::{Left, Right};
use super::table::ReportTable;
use super::words;
use crate::bench::Trend;
use crate::bench::gate::{Figure, Quantity};
use crate::bench::trend::{Point, Series};

/// A chart for each set and unit.
pub(super) fn charts(trend: &Trend) -> Vec<String> {
    let chart = |group: &Vec<&Series>| {
        let title = format!("{}: {}", set_name(trend, group[0]), unit(&group[0].quantity));
        let lines: Vec<ChartLine> = group.iter().map(|series| line(trend, series)).collect();
        svg::lines(&title, &trend.runs, &lines)
    };
    groups(trend).iter().map(chart).collect()
}

pub(super) fn table(trend: &Trend) -> Option<ReportTable> {
    let columns = [
        Left("set"),
        Left("figure"),
        Left("run"),
        Left("processor"),
        Right("value"),
        Right("95% interval"),
        Left("change"),
    ];
    let rows = groups(trend).into_iter().flatten().flat_map(|series| {
        series.points.iter().enumerate().map(move |(index, point)| {
            let like = series.last_like(index).map(|index| &series.points[index]);
            let change = match (like, &point.unlike_previous) {
                (Some(like), _) if like.value.low > 0.0 => {
                    let change = words::change(point.value.over(like.value));
                    format!("{change} since {}", trend.runs[like.run])
                }
                (None, Some(reason)) => format!("not comparable: {reason}"),
                _ => String::new(),
            };
            [
                set_name(trend, series),
                figure(&series.quantity),
                trend.runs[point.run].clone(),
                processor(trend, point.run).unwrap_or_default().to_owned(),
                words::value(series.quantity.figure, point.value.median),
                words::interval(point.value),
                change,
            ]
        })
    });
    ReportTable::new("Trend", columns, rows)
}

/// The series that share a set and a unit, in the order of their first appearance.
fn groups(trend: &Trend) -> Vec<Vec<&Series>> {
    let mut groups: Vec<Vec<&Series>> = Vec::new();
    for series in &trend.series {
        let is_alike = |it: &Series| {
            it.sha256 == series.sha256 && unit(&it.quantity) == unit(&series.quantity)
        };
        match groups.iter_mut().find(|group| is_alike(group[0])) {
            Some(group) => group.push(series),
            None => groups.push(vec![series]),
        }
    }
    groups
}

fn line(trend: &Trend, series: &Series) -> ChartLine {
    let dot = |(index, &Point { run, value, .. }): (usize, &Point)| {
        let median = words::value(series.quantity.figure, value.median);
        let processor = processor(trend, run).unwrap_or("an unknown processor");
        let tip = format!("{}: {median}, on {processor}", trend.runs[run]);
        Dot { run, value, joined_to: series.last_like(index), tip }
    };
    let dots = series.points.iter().enumerate().map(dot).collect();
    ChartLine { name: figure(&series.quantity), dots }
}

fn processor(trend: &Trend, run: usize) -> Option<&str> {
    trend.processors.get(run)?.as_deref()
}

/// The name of a set, followed by the start of its digest if another set has the same name.
fn set_name(trend: &Trend, of: &Series) -> String {
    let is_shared = trend.series.iter().any(|it| it.set == of.set && it.sha256 != of.sha256);
    if is_shared { format!("{} ({:.8})", of.set, of.sha256) } else { of.set.clone() }
}

fn unit(quantity: &Quantity) -> &'static str {
    match quantity.figure {
        Figure::SubjectRatio => "speed of the subject, as a multiple of ninefold's",
        Figure::RivalRatio => "speed, as a multiple of each rival's",
        Figure::RivalInstructionRatio => "each rival's instructions, as a multiple of ours",
        Figure::PuzzlesPerSecond => "puzzles a second",
        Figure::PuzzlesPerYardstick => "puzzles in the time of the yardstick",
        Figure::Instructions => "instructions a puzzle",
        Figure::Guesses | Figure::GaveUp => "guesses a puzzle",
        Figure::StartUpSeconds | Figure::StartUpInstructions => "start-up",
    }
}

fn figure(quantity: &Quantity) -> String {
    let engine = quantity.engine.as_ref().map(|engine| format!("{engine}, "));
    let rival = quantity.rival.as_ref().map(|rival| format!(" against {rival}"));
    engine.unwrap_or_default() + &words::figure(quantity) + &rival.unwrap_or_default()
}
