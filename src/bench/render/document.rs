//! What every format shows of a report or a trend.

use serde::Serialize;

use super::table::ReportTable;
use super::{charts, sentences, tables, trend};
use crate::bench::{BenchReport, Conclusion, Trend};

pub(crate) struct Document {
    pub conclusion: Option<Conclusion>,
    /// The conclusion, in a few words.
    pub(super) headline: String,
    /// A sentence for each gate that failed, for each cause of doubt, and for each thing that a
    /// reader might take to be gated and is not.
    pub remarks: Vec<String>,
    /// What was measured, in a sentence.
    pub(super) setting: String,
    /// The charts as SVG, the most important first.
    pub(super) charts: Vec<String>,
    pub(super) tables: Vec<ReportTable>,
    pub(super) json: String,
}

impl Document {
    pub fn of_report(report: &BenchReport) -> Document {
        Document {
            conclusion: report.verdict,
            headline: sentences::headline(report),
            remarks: sentences::remarks(report),
            setting: sentences::setting(report),
            charts: charts::all(report),
            tables: tables::all(report),
            json: json(report),
        }
    }

    pub fn of_trend(of: &Trend) -> Document {
        Document {
            conclusion: None,
            headline: "Saved runs, in the order given".into(),
            remarks: Vec::new(),
            setting: "Each has its 95% interval, and is compared with the last that is like it."
                .into(),
            charts: trend::charts(of),
            tables: trend::table(of).into_iter().collect(),
            json: json(of),
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data") + "\n"
}
