//! Two kinds of chart, drawn from top to bottom as standalone SVG.

use super::words::{self, escaped};
use crate::bench::stats::Estimate;

const WIDTH: f64 = 860.0;
/// The plot's edges. Rows are named to its left, and values may spill to its right.
const LEFT: f64 = 190.0;
const RIGHT: f64 = 780.0;
const ROW: f64 = 17.0;
const GAP: f64 = 12.0;
/// A generous width for one character.
const CHARACTER: f64 = 7.2;

/// Okabe and Ito's colours, which stay apart for the colour-blind.
const SERIES: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"];
/// From light to dark, for classes that have an order.
const RAMP: [&str; 7] =
    ["#d9ed92", "#99d98c", "#52b69a", "#2f9fc0", "#2a6fb5", "#5a48a8", "#8c2981"];

/// One value. Neighbours with the same group share a name, and a series has one colour.
pub(super) struct Mark {
    pub group: String,
    pub series: String,
    pub value: Estimate,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    /// Ratios, as bars from 0, with a line at 1.
    Times,
    /// Ratios, as bars from 1, in per cent.
    Change,
    /// Positive values, as dots on a logarithmic scale.
    Decades,
}

impl Axis {
    /// Evenly spaced, round values that span `low..=high`, with their names.
    fn ticks(self, low: f64, high: f64) -> Vec<(f64, String)> {
        let (low, high) = match self {
            Axis::Times => (0.0, high.max(1.0)),
            Axis::Change => (low.min(0.95), high.max(1.05)),
            Axis::Decades => (low.log10() - 1e-9, high.log10()),
        };
        let decade = 10f64.powf(((high - low) / 8.0).log10().floor());
        let round = [1.0, 2.0, 5.0].map(|n| n * decade).into_iter().find(|s| 8.0 * s >= high - low);
        let step = if self == Axis::Decades { 1.0 } else { round.unwrap_or(10.0 * decade) };
        let tick = |index: i64| {
            let at = index as f64 * step;
            match self {
                Axis::Times => (at, format!("{}×", (at * 100.0).round() / 100.0)),
                Axis::Change => (at, format!("{:+}%", (at * 100.0).round() - 100.0)),
                Axis::Decades => (10f64.powf(at), words::whole(10f64.powf(at))),
            }
        };
        ((low / step).floor() as i64..=(high / step).ceil() as i64).map(tick).collect()
    }

    fn position(self, value: f64) -> f64 {
        if self == Axis::Decades { value.log10() } else { value }
    }
}

/// A chart of values with their intervals, unless there are none.
pub(super) fn marks(title: &str, axis: Axis, marks: &[Mark]) -> Option<String> {
    let low = marks.iter().map(|mark| mark.value.low).reduce(f64::min)?;
    let high = marks.iter().map(|mark| mark.value.high).reduce(f64::max)?;
    let ticks = axis.ticks(low, high);
    let (first, last) = (axis.position(ticks[0].0), axis.position(ticks[ticks.len() - 1].0));
    let x = |value| LEFT + (RIGHT - LEFT) * (axis.position(value) - first) / (last - first);

    let mut series: Vec<&str> = Vec::new();
    for mark in marks {
        series.extend((!series.contains(&&*mark.series)).then_some(&*mark.series));
    }
    let legend: Vec<_> = series.into_iter().zip(SERIES.into_iter().cycle()).collect();
    let groups: Vec<&[Mark]> = marks.chunk_by(|a, b| a.group == b.group).collect();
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
            canvas.mark(mark, colour, axis, x);
        }
        canvas.y += GAP / 2.0;
    }
    Some(canvas.finish())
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

struct Canvas {
    body: String,
    /// The top of the next row.
    y: f64,
}

impl Canvas {
    /// Starts with the title, and a legend of names and colours.
    fn new(title: &str, legend: &[(&str, &str)]) -> Canvas {
        let mut canvas = Canvas { body: format!("<title>{}</title>\n", escaped(title)), y: 36.0 };
        canvas.text("title", (GAP, 18.0), title);
        let mut x = GAP;
        for (name, colour) in legend {
            let name = tail(name, 100);
            let width = 36.0 + CHARACTER * name.chars().count() as f64;
            if x + width > WIDTH {
                (x, canvas.y) = (GAP, canvas.y + ROW + 4.0);
            }
            canvas.bar(x, x + 13.0, colour, &name);
            canvas.text("", (x + 18.0, canvas.y + ROW / 2.0), &name);
            x += width;
        }
        canvas.y += ROW + GAP;
        canvas
    }

    fn grid(&mut self, ticks: impl Iterator<Item = (f64, String)>, bottom: f64) {
        for (x, name) in ticks {
            self.line("grid", (x, self.y), (x, bottom));
            self.text("tick", (x, bottom + GAP), &name);
        }
    }

    fn start_group(&mut self, name: &str, height: f64) {
        self.line("grid", (LEFT, self.y), (RIGHT, self.y));
        self.y += GAP / 2.0;
        self.text("end", (LEFT - GAP, self.y + height / 2.0), &tail(name, 24));
    }

    fn mark(&mut self, mark: &Mark, colour: &str, axis: Axis, x: impl Fn(f64) -> f64) {
        let Estimate { median, low, high } = mark.value;
        let (start, end) = match axis {
            Axis::Times => (x(0.0), x(median)),
            Axis::Change => (x(median.min(1.0)), x(median.max(1.0))),
            Axis::Decades => (x(median) - 5.0, x(median) + 5.0),
        };
        let middle = self.y + ROW / 2.0;
        self.bar(start, end, colour, &format!("{}, {}", mark.group, mark.series));
        self.line("ink", (x(low), middle), (x(high), middle));
        self.text("", (end.max(x(high)) + 6.0, middle), &mark.label);
        self.y += ROW;
    }

    fn bar(&mut self, start: f64, end: f64, colour: &str, tip: &str) {
        let (y, width, height) = (self.y + 1.5, end - start, ROW - 3.0);
        let place = format!(r#"x="{start:.1}" y="{y}" width="{width:.1}" height="{height}""#);
        self.body +=
            &format!("<rect {place} fill=\"{colour}\"><title>{}</title></rect>\n", escaped(tip));
    }

    fn line(&mut self, class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.body += &format!("<path class=\"{class}\" d=\"M{x1:.1} {y1}L{x2:.1} {y2}\"/>\n");
    }

    /// Text whose middle is at the height `y`.
    fn text(&mut self, class: &str, (x, y): (f64, f64), text: &str) {
        let place = format!(r#"x="{x:.1}" y="{y}" dy=".35em""#);
        self.body += &format!("<text class=\"{class}\" {place}>{}</text>\n", escaped(text));
    }

    fn finish(self) -> String {
        let (height, body, style) = (self.y + 2.5 * GAP, self.body, include_str!("chart.css"));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">
<style>
{style}</style>
<rect class="paper" width="100%" height="100%"/>
{body}</svg>
"#
        )
    }
}

/// At most the last `room` characters, since paths differ at their ends.
fn tail(text: &str, room: usize) -> String {
    match text.char_indices().rev().nth(room - 1) {
        Some((start @ 1.., _)) => format!("…{}", &text[start..]),
        _ => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_span_the_values() {
        let names = |axis: Axis, low, high| {
            axis.ticks(low, high).into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names(Axis::Times, 1.2, 1.9), "0× 0.5× 1× 1.5× 2×");
        assert_eq!(names(Axis::Change, 0.72, 1.13), "-30% -20% -10% +0% +10% +20%");
        assert_eq!(names(Axis::Decades, 450.0, 12_000.0), "100 1,000 10,000 100,000");
        assert_eq!(names(Axis::Decades, 100.0, 100.0), "10 100");
    }
}
