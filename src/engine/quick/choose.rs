//! The guess of a stuck node: a cell with two candidates if there is one, and the most open peers.

use super::candidates::{Candidates, along_band, along_stack, boxes, over_box};
use crate::engine::boxes::three;
use crate::engine::words::Words;

// The best cell has the greatest key. Its low byte is the cell's vector and word, so no two tie.
const TWO_CANDIDATES: u16 = 1 << 13;
const OPEN_PEER: u16 = 1 << 8;
const NEXT_VECTOR: u16 = 1 << 4;
const WORD_INDICES: [u16; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

impl<V: Words> Candidates<V> {
    /// The node with the best cell's lowest digit, and the node without it.
    #[inline(always)]
    pub fn fork(&self) -> [Self; 2] {
        let (cells, keys) = (self.0, self.keys());
        let best = V::each((over_box!(keys, V::max) & boxes()).greatest());
        let chosen = three!(|i, j| cells[i][j] & keys[i][j].equals(best));
        let higher = three!(|i, j| chosen[i][j].without_lowest());
        [
            Candidates(three!(|i, j| cells[i][j] ^ higher[i][j])),
            Candidates(three!(|i, j| cells[i][j] ^ chosen[i][j] ^ higher[i][j])),
        ]
    }

    /// A settled cell's key is 0.
    #[inline(always)]
    fn keys(&self) -> [[V; 3]; 3] {
        let higher = three!(|i, j| self.0[i][j].without_lowest());
        let settled = three!(|i, j| higher[i][j].is_zero());
        let open = three!(|i, j| V::each(OPEN_PEER) - settled[i][j]);
        let across = three!(|i| sum(open[i]));
        let in_box = sum(across) | V::from_words(WORD_INDICES);
        let rows = three!(|i| {
            let [_, next, last] = along_band(across[i]);
            sum([next, last, in_box]) | V::each(3 * i as u16 * NEXT_VECTOR)
        });
        let columns = three!(|j| {
            let [_, next, last] = along_stack(sum(three!(|i| open[i][j])));
            next.plus(last) | V::each(j as u16 * NEXT_VECTOR)
        });
        three!(|i, j| {
            let is_pair = higher[i][j].without_lowest().is_zero();
            (rows[i].plus(columns[j]) | is_pair & V::each(TWO_CANDIDATES)) - settled[i][j]
        })
    }
}

#[inline(always)]
fn sum<V: Words>([a, b, c]: [V; 3]) -> V {
    a.plus(b).plus(c)
}
