//! One node of one search: the options that are still possible, packed into three vectors.

use crate::engine::boxes::three;
use crate::engine::digit_bytes::{LOW_CANDIDATES, allows_nine, low_candidates, solved_digits};
use crate::engine::vector::Vector;
use crate::grid::Puzzle;

/// ```text
/// byte  0 ........... 80 | 81 ......... 91 | 92 ..... 94 | 95
///       digits 1 to 8,   | digit 9,        | the guesses | credit
///       a byte each cell | a bit each cell | to make     |
/// ```
///
/// With a byte for each cell, one table look-up turns 32 givens into candidates, and two turn 32
/// solved cells back into digits.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node(pub [u8; Node::BYTES]);

impl Node {
    pub const NINES: usize = 81;
    /// In a stuck node, the labels of up to three cells, or a triad's label and its digit.
    pub const GUESSES: usize = 92;
    /// How well the guesses on the path from the root have fared. It only guides the next guess.
    pub const CREDIT: usize = 95;
    pub const BYTES: usize = 96;

    /// In place of the third label, this marks the other side of a guess. It names no cell.
    pub const NO_GUESS: u8 = !0;

    pub const ROOT_CREDIT: u8 = 64;

    /// The bytes that stay together when a node is in a lane.
    pub const PIECE: usize = 16;

    /// No candidates.
    pub const EMPTY: Node = Node([0; Node::BYTES]);

    /// Adds a candidate. Digits count from 0.
    pub const fn insert(&mut self, cell: usize, digit: usize) {
        match digit {
            8 => self.0[Self::NINES + cell / 8] |= 1 << (cell % 8),
            _ => self.0[cell] |= 1 << digit,
        }
    }

    /// One third of the node.
    #[inline(always)]
    pub fn vector<V: Vector>(&self, index: usize) -> V {
        vector(&self.0, index)
    }

    #[inline(always)]
    pub fn set_vector<V: Vector>(&mut self, index: usize, vector: V) {
        self.0.as_chunks_mut().0[index] = *vector.bytes();
    }

    /// The root of the search of a 9x9 puzzle.
    #[inline(always)]
    pub fn root<V: Vector>(puzzle: Puzzle<'_>) -> Node {
        let node = Node::of_givens::<V>(puzzle.givens);
        puzzle.marks.map_or(node, |marks| node.narrowed(marks))
    }

    /// The root of a puzzle that has no pencil marks.
    #[inline(always)]
    pub fn of_givens<V: Vector>(givens: &[u8]) -> Node {
        let givens = &givens[..81];
        let cells = three!(|index| vector::<V>(&givens[[0, 32, 49][index]..], 0));
        let [first, second, last] = three!(|index| u64::from(allows_nine(cells[index]).top_bits()));
        let tail = givens[64..].as_chunks().0[0];

        let mut node = Node::EMPTY;
        node.set_vector(0, low_candidates(cells[0]));
        node.set_vector(1, low_candidates(cells[1]));
        node.0[64..80].copy_from_slice(&low_candidates(V::from_halves(&tail, &tail)).bytes()[..16]);
        // The last piece is put together in two words. In a vector it would take many shuffles.
        let low =
            u64::from(LOW_CANDIDATES[usize::from(givens[80] % 16)]) | first << 8 | second << 40;
        let high = second >> 24 | last >> 15 << 8 | u64::from(Self::ROOT_CREDIT) << 56;
        node.0[80..88].copy_from_slice(&low.to_le_bytes());
        node.0[88..].copy_from_slice(&high.to_le_bytes());
        node
    }

    #[inline(never)]
    fn narrowed(mut self, marks: &[u32]) -> Node {
        let (cells, nines) = self.0.split_at_mut(Self::NINES);
        cells.iter_mut().zip(marks).for_each(|(cell, &allowed)| *cell &= allowed as u8);
        for (nines, marks) in nines.iter_mut().zip(marks[..81].chunks(8)) {
            *nines &= marks.iter().rev().fold(0, |bits, &allowed| bits << 1 | (allowed >> 8) as u8);
        }
        self
    }

    /// Writes the 81 digits of a solved node.
    #[inline(always)]
    pub fn write_solution<V: Vector>(&self, solution: &mut [u8]) {
        solution[..32].copy_from_slice(self.digits::<V>(0).bytes());
        solution[32..64].copy_from_slice(self.digits::<V>(1).bytes());
        solution[64..81].copy_from_slice(&self.digits::<V>(2).bytes()[..17]);
    }

    /// The digits of 32 solved cells.
    #[inline(always)]
    fn digits<V: Vector>(&self, index: usize) -> V {
        let pieces = self.0.as_chunks().0;
        solved_digits(V::from_halves(&pieces[2 * index], &pieces[2 * index + 1]))
    }
}

#[inline(always)]
fn vector<V: Vector>(bytes: &[u8], index: usize) -> V {
    V::from_bytes(bytes.as_chunks().0[index])
}
