//! One lane's node between rounds, where it lies in the kernel.
//!
//! Nodes are copied piece by piece, straight to where they are wanted: a wider load of pieces that
//! were just stored would stall.

use super::{Kernel, Node, Vector};
use crate::engine::vector::LANES;

/// The bytes from one piece of a node to the next.
const STRIDE: usize = Node::PIECE * 32;

/// The bytes that a [`Lane`] spans: a power of two, so that a mask spares the bounds checks.
const SPAN: usize = 8 * STRIDE;

/// Where each lane's node starts, in bytes. [`super::transpose`] decides this.
static STARTS: [u16; LANES] = {
    let (mut starts, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        let (row, column, half) = (lane % 8, lane / 8 % 16, lane / 128);
        starts[lane] = ((row * Node::BYTES + column) * 32 + half * Node::PIECE) as u16;
        lane += 1;
    }
    starts
};

/// The kernel's memory from the first byte of a lane's node on.
pub(super) struct Lane<'a>(&'a mut [u8; SPAN]);

/// How far a byte of a node lies from the start of its lane.
#[derive(Clone, Copy)]
pub(super) struct Offset(u16);

impl Offset {
    pub const fn of(index: usize) -> Offset {
        Offset((index / Node::PIECE * STRIDE + index % Node::PIECE) as u16)
    }
}

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    pub(super) fn lane(&mut self, lane: usize) -> Lane<'_> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(self.options.as_flattened_mut());
        let start = usize::from(STARTS[lane % LANES]);
        Lane(bytes[start..].first_chunk_mut().expect("the ninth row follows"))
    }

    #[inline(always)]
    pub fn read(&mut self, lane: usize, node: &mut Node) {
        self.lane(lane).read(node);
    }

    #[inline(always)]
    pub fn write(&mut self, lane: usize, node: &Node) {
        let mut lane = self.lane(lane);
        for (index, piece) in node.0.as_chunks().0.iter().enumerate() {
            *lane.piece(index) = *piece;
        }
    }

    #[inline(always)]
    pub fn node(&mut self, lane: usize) -> Node {
        let mut node = Node::EMPTY;
        self.read(lane, &mut node);
        node
    }
}

impl Lane<'_> {
    #[inline(always)]
    pub fn read(&mut self, node: &mut Node) {
        for (index, piece) in node.0.as_chunks_mut().0.iter_mut().enumerate() {
            *piece = *self.piece(index);
        }
    }

    /// One third of the node.
    #[inline(always)]
    pub fn vector<V: Vector>(&mut self, index: usize) -> V {
        let (low, high) = (*self.piece(2 * index), *self.piece(2 * index + 1));
        V::from_halves(&low, &high)
    }

    #[inline(always)]
    pub fn set_vector<V: Vector>(&mut self, index: usize, vector: V) {
        for (half, piece) in vector.bytes().as_chunks().0.iter().enumerate() {
            *self.piece(2 * index + half) = *piece;
        }
    }

    #[inline(always)]
    pub fn byte(&mut self, offset: Offset) -> &mut u8 {
        &mut self.0[usize::from(offset.0) % SPAN]
    }

    #[inline(always)]
    fn piece(&mut self, index: usize) -> &mut [u8; Node::PIECE] {
        &mut self.0.as_chunks_mut().0[index * (STRIDE / Node::PIECE)]
    }
}
