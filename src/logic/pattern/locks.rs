//! Locked candidates, found for all nine digits at once.

use std::array::from_fn;

use crate::logic::board::{Board, Cell, Cells, Digit, Digits, House};

/// A digit whose places in `base` all lie in `cover`, which has other places for it too.
#[derive(Clone, Copy)]
pub(crate) struct Lock {
    pub base: House,
    pub cover: House,
    pub digit: Digit,
}

impl Lock {
    /// The cells that lose the digit.
    pub fn targets(self, board: &Board) -> Cells {
        (self.cover.cells() - self.base.cells()) & board.cells(self.digit)
    }
}

/// Every lock, by base, then by digit, and then by cover.
pub(crate) fn locks(board: &Board) -> Vec<Lock> {
    let mut locks = vec![];
    for chute in 0..3 {
        in_chute(board, 0, |line, step| Cell::at(chute * 3 + line, step), &mut locks);
        in_chute(board, 1, |line, step| Cell::at(step, chute * 3 + line), &mut locks);
    }
    locks.sort_unstable_by_key(|lock| (lock.base.index(), lock.digit.index(), lock.cover.index()));
    locks
}

/// Searches a band or a stack. `direction` picks its lines from a cell's houses, and `cell` gives
/// the cell at a step along one of them.
#[inline(always)]
fn in_chute(
    board: &Board,
    direction: usize,
    cell: impl Fn(usize, usize) -> Cell,
    locks: &mut Vec<Lock>,
) {
    let digits = |line, step| board.digits(cell(line, step));
    let segments: [[Digits; 3]; 3] = from_fn(|line| {
        from_fn(|at| digits(line, 3 * at) | digits(line, 3 * at + 1) | digits(line, 3 * at + 2))
    });
    for line in 0..3 {
        for at in 0..3 {
            let in_line = segments[line][(at + 1) % 3] | segments[line][(at + 2) % 3];
            let in_box = segments[(line + 1) % 3][at] | segments[(line + 2) % 3][at];
            for digit in (segments[line][at] & ((in_line - in_box) | (in_box - in_line))).iter() {
                let houses = cell(line, 3 * at).houses();
                let (line, square) = (houses[direction], houses[2]);
                let (base, cover) =
                    if in_line.contains(digit) { (square, line) } else { (line, square) };
                locks.push(Lock { base, cover, digit });
            }
        }
    }
}
