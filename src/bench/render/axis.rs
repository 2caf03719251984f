//! The scale of a chart, and its ticks.

use super::words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    /// Ratios, as bars from 0, with a line at 1.
    Times,
    /// Ratios, as bars from 1, in per cent.
    Change,
    /// Positive values, as dots on a logarithmic scale.
    Decades,
    /// Values close to their own range, which need not reach 0.
    Linear,
}

impl Axis {
    /// Evenly spaced, round values that span `low..=high`, with their names.
    pub fn ticks(self, low: f64, high: f64) -> Vec<(f64, String)> {
        let (low, high) = match self {
            Axis::Times => (0.0, high.max(1.0)),
            Axis::Change => (low.min(0.95), high.max(1.05)),
            Axis::Linear if high <= 0.0 => (0.0, 1.0),
            // Some room, so that a small wobble does not fill the chart.
            Axis::Linear => (0.95 * low, 1.05 * high),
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
                Axis::Linear => (at, words::rate(at)),
                Axis::Decades => (10f64.powf(at), words::whole(10f64.powf(at))),
            }
        };
        ((low / step).floor() as i64..=(high / step).ceil() as i64).map(tick).collect()
    }

    /// How far a value lies from the first tick towards the last.
    pub fn share(self, ticks: &[(f64, String)], value: f64) -> f64 {
        let values = [ticks[0].0, ticks[ticks.len() - 1].0, value];
        let [first, last, value] =
            values.map(|it| if self == Axis::Decades { it.log10() } else { it });
        (value - first) / (last - first)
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
        assert_eq!(
            names(Axis::Linear, 0.0031, 0.0036),
            "0.00280 0.00300 0.00320 0.00340 0.00360 0.00380"
        );
    }
}
