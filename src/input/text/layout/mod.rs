//! The ways in which files arrange their puzzles, a file each.

pub(crate) mod blocks;
pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod lines;
pub(crate) mod numbers;
mod piece;

pub(crate) use piece::{Entry, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Lines(lines::Lines),
    Csv(csv::Csv),
    JsonLines(json::Keys),
    Blocks(blocks::Blocks),
    /// `N R C`, then N x N integers.
    Numbers,
}
