//! XY- and XYZ-Wings.

use super::hint::Hint;
use super::order;
use crate::logic::board::{Board, Candidates, Cells};
use crate::logic::pattern::{PivotedWing, each_pivoted_wing};

/// The first wing whose pivot has N candidates.
pub(super) fn find<const N: usize>(board: &Board) -> Option<Hint> {
    let mut found = vec![];
    each_pivoted_wing(board, N, Cells::ALL, |PivotedWing { pivot, pincers, z }| {
        let places = (Cells::from_iter(pincers) | Cells::of(pivot)) & board.cells(z);
        let targets = places.common_peers() & board.cells(z);
        if !targets.is_empty() {
            let turn = |pincer| order::peers(pivot, Cells::ALL).position(|peer| peer == pincer);
            let [a, b] = pincers.map(turn);
            found.push(((pivot.index(), a.min(b), a.max(b)), Candidates::of_digit(z, targets)));
        }
    });
    let (_, targets) = found.into_iter().min_by_key(|&(order, _)| order)?;
    Hint::remove([42, 44][N - 2], targets)
}
