//! The charts and the table of a trend.

use super::svg::{self, Dot, Line};
use super::table::Column::{Left, Right};
use super::table::Table;
use super::words;
use crate::bench::Trend;
use crate::bench::change::Figure;
use crate::bench::trend::{Point, Quantity, Series};

/// A chart for each set and unit.
pub(super) fn charts(trend: &Trend) -> Vec<String> {
    let chart = |group: &Vec<&Series>| {
        let title = format!("{}: {}", set_name(trend, group[0]), unit(&group[0].quantity));
        let lines: Vec<Line> = group.iter().map(|series| line(trend, series)).collect();
        svg::lines(&title, &trend.runs, &lines)
    };
    groups(trend).iter().map(chart).collect()
}

pub(super) fn table(trend: &Trend) -> Option<Table> {
    let columns = [
        Left("set"),
        Left("figure"),
        Left("run"),
        Right("value"),
        Right("95% interval"),
        Left("change from the run before"),
    ];
    let rows = groups(trend).into_iter().flatten().flat_map(|series| {
        series.points.iter().enumerate().map(move |(index, point)| {
            let before = index.checked_sub(1).map(|index| series.points[index].value);
            let change = match (point.unlike_previous, before) {
                (Some(reason), _) => format!("not comparable: {reason}"),
                (None, Some(before)) if before.low > 0.0 => words::change(point.value.over(before)),
                (None, _) => String::new(),
            };
            [
                set_name(trend, series),
                figure(&series.quantity),
                trend.runs[point.run].clone(),
                words::rate(point.value.median),
                words::interval(point.value),
                change,
            ]
        })
    });
    Table::new("Trend", columns, rows)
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

fn line(trend: &Trend, series: &Series) -> Line {
    let dot = |&Point { run, value, unlike_previous }: &Point| {
        let (median, interval) = (words::rate(value.median), words::interval(value));
        let tip = format!("{}: {median} ({interval})", trend.runs[run]);
        Dot { run, value, is_joined: unlike_previous.is_none(), tip }
    };
    Line { name: figure(&series.quantity), dots: series.points.iter().map(dot).collect() }
}

/// The name of a set, followed by the start of its digest if another set has the same name.
fn set_name(trend: &Trend, of: &Series) -> String {
    let is_shared = trend.series.iter().any(|it| it.set == of.set && it.sha256 != of.sha256);
    if is_shared { format!("{} ({:.8})", of.set, of.sha256) } else { of.set.clone() }
}

fn unit(quantity: &Quantity) -> &'static str {
    match quantity {
        Quantity::SubjectRatio => "speed of the subject, as a multiple of ninefold's",
        Quantity::RivalRatio { .. } => "speed of ninefold, as a multiple of each rival's",
        Quantity::PuzzlesPerSecond { .. } => "puzzles a second",
        Quantity::Guesses { .. } => "guesses a puzzle",
    }
}

fn figure(quantity: &Quantity) -> String {
    match quantity {
        Quantity::SubjectRatio => words::figure(Figure::SubjectRatio),
        Quantity::RivalRatio { engine, threads, rival } => {
            format!("{engine} on {}, against {rival}", words::threads(*threads))
        }
        Quantity::PuzzlesPerSecond { engine, threads } => {
            format!("{engine}, {}", words::figure(Figure::PuzzlesPerSecond { threads: *threads }))
        }
        Quantity::Guesses { engine } => format!("{engine}, guesses"),
    }
}
