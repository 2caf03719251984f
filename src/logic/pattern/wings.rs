//! XY- and XYZ-Wings.

use crate::logic::board::{Board, Cell, Cells, Digit, Digits};

/// A pivot, XY or XYZ, that sees two pincers, XZ and YZ. One of the three cells is Z.
#[derive(Clone, Copy)]
pub(crate) struct PivotedWing {
    pub pivot: Cell,
    pub pincers: [Cell; 2],
    pub z: Digit,
}

/// Visits each wing whose pivot has `size` candidates and is `among` some cells, in reading order.
pub(crate) fn each_pivoted_wing(
    board: &Board,
    size: usize,
    among: Cells,
    mut visit: impl FnMut(PivotedWing),
) {
    let bivalue = board.bivalue();
    let pivots = match size {
        2 => bivalue,
        _ => board.with_at_most(3, Digits::ALL) - board.with_at_most(2, Digits::ALL),
    };
    for pivot in (pivots & among).iter() {
        let own = board.digits(pivot);
        let (mut once, mut twice) = (Cells::default(), Cells::default());
        for cells in own.iter().map(|digit| board.cells(digit)) {
            (once, twice) = (once | cells, twice | (once & cells));
        }
        let mut pincers = pivot.peers() & bivalue & if size == 2 { once - twice } else { twice };
        while let Some(first) = pincers.first().filter(|_| !pincers.rest().is_empty()) {
            pincers = pincers.rest();
            let Some(y) = (own - board.digits(first)).first() else { continue };
            for second in (pincers & board.cells(y)).iter() {
                if let Some(z) = (board.digits(first) & board.digits(second)).first() {
                    visit(PivotedWing { pivot, pincers: [first, second], z });
                }
            }
        }
    }
}
