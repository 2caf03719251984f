//! Nodes to planes and back: the transposition of a 256 x 768 matrix of bits.
//!
//! It goes in two steps, 16 bytes of every node at a time. Transposing bytes gathers one byte of 32
//! nodes in a vector; eight such groups hold that byte of all the nodes. Transposing bits across
//! the eight gives its eight planes. Lane `8 * j + g` is byte `j` of group `g`.

use super::{LANES, Node, Planes, Vector};

const STRIP: usize = 16;

/// Sixteen bytes of every node between the two steps, by byte and group.
pub(super) type Strip<V> = [[V; 8]; STRIP];

impl<V: Vector> Planes<V> {
    #[inline(always)]
    pub(super) fn load(&mut self, nodes: &[Node; LANES], groups: &mut Strip<V>) {
        let (low, high) = nodes.split_at(LANES / 2);
        for strip in 0..Node::BYTES / STRIP {
            for group in 0..8 {
                let mut rows = [V::none(); STRIP];
                for i in 0..STRIP {
                    let (low, high) = (&low[8 * i + group].0, &high[8 * i + group].0);
                    rows[i] = V::from_halves(&low.as_chunks().0[strip], &high.as_chunks().0[strip]);
                }
                let columns = transpose_bytes(rows);
                for i in 0..STRIP {
                    groups[i][group] = columns[i];
                }
            }
            for i in 0..STRIP {
                self.set_byte(strip * STRIP + i, transpose_bits(groups[i]));
            }
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, nodes: &mut [Node; LANES], groups: &mut Strip<V>) {
        let (low, high) = nodes.split_at_mut(LANES / 2);
        for strip in 0..Node::BYTES / STRIP {
            for i in 0..STRIP {
                groups[i] = transpose_bits(self.byte(strip * STRIP + i));
            }
            for group in 0..8 {
                let mut columns = [V::none(); STRIP];
                for i in 0..STRIP {
                    columns[i] = groups[i][group];
                }
                let rows = transpose_bytes(columns);
                for i in 0..STRIP {
                    let (low, high) = (&mut low[8 * i + group].0, &mut high[8 * i + group].0);
                    rows[i].store_halves(
                        &mut low.as_chunks_mut().0[strip],
                        &mut high.as_chunks_mut().0[strip],
                    );
                }
            }
        }
    }

    /// The planes that make up one byte of a node.
    #[inline(always)]
    fn byte(&self, index: usize) -> [V; 8] {
        match index {
            ..Node::NINES => {
                let mut planes = [V::none(); 8];
                for digit in 0..8 {
                    planes[digit] = self.options[digit][index];
                }
                planes
            }
            Node::NINES..Node::NINES_END => self.options[8].as_chunks().0[index - Node::NINES],
            _ => self.branch.as_flattened().as_chunks().0[0],
        }
    }

    #[inline(always)]
    fn set_byte(&mut self, index: usize, planes: [V; 8]) {
        match index {
            ..Node::NINES => {
                for digit in 0..8 {
                    self.options[digit][index] = planes[digit];
                }
            }
            Node::NINES..Node::NINES_END => {
                self.options[8].as_chunks_mut().0[index - Node::NINES] = planes;
            }
            _ => {}
        }
    }
}

/// Transposes the 16 x 16 bytes in each half of the vectors, by four perfect shuffles.
#[inline(always)]
fn transpose_bytes<V: Vector>(rows: [V; 16]) -> [V; 16] {
    #[inline(always)]
    fn shuffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
        let mut mixed = rows;
        for i in 0..8 {
            [mixed[2 * i], mixed[2 * i + 1]] = rows[i].interleave(rows[i + 8]);
        }
        mixed
    }
    shuffle(shuffle(shuffle(shuffle(rows))))
}

/// Transposes the 8 x 8 bits at each byte of the vectors, by swapping ever smaller corners.
#[inline(always)]
fn transpose_bits<V: Vector>(rows: [V; 8]) -> [V; 8] {
    #[inline(always)]
    fn swap_corners<V: Vector, const SIZE: i32>(mut rows: [V; 8], mask: u8) -> [V; 8] {
        let size = SIZE as usize;
        for pair in 0..4 {
            let top = pair / size * 2 * size + pair % size;
            let difference = (rows[top].shift_right::<SIZE>() ^ rows[top + size]) & V::splat(mask);
            rows[top] = rows[top] ^ difference.shift_left::<SIZE>();
            rows[top + size] = rows[top + size] ^ difference;
        }
        rows
    }
    swap_corners::<V, 1>(swap_corners::<V, 2>(swap_corners::<V, 4>(rows, 0x0f), 0x33), 0x55)
}
