//! The ways in which files arrange their puzzles, a file each.

pub(super) mod blocks;
pub(super) mod csv;
pub(super) mod jsonl;
pub(super) mod lines;
pub(super) mod numbers;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Lines(lines::Lines),
    Csv(csv::Csv),
    Jsonl(jsonl::Jsonl),
    Blocks(blocks::Blocks),
    /// `N R C`, then N x N integers.
    Numbers,
}

/// The next whole lines of a text: one record, or something to pass over.
///
/// A layout that cannot yet tell where the piece ends gives none. So a piece does not depend on
/// where the text was cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub bytes: usize,
    pub lines: u32,
    /// For a record, the line of the piece on which its puzzle starts, from 0.
    pub record: Option<u32>,
}

impl Piece {
    #[inline]
    pub fn line(bytes: usize, is_record: bool) -> Piece {
        Piece { bytes, lines: 1, record: is_record.then_some(0) }
    }
}
