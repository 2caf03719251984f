//! A report as text, JSON, Markdown, a web page or a chart.

mod charts;
mod html;
mod svg;
mod table;
mod tables;
mod words;

use super::Report;
use super::baseline::Verdict;
use super::race::Finish;
pub(crate) use html::html;
use table::Table;

/// A way to print a report.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Format {
    /// Aligned columns
    Table,
    /// Every figure, as --save writes it
    Json,
    /// Tables for a pull request or a job summary
    Markdown,
}

pub(crate) type Render = fn(&Report) -> String;

impl Format {
    pub fn renderer(self) -> Render {
        match self {
            Format::Table => |report| tabulate(report, Table::text),
            Format::Markdown => |report| tabulate(report, Table::markdown),
            Format::Json => {
                |report| serde_json::to_string_pretty(report).expect("plain data") + "\n"
            }
        }
    }
}

fn tabulate(report: &Report, lay_out: fn(&Table) -> String) -> String {
    let tables: String = tables::all(report).iter().map(lay_out).collect();
    format!("{}\n{tables}", words::setting(report))
}

/// The report's main chart, as a file of its own.
pub(crate) fn chart(report: &Report) -> String {
    charts::all(report).swap_remove(0)
}

/// A sentence for each gate that failed.
pub(crate) fn failures(report: &Report) -> Vec<String> {
    let regressions = report.changes.iter().filter(|change| change.verdict == Verdict::Regressed);
    let regressions = regressions.map(|change| {
        let (set, engine, figure) = (&change.set, &change.engine, words::figure(change.figure));
        let size = change.ratio.map_or("up".into(), words::change);
        let [before, after] = [change.before.unwrap_or_default(), change.after].map(words::whole);
        format!("regression in {set} with {engine}: {figure} {size}, from {before} to {after}")
    });
    let losses = report.races.iter().filter(|race| race.failed()).map(|race| {
        let cause = match &race.finish {
            Finish::Ranked(ranking) => format!("the ratio is {}", words::ratio(ranking.ratio)),
            Finish::NotRanked { reason } => format!("it is not ranked: {reason}"),
        };
        format!("--min-ratio is not met on {} against `{}`: {cause}", race.set, race.rival)
    });
    regressions.chain(losses).map(|sentence| words::printable(&sentence)).collect()
}
