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
    let open = board.open();
    for anchor in board.bivalue().iter().filter(|_| board.is_from_givens()) {
        let pair = board.digits(anchor);
        let fits = |cell: &Cell| open.contains(*cell) && pair.is_within(board.unblocked(*cell));
        let [row, column, square] = anchor.houses().map(|house| house.cells() - Cells::of(anchor));
        for beside in (row & open).iter().filter(fits) {
            let two_boxes = if square.contains(beside) { column - square } else { column & square };
            for below in (two_boxes & open).iter().filter(fits) {
                let opposite = Some(Cell::at(below.row(), beside.column())).filter(fits);
                let corners = opposite.map(|cell| Cells::from_iter([anchor, beside, below, cell]));
                found.extend(corners.map(|corners| rectangle(board, corners, pair)));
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
