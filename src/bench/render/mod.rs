//! A report as text, JSON, Markdown, a web page or a chart.

mod charts;
mod html;
mod svg;
mod table;
mod tables;
mod words;

use super::Report;
pub(crate) use html::html;
use table::Table;
pub(crate) use words::failures;

/// A way to print a report.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum Style {
    /// Aligned columns
    Table,
    /// Every figure, as --save writes it
    Json,
    /// Tables for a pull request or a job summary
    Markdown,
}

pub(crate) type Render = fn(&Report) -> String;

impl Style {
    pub fn renderer(self) -> Render {
        match self {
            Style::Table => |report| tabulate(report, Table::text),
            Style::Markdown => |report| tabulate(report, Table::markdown),
            Style::Json => {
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
