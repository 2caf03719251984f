//! One node of one search: the options that are still possible, packed into three vectors.

use super::vector::Vector;
use crate::grid::Puzzle;

/// ```text
/// byte  0 ........... 80 | 81 ......... 91 | 92 | 93                  | 94 95
///       digits 1 to 8,   | digit 9,        |    | the cell to branch  |
///       a byte each cell | a bit each cell |    | on: 16 row + column |
/// ```
///
/// With a byte for each cell, one table look-up turns 32 givens into candidates, and two turn 32
/// solved cells back into digits.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node(pub [u8; Node::BYTES]);

/// Three vectors cover the 81 cells. The last overlaps the second.
const STARTS: [usize; 3] = [0, 32, 49];

impl Node {
    pub const BYTES: usize = 96;
    pub const NINES: usize = 81;
    pub const NINES_END: usize = 92;
    const BRANCH: usize = 93;

    /// No candidates: what an idle lane holds.
    pub const EMPTY: Node = Node([0; Node::BYTES]);

    /// Becomes the root of the search of a 9x9 puzzle.
    #[inline(always)]
    pub fn load<V: Vector>(&mut self, puzzle: Puzzle<'_>) {
        const LOW_DIGITS: [u8; 16] = [!0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
        const ALLOWS_NINE: [u8; 16] = [!0, 0, 0, 0, 0, 0, 0, 0, 0, !0, 0, 0, 0, 0, 0, 0];
        let givens = &puzzle.givens[..81];
        let mut nines = 0;
        for start in STARTS {
            let cells = read::<V>(&givens[start..]);
            write(cells.look_up(&LOW_DIGITS), &mut self.0[start..]);
            nines |= u128::from(cells.look_up(&ALLOWS_NINE).top_bits()) << start;
        }
        self.0[Self::NINES..][..12].copy_from_slice(&nines.to_le_bytes()[..12]);
        if let Some(marks) = puzzle.marks {
            self.narrow(marks);
        }
    }

    fn narrow(&mut self, marks: &[u32]) {
        for (cell, &allowed) in marks[..81].iter().enumerate() {
            self.0[cell] &= allowed as u8;
            if allowed >> 8 == 0 {
                self.remove_nine(cell);
            }
        }
    }

    /// Writes the 81 digits of a solved node.
    #[inline(always)]
    pub fn write_solution<V: Vector>(&self, solution: &mut [u8]) {
        // A cell with none of the low digits is a nine, so each table gives `digit ^ 9`.
        const fn digits_from(first: u8) -> [u8; 16] {
            let mut table = [0; 16];
            (table[1], table[2]) = (first ^ 9, (first + 1) ^ 9);
            (table[4], table[8]) = ((first + 2) ^ 9, (first + 3) ^ 9);
            table
        }
        let solution = &mut solution[..81];
        for start in STARTS {
            let cells = read::<V>(&self.0[start..]);
            let low = (cells & V::splat(15)).look_up(&const { digits_from(1) });
            let high = (cells.shift_right::<4>() & V::splat(15)).look_up(&const { digits_from(5) });
            write(low ^ high ^ V::splat(9), &mut solution[start..]);
        }
    }

    /// Guesses the lowest digit of the branch cell. `other`, a copy of this stuck node, loses it.
    #[inline(always)]
    pub fn guess(&mut self, other: &mut Node) {
        let (row, column) = (self.0[Self::BRANCH] / 16, self.0[Self::BRANCH] % 16);
        let cell = usize::from(row * 9 + column);
        // The cell has two digits or more, so the lowest is not the nine.
        let lowest = self.0[cell] & self.0[cell].wrapping_neg();
        other.0[cell] = self.0[cell] ^ lowest;
        self.0[cell] = lowest;
        self.remove_nine(cell);
    }

    #[inline(always)]
    fn remove_nine(&mut self, cell: usize) {
        self.0[Self::NINES + cell / 8] &= !(1 << (cell % 8));
    }
}

#[inline(always)]
fn read<V: Vector>(bytes: &[u8]) -> V {
    V::from_bytes(*bytes.first_chunk().expect("a whole vector"))
}

#[inline(always)]
fn write<V: Vector>(vector: V, bytes: &mut [u8]) {
    bytes[..32].copy_from_slice(&vector.to_bytes());
}
