//! Three kinds of chart, as standalone SVG.

use super::axis::Axis;
use super::canvas::{CHARACTER, Canvas, GAP, LEFT, RIGHT, ROW, WIDTH, elided};
use crate::bench::stats::Estimate;

/// Okabe and Ito's colours, which stay apart for the colour-blind.
const SERIES: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"];
/// From light to dark, for classes that have an order.
const RAMP: [&str; 7] =
    ["#d9ed92", "#99d98c", "#52b69a", "#2f9fc0", "#2a6fb5", "#5a48a8", "#8c2981"];

/// One value in a chart. Consecutive marks of the same group are drawn under one name, and each
/// series has its own colour.
pub(super) struct ChartValue {
    pub group: String,
    pub series: String,
    pub value: Estimate,
    pub label: String,
}

/// Values over runs, in one colour.
pub(super) struct ChartLine {
    pub name: String,
    pub dots: Vec<Dot>,
}

pub(super) struct Dot {
    /// An index into the runs.
    pub run: usize,
    pub value: Estimate,
    /// The index of the earlier dot from which a line is drawn to this one.
    pub joined_to: Option<usize>,
    pub tip: String,
}

/// A chart of values with their intervals, unless there are none.
pub(super) fn marks(title: &str, axis: Axis, marks: &[ChartValue]) -> Option<String> {
    let low = marks.iter().map(|mark| mark.value.low).reduce(f64::min)?;
    let high = marks.iter().map(|mark| mark.value.high).reduce(f64::max)?;
    let ticks = axis.ticks(low, high);
    let x = |value| LEFT + (RIGHT - LEFT) * axis.share(&ticks, value);

    let mut series: Vec<&str> = Vec::new();
    for mark in marks {
        series.extend((!series.contains(&&*mark.series)).then_some(&*mark.series));
    }
    let legend: Vec<_> = series.into_iter().zip(SERIES.into_iter().cycle()).collect();
    let groups: Vec<&[ChartValue]> = marks.chunk_by(|a, b| a.group == b.group).collect();
    let mut canvas = Canvas::new(title, &legend);
    let bottom = canvas.y + ROW * marks.len() as f64 + GAP * groups.len() as f64;
    canvas.grid(ticks.iter().map(|(value, name)| (x(*value), name.clone())), bottom);
    if axis != Axis::Decades {
        canvas.line("ink", (x(1.0), canvas.y), (x(1.0), bottom));
    }
    for group in groups {
        canvas.start_group(&group[0].group, ROW * group.len() as f64);
        for mark in group {
            let colour = legend.iter().find(|(name, _)| *name == mark.series)?.1;
            draw_mark(&mut canvas, mark, colour, axis, x);
        }
        canvas.y += GAP / 2.0;
    }
    Some(canvas.finish())
}

fn draw_mark(
    canvas: &mut Canvas,
    mark: &ChartValue,
    colour: &str,
    axis: Axis,
    x: impl Fn(f64) -> f64,
) {
    let Estimate { median, low, high } = mark.value;
    let (start, end) = match axis {
        Axis::Times => (x(0.0), x(median)),
        Axis::Change => (x(median.min(1.0)), x(median.max(1.0))),
        Axis::Decades | Axis::Linear => (x(median) - 5.0, x(median) + 5.0),
    };
    let middle = canvas.y + ROW / 2.0;
    canvas.bar(start, end, colour, &format!("{}, {}", mark.group, mark.series));
    canvas.line("ink", (x(low), middle), (x(high), middle));
    canvas.text("", (end.max(x(high)) + 6.0, middle), &mark.label);
    canvas.y += ROW;
}

/// A bar for each row, cut into the shares of the classes.
pub(super) fn shares(title: &str, classes: [&str; 7], rows: &[(String, [f64; 7])]) -> String {
    let legend: Vec<_> = classes.into_iter().zip(RAMP).collect();
    let mut canvas = Canvas::new(title, &legend);
    let x = |share: f64| LEFT + (RIGHT - LEFT) * share;
    let ticks = (0..=4).map(|quarter| (x(f64::from(quarter) / 4.0), format!("{}%", 25 * quarter)));
    canvas.grid(ticks, canvas.y + (ROW + GAP) * rows.len() as f64);
    for (name, shares) in rows {
        canvas.start_group(name, ROW);
        let mut start = 0.0;
        for (&share, (class, colour)) in shares.iter().zip(&legend) {
            let tip = format!("{class}: {:.1}%", 100.0 * share);
            canvas.bar(x(start), x(start + share), colour, &tip);
            start += share;
        }
        canvas.y += ROW + GAP / 2.0;
    }
    canvas.finish()
}

/// Runs from left to right, each value with its interval. No line is empty.
pub(super) fn lines(title: &str, runs: &[String], lines: &[ChartLine]) -> String {
    const HEIGHT: f64 = 220.0;
    const SIDES: (f64, f64) = (110.0, WIDTH - 2.0 * GAP);
    let values = || lines.iter().flat_map(|line| &line.dots).map(|dot| dot.value);
    let low = values().map(|it| it.low).fold(f64::INFINITY, f64::min);
    let high = values().map(|it| it.high).fold(low, f64::max);
    // Engines differ by orders of magnitude, which would flatten all lines but one.
    let axis = if low >= 1.0 && high > 20.0 * low { Axis::Decades } else { Axis::Linear };
    let ticks = axis.ticks(low, high);
    let legend: Vec<_> = lines.iter().map(|it| &*it.name).zip(SERIES.into_iter().cycle()).collect();
    let mut canvas = Canvas::new(title, &legend);
    let (bottom, step) = (canvas.y + HEIGHT, (SIDES.1 - SIDES.0) / runs.len() as f64);
    let x = |run: usize| SIDES.0 + step * (run as f64 + 0.5);
    let y = |value| bottom - HEIGHT * axis.share(&ticks, value);
    for (value, name) in &ticks {
        canvas.line("grid", (SIDES.0, y(*value)), (SIDES.1, y(*value)));
        canvas.text("end small", (SIDES.0 - GAP, y(*value)), name);
    }
    // Where labels would overlap, some are left out, but never that of the latest run.
    let mut longest = 0;
    for (run, label) in runs.iter().enumerate().rev().step_by((22.0 / step).ceil() as usize) {
        let label = elided(label, 20);
        longest = longest.max(label.chars().count());
        canvas.line("grid", (x(run), bottom), (x(run), bottom + 5.0));
        canvas.slanted_text((x(run), bottom + GAP), &label);
    }
    for (line, (_, colour)) in lines.iter().zip(&legend) {
        let place = |dot: &Dot| (x(dot.run), y(dot.value.median));
        for dot in &line.dots {
            if let Some(earlier) = dot.joined_to {
                canvas.stroke(colour, place(&line.dots[earlier]), place(dot));
            }
        }
        for dot in &line.dots {
            canvas.line("ink", (x(dot.run), y(dot.value.low)), (x(dot.run), y(dot.value.high)));
            canvas.dot(place(dot), colour, &dot.tip);
        }
    }
    canvas.y = bottom + 0.65 * CHARACTER * longest as f64;
    canvas.finish()
}
