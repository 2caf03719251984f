//! Figures and names, worded alike in every format.

use indicatif::HumanCount;

use crate::bench::change::{Figure, Gate};
use crate::bench::race::Finish;
use crate::bench::stats::Estimate;
use crate::bench::{Report, question};

/// The build, the machine and the question, in a sentence.
pub(super) fn setting(report: &Report) -> String {
    let machine = &report.machine;
    let build = if machine.debug_build { ", DEBUG BUILD" } else { "" };
    let processor = machine.processor.as_deref().unwrap_or("an unknown processor");
    let option = |flag, value: Option<u64>| value.map(|value| format!(" {flag} {value}"));
    printable(&format!(
        "ninefold {} ({}{build}) on {processor} ({}, {}), with --question {}{}{}",
        machine.ninefold,
        machine.compiler,
        machine.platform,
        threads(machine.threads),
        question::name(report.question),
        option("--max-guesses", report.max_guesses).unwrap_or_default(),
        option("--shuffle", report.shuffle).unwrap_or_default(),
    ))
}

/// Users' text, without what would steer a terminal or break a line.
pub(super) fn printable(text: &str) -> String {
    crate::input::printable(text.as_bytes())
}

/// Text that stays text in HTML, SVG and their attributes.
pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn threads(count: usize) -> String {
    format!("{count} thread{}", if count == 1 { "" } else { "s" })
}

pub(super) fn whole(value: f64) -> String {
    HumanCount(value.round() as u64).to_string()
}

/// Three significant figures: `0.25`, `812`, `45.1k`, `3.20M`.
pub(super) fn rate(value: f64) -> String {
    let (value, unit) = match value {
        999_500.0.. => (value / 1e6, "M"),
        999.5.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}{unit}")
}

pub(super) fn ratio(ratio: Estimate) -> String {
    format!("{:.2} ({:.2} to {:.2})", ratio.median, ratio.low, ratio.high)
}

/// A ratio as a rise or a fall.
pub(super) fn percent(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

/// The same, with its interval if it has one.
pub(super) fn change(ratio: Estimate) -> String {
    let [median, low, high] = [ratio.median, ratio.low, ratio.high].map(percent);
    if ratio.low == ratio.high { median } else { format!("{median} ({low} to {high})") }
}

pub(super) fn figure(figure: Figure) -> String {
    match figure {
        Figure::Guesses => "guesses".into(),
        Figure::GaveUp => "gave up".into(),
        Figure::PuzzlesPerSecond { threads: count } => format!("puzzles/s on {}", threads(count)),
    }
}

pub(super) fn verdict(verdict: Gate) -> String {
    match verdict {
        Gate::Ok => "ok".into(),
        Gate::Improved => "improved".into(),
        Gate::Regressed => "REGRESSED".into(),
        Gate::NotGated(reason) => format!("not gated: {reason}"),
    }
}

/// A sentence for each gate that failed.
pub(crate) fn failures(report: &Report) -> Vec<String> {
    let regressions = report.changes.iter().filter(|change| change.verdict == Gate::Regressed);
    let regressions = regressions.map(|change| {
        let (set, engine, figure) = (&change.set, &change.engine, figure(change.figure));
        let size = change.ratio.map_or("up".into(), self::change);
        let [before, after] = [change.before.unwrap_or_default(), change.after].map(whole);
        format!("regression in {set} with {engine}: {figure} {size}, from {before} to {after}")
    });
    let losses = report.races.iter().filter(|race| race.failed()).map(|race| {
        let cause = match &race.finish {
            Finish::Ranked(ranking) => format!("the ratio is {}", ratio(ranking.ratio)),
            Finish::NotRanked { reason } => format!("it is not ranked: {reason}"),
        };
        format!("--min-ratio is not met on {} against `{}`: {cause}", race.set, race.rival)
    });
    regressions.chain(losses).map(|sentence| printable(&sentence)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn rates_keep_three_figures_across_each_boundary() {
        let rates = [0.25, 9.996, 99.96, 999.4, 999.6, 45_140.0, 999_600.0].map(super::rate);
        assert_eq!(rates, ["0.25", "10.0", "100", "999", "1.00k", "45.1k", "1.00M"]);
    }
}
