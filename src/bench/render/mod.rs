//! A report or a trend as text, JSON, Markdown, a web page or a chart.

mod axis;
mod canvas;
mod charts;
mod document;
mod html;
mod sentences;
mod svg;
mod table;
mod tables;
mod trend;
mod words;

pub(crate) use document::Document;
pub(crate) use html::html;
use table::ReportTable;

/// A way to print a report.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum ReportFormat {
    /// Aligned columns
    Table,
    /// Every figure, as --save writes it
    Json,
    /// Tables for a pull request or a job summary
    Markdown,
}

pub(crate) type Render = fn(&Document) -> String;

impl ReportFormat {
    pub fn renderer(self) -> Render {
        match self {
            ReportFormat::Table => text,
            ReportFormat::Markdown => markdown,
            ReportFormat::Json => |it| it.json.clone(),
        }
    }
}

/// The verdict's reasons are left to standard error, where a terminal shows them last.
fn text(document: &Document) -> String {
    let tables: String = document.tables.iter().map(ReportTable::text).collect();
    format!("{}\n{}\n{tables}", document.headline, document.setting)
}

fn markdown(document: &Document) -> String {
    let item = |sentence: &String| format!("- {}\n", words::literal(sentence));
    let list: String = document.remarks.iter().map(item).collect();
    let tables: String = document.tables.iter().map(ReportTable::markdown).collect();
    format!("## {}\n{list}\n{}\n{tables}", document.headline, words::literal(&document.setting))
}

/// The main chart, as a file of its own.
pub(crate) fn chart(document: &Document) -> String {
    let empty = || canvas::Canvas::new("No race was ranked", &[]).finish();
    document.charts.first().cloned().unwrap_or_else(empty)
}
