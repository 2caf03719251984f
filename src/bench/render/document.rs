//! What every format shows of a report or a trend.

use serde::Serialize;

use super::table::Table;
use super::{charts, sentences, tables, trend};
use crate::bench::{Report, Trend};

pub(crate) struct Document {
    /// What was measured, in a sentence.
    pub(super) setting: String,
    /// A sentence for each gate that failed.
    pub failures: Vec<String>,
    /// A sentence for each thing that a reader might take to be gated, and is not.
    pub notices: Vec<String>,
    /// The charts as SVG, the most important first.
    pub(super) charts: Vec<String>,
    pub(super) tables: Vec<Table>,
    pub(super) json: String,
}

impl Document {
    pub fn of_report(report: &Report) -> Document {
        Document {
            setting: sentences::setting(report),
            failures: sentences::failures(report),
            notices: sentences::notices(report),
            charts: charts::all(report),
            tables: tables::all(report),
            json: json(report),
        }
    }

    pub fn of_trend(of: &Trend) -> Document {
        Document {
            setting: "Saved runs, in the order given, each with its 95% interval. A line breaks \
                      between runs that cannot be compared."
                .into(),
            failures: Vec::new(),
            notices: Vec::new(),
            charts: trend::charts(of),
            tables: trend::table(of).into_iter().collect(),
            json: json(of),
        }
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data") + "\n"
}
