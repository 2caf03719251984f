//! The ways in which files arrange their puzzles, a file each.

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
