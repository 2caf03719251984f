//! Hashes of candidates that do not change when a board is transformed by a symmetry.

use crate::logic::board::{Board, Candidates, Cell, Digit};
use crate::logic::hash::mix;

/// Rounds of refinement. No number guarantees that unlike candidates get different hashes, but with
/// three, no score in the conformance tests changes under a symmetry.
const ROUNDS: usize = 3;

/// A hash for each cell and digit, by colour refinement: a cell's is made from those of its
/// candidates and its houses, and a digit's from those of its cells. Only sums join them, so it
/// depends neither on the order of cells or digits nor on which lines are the rows.
pub(super) struct Fingerprint {
    cells: [u64; 81],
    digits: [u64; 9],
}

impl Fingerprint {
    pub fn new(board: &Board) -> Fingerprint {
        let mut print = Fingerprint { cells: [1; 81], digits: [1; 9] };
        for _ in 0..ROUNDS {
            print.refine(board);
        }
        print
    }

    pub fn of(&self, set: &Candidates) -> u64 {
        let name = |cell: Cell, digit: Digit| self.cells[cell.index()] ^ self.digits[digit.index()];
        set.iter().map(|each| mix(name(each.cell, each.digit))).fold(0, u64::wrapping_add)
    }

    fn refine(&mut self, board: &Board) {
        let add = |sum: &mut u64, term| *sum = sum.wrapping_add(term);
        let (mut houses, mut digits) = ([0; 27], self.digits);
        for cell in board.open().iter() {
            let own = &mut self.cells[cell.index()];
            board.digits(cell).iter().for_each(|digit| add(own, self.digits[digit.index()]));
            *own = mix(*own);
            board.digits(cell).iter().for_each(|digit| add(&mut digits[digit.index()], *own));
            cell.houses().iter().for_each(|house| add(&mut houses[house.index()], *own));
        }
        (houses, self.digits) = (houses.map(mix), digits.map(mix));
        for cell in board.open().iter() {
            let [row, column, square] = cell.houses().map(|house| houses[house.index()]);
            add(&mut self.cells[cell.index()], row.wrapping_add(column) ^ square);
        }
    }
}
