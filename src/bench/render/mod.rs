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
use table::Table;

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

pub(crate) type Render = fn(&Document) -> String;

impl Style {
    pub fn renderer(self) -> Render {
        match self {
            Style::Table => |it| tabulate(&it.setting, &it.tables, Table::text),
            Style::Markdown => {
                |it| tabulate(&words::literal(&it.setting), &it.tables, Table::markdown)
            }
            Style::Json => |it| it.json.clone(),
        }
    }
}

fn tabulate(setting: &str, tables: &[Table], lay_out: fn(&Table) -> String) -> String {
    format!("{setting}\n{}", tables.iter().map(lay_out).collect::<String>())
}

/// The main chart, as a file of its own.
pub(crate) fn chart(document: &Document) -> String {
    let empty = || canvas::Canvas::new("No race was ranked", &[]).finish();
    document.charts.first().cloned().unwrap_or_else(empty)
}
