//! The rectangles that the uniqueness techniques read.

use crate::logic::board::{Board, Cell, Cells, Digits};

pub(crate) struct Rectangle {
    pub corners: Cells,
    pub pair: Digits,
    /// The corners that have other candidates than the pair. There are at most three.
    pub roof: Cells,
    /// Those other candidates.
    pub extras: Digits,
}

/// Every rectangle with a corner that holds just its pair.
pub(crate) fn rectangles(board: &Board) -> Vec<Rectangle> {
    let mut found = vec![];
    for anchor in board.bivalue().iter().filter(|_| board.is_from_givens()) {
        let pair = board.digits(anchor);
        let fits = pair.iter().fold(Cells::ALL, |fits, digit| fits & board.unblocked(digit));
        let [row, column, square] =
            anchor.houses().map(|house| house.cells() & anchor.peers() & fits);
        if column.is_empty() {
            continue;
        }
        for beside in row.iter() {
            let two_boxes = if square.contains(beside) { column - square } else { column & square };
            for below in two_boxes.iter() {
                let opposite = Cell::at(below.row(), beside.column());
                if fits.contains(opposite) {
                    let corners = Cells::from_iter([anchor, beside, below, opposite]);
                    found.push(rectangle(board, corners, pair));
                }
            }
        }
    }
    found
}

fn rectangle(board: &Board, corners: Cells, pair: Digits) -> Rectangle {
    let extras_of = |cell| board.digits(cell) - pair;
    let roof = corners.iter().filter(|&cell| !extras_of(cell).is_empty()).collect();
    let extras = corners.iter().fold(Digits::default(), |all, cell| all | extras_of(cell));
    Rectangle { corners, pair, roof, extras }
}
