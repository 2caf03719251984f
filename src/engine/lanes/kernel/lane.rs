//! One lane's node between rounds, where it lies in the kernel.
//!
//! Nodes are copied piece by piece, straight to where they are wanted: a wider load of pieces that
//! were just stored would stall.

use super::{Kernel, Node, Vector};

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    pub fn read(&self, lane: usize, node: &mut Node) {
        let (row, column, half) = place(lane);
        for (index, piece) in node.0.as_chunks_mut().0.iter_mut().enumerate() {
            let vector = &self.options[row][index * Node::PIECE + column];
            *piece = vector.bytes().as_chunks::<{ Node::PIECE }>().0[half];
        }
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, node: &Node) {
        for (index, piece) in node.0.as_chunks().0.iter().enumerate() {
            *self.piece(lane, index) = *piece;
        }
    }

    #[inline(always)]
    pub fn node(&self, lane: usize) -> Node {
        let mut node = Node::EMPTY;
        self.read(lane, &mut node);
        node
    }

    /// Guesses the lowest digit of a stuck lane's branch cell. `rest` becomes the other branch.
    #[inline(always)]
    pub fn fork(&mut self, lane: usize, rest: &mut Node) {
        let cell = usize::from(*self.byte(lane, Node::BRANCH));
        let digits = *self.byte(lane, cell);
        // The cell has two digits or more, so the lowest is not the nine.
        let lowest = digits & digits.wrapping_neg();
        self.read(lane, rest);
        rest.0[cell] = digits ^ lowest;
        *self.byte(lane, cell) = lowest;
        *self.byte(lane, Node::NINES + cell / 8) &= !(1 << (cell % 8));
    }

    #[inline(always)]
    fn byte(&mut self, lane: usize, index: usize) -> &mut u8 {
        &mut self.piece(lane, index / Node::PIECE)[index % Node::PIECE]
    }

    #[inline(always)]
    fn piece(&mut self, lane: usize, index: usize) -> &mut [u8; Node::PIECE] {
        let (row, column, half) = place(lane);
        let vector = &mut self.options[row][index * Node::PIECE + column];
        &mut bytemuck::bytes_of_mut(vector).as_chunks_mut().0[half]
    }
}

/// The row, the column and the half of the vector that hold the first piece of a lane's node.
#[inline(always)]
fn place(lane: usize) -> (usize, usize, usize) {
    (lane % 8, lane / 8 % 16, lane / 128 % 2)
}
