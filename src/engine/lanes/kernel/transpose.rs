//! Nodes to planes and back, in place, so that the two forms do not compete for the cache.
//!
//! The first eight rows of [`Kernel::options`] are a matrix of 8 x 96 vectors:
//!
//! | form | vector `16 * s + i` of row `g` holds |
//! | --- | --- |
//! | nodes | piece `s` of lane `8 * i + g`, and of the lane 128 after it |
//! | between | byte `16 * s + i` of lanes `g`, `8 + g`, `16 + g` and so on |
//! | planes | bit `g` of byte `16 * s + i` of every lane |
//!
//! The ninth digit travels in the columns after the cells, and has a row of its own as planes.

use super::number::Number;
use super::{Kernel, Node, Vector};

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    pub(super) fn turn_to_planes(&mut self) {
        self.transpose_bytes();
        self.transpose_bits();
        for column in Node::NINES..Node::GUESSES {
            for row in 0..8 {
                self.options[8][8 * (column - Node::NINES) + row] = self.options[row][column];
            }
        }
    }

    #[inline(always)]
    pub(super) fn turn_to_nodes(&mut self) {
        for column in Node::NINES..Node::GUESSES {
            for row in 0..8 {
                self.options[row][column] = self.options[8][8 * (column - Node::NINES) + row];
            }
        }
        self.transpose_bits();
        self.transpose_bytes();
    }

    /// A byte of every node, while they are planes.
    #[inline(always)]
    pub(super) fn byte_planes(&self, index: usize) -> Number<V, 8> {
        let mut byte = Number::zero();
        for bit in 0..8 {
            byte.0[bit] = self.options[bit][index];
        }
        byte
    }

    /// Sets a byte of the nodes in `lanes`, while they are planes.
    #[inline(always)]
    pub(super) fn set_byte(&mut self, index: usize, lanes: V, byte: Number<V, 8>) {
        for bit in 0..8 {
            self.options[bit][index] = V::select(lanes, byte.0[bit], self.options[bit][index]);
        }
    }

    /// Transposes the 16 x 16 bytes in each half of each 16 vectors, by four perfect shuffles.
    #[inline(always)]
    fn transpose_bytes(&mut self) {
        for vectors in self.options[..8].as_flattened_mut().as_chunks_mut().0 {
            *vectors = shuffle(shuffle(shuffle(shuffle(*vectors))));
        }
    }

    /// Transposes the 8 x 8 bits at each byte of each column, by swapping ever smaller corners.
    #[inline(always)]
    fn transpose_bits(&mut self) {
        for column in 0..Node::BYTES {
            let mut vectors = [V::none(); 8];
            for row in 0..8 {
                vectors[row] = self.options[row][column];
            }
            swap_corners::<V, 4>(&mut vectors, 0x0f);
            swap_corners::<V, 2>(&mut vectors, 0x33);
            swap_corners::<V, 1>(&mut vectors, 0x55);
            for row in 0..8 {
                self.options[row][column] = vectors[row];
            }
        }
    }
}

#[inline(always)]
fn shuffle<V: Vector>(vectors: [V; 16]) -> [V; 16] {
    let mut mixed = vectors;
    for i in 0..8 {
        [mixed[2 * i], mixed[2 * i + 1]] = vectors[i].interleave(vectors[i + 8]);
    }
    mixed
}

#[inline(always)]
fn swap_corners<V: Vector, const SIZE: i32>(rows: &mut [V; 8], mask: u8) {
    let size = SIZE as usize;
    for pair in 0..4 {
        let top = pair / size * 2 * size + pair % size;
        [rows[top], rows[top + size]] =
            V::swap_bits::<SIZE>([rows[top], rows[top + size]], V::splat(mask));
    }
}
