//! The ways in which files arrange their puzzles, a file or a folder each.
//!
//! Each layout recognises its files, finds where their records end, and finds a record's fields.

pub(crate) mod blocks;
pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod lines;
mod nesting;
pub(crate) mod numbers;
mod piece;
pub(crate) mod xml;

pub(crate) use nesting::Nesting;
pub(crate) use piece::{Entry, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Lines(lines::Lines),
    Csv(csv::Csv),
    JsonLines(json::Keys),
    /// One document, or several in a row.
    Json(json::Keys),
    Xml(xml::Xml),
    Blocks(blocks::Blocks),
    /// `N R C`, then N x N integers.
    Numbers,
}

impl Layout {
    pub(super) fn name(&self) -> &'static str {
        match self {
            Layout::Lines(_) => "a puzzle a line",
            Layout::Csv(csv) if csv.delimiter == b'\t' => "TSV",
            Layout::Csv(_) => "CSV",
            Layout::JsonLines(_) => "JSON Lines",
            Layout::Json(_) => "a JSON document",
            Layout::Xml(_) => "XML",
            Layout::Blocks(_) => "blocks",
            Layout::Numbers => "N R C and integers",
        }
    }
}
