//! Figures and names, worded alike in every format.

use indicatif::HumanCount;

use crate::bench::gate::{Change, Figure, Judgement, Quantity};
use crate::bench::stats::Estimate;

/// The user's text, with control characters and line breaks escaped.
pub(super) fn printable(text: &str) -> String {
    crate::input::printable(text.as_bytes())
}

/// Escapes text for HTML, SVG and their attributes.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// Escapes text for Markdown.
pub(super) fn literal(text: &str) -> String {
    let escape = |symbol| r"\`*_[]<>|&~$".contains(symbol).then_some('\\');
    text.chars().flat_map(|symbol| escape(symbol).into_iter().chain([symbol])).collect()
}

pub(super) fn threads(count: usize) -> String {
    format!("{count} thread{}", if count == 1 { "" } else { "s" })
}

pub(super) fn whole(value: f64) -> String {
    HumanCount(value.round() as u64).to_string()
}

/// Two or three significant figures: `0.25`, `0.00310`, `812`, `45.1k`, `3.20M`.
pub(super) fn rate(value: f64) -> String {
    let (value, unit) = match value {
        999_500.0.. => (value / 1e6, "M"),
        999.5.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    if unit.is_empty() && value < 1.0 {
        multiple(value)
    } else {
        format!("{value:.decimals$}{unit}")
    }
}

/// Two decimals, or three significant figures for a value that would lose them.
pub(super) fn multiple(value: f64) -> String {
    let decimals = if 0.0 < value && value < 0.2 { 2.0 - value.log10().floor() } else { 2.0 };
    format!("{value:.*}", decimals as usize)
}

/// Nothing for an exact value.
pub(super) fn interval(of: Estimate) -> String {
    if of.low == of.high { String::new() } else { format!("{} to {}", rate(of.low), rate(of.high)) }
}

pub(super) fn ratio(ratio: Estimate) -> String {
    let [median, low, high] = [ratio.median, ratio.low, ratio.high].map(multiple);
    if ratio.low == ratio.high {
        format!("{:.3}", ratio.median)
    } else {
        format!("{median} ({low} to {high})")
    }
}

/// A ratio as a rise or a fall.
pub(super) fn percent(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

/// A ratio as a rise or a fall, with its interval if it has one.
pub(super) fn change(ratio: Estimate) -> String {
    let [median, low, high] = [ratio.median, ratio.low, ratio.high].map(percent);
    if ratio.low == ratio.high { median } else { format!("{median} ({low} to {high})") }
}

pub(super) fn milliseconds(seconds: f64) -> String {
    format!("{:.1} ms", 1e3 * seconds)
}

/// A value of a figure.
pub(super) fn value(figure: Figure, value: f64) -> String {
    match figure {
        Figure::StartUpSeconds => milliseconds(value),
        Figure::Instructions | Figure::StartUpInstructions => whole(value),
        _ => rate(value),
    }
}

pub(super) fn before_and_after(change: &Change) -> [String; 2] {
    let number = |number| match change.quantity.figure {
        Figure::Guesses | Figure::GaveUp => whole(number),
        figure => value(figure, number),
    };
    [change.before, change.after].map(|it| it.map_or("n/a".into(), number))
}

/// The name of a figure, with the number of threads if there is one.
pub(super) fn figure(quantity: &Quantity) -> String {
    let name = match quantity.figure {
        Figure::Guesses => "guesses",
        Figure::GaveUp => "gave up",
        Figure::PuzzlesPerSecond => "puzzles/s",
        Figure::PuzzlesPerYardstick => "puzzles a yardstick",
        Figure::Instructions => "instructions a puzzle",
        Figure::StartUpSeconds => "start-up",
        Figure::StartUpInstructions => "instructions to start",
        Figure::RivalRatio => "speed",
        Figure::RivalInstructionRatio => "speed by instructions",
        Figure::SubjectRatio => "speed against ninefold",
    };
    quantity.threads.map_or(name.into(), |count| format!("{name} on {}", threads(count)))
}

/// The set of a change, and then any engine.
pub(super) fn place(change: &Change, between: &str) -> String {
    let engine = change.quantity.engine.as_ref();
    engine.map_or(change.set.clone(), |engine| format!("{}{between}{engine}", change.set))
}

pub(super) fn verdict(verdict: Judgement) -> String {
    match verdict {
        Judgement::Ok => "ok".into(),
        Judgement::Improved => "improved".into(),
        Judgement::Regressed => "FAILED".into(),
        Judgement::NotJudged(doubt) => format!("not judged: {}", doubt.reason),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn rates_keep_three_figures_across_each_boundary() {
        let rates = [0.25, 9.996, 99.96, 999.4, 999.6, 45_140.0, 999_600.0].map(super::rate);
        assert_eq!(rates, ["0.25", "10.0", "100", "999", "1.00k", "45.1k", "1.00M"]);
    }
}
