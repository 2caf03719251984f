//! Writing out the two solutions of twins, without a search. docs/lanes.md draws the patterns.
//!
//! The open cells form two or three pairs. The cells of a pair share a line and two digits, so the
//! second solution is the first with each pair exchanged. Every other pair crosses a line of the
//! first pair, and one of its two orders would repeat a digit there.

use std::hint::select_unpredictable;

use super::fork::cell_named;
use super::{Kernel, Node, Vector};
use crate::engine::boxes::three;

impl<V: Vector> Kernel<V> {
    /// Reads the solutions of the twins in a lane, in the order in which a search would find them.
    /// Only their bytes for the cells are valid, which is all that [`Node::write_solution`] reads.
    #[inline(always)]
    pub fn read_twins(&mut self, lane: usize, [first, second]: [&mut Node; 2]) {
        let mut lane = self.lane(lane);
        let vectors = [lane.vector::<V>(0), lane.vector(1), lane.vector(2)];
        for (index, vector) in vectors.into_iter().enumerate() {
            first.set_vector(index, vector);
            second.set_vector(index, vector);
        }
        let pairs = pairs(open_cells(vectors));
        // A nine has no bit in a cell's byte, so it is the digit 0 here.
        let digits = three!(|pair| {
            let both = first.0[pairs[pair][0].cell];
            [both & both.wrapping_neg(), both & both.wrapping_sub(1)]
        });
        let placed = three!(|pair| {
            let ([a, b], [low, high]) = (pairs[pair], digits[pair]);
            [a.line << 8 | usize::from(low), b.line << 8 | usize::from(high)]
        });
        let is_exchanged = three!(|pair| {
            let ([a, b], [c, d]) = (placed[0], placed[pair]);
            (pair > 0) & ((a == c) | (a == d) | (b == c) | (b == d))
        });
        let with_low_digit = three!(|pair| {
            let [a, b] = [pairs[pair][0].cell, pairs[pair][1].cell];
            select_unpredictable(is_exchanged[pair], [b, a], [a, b])
        });
        // A search would first give its guessed cell the lower digit.
        let guessed = cell_named(first.0[Node::GUESSES]);
        let [a, b, c] = three!(|pair| with_low_digit[pair][0] == guessed);
        let mut nodes = [second, first];
        nodes.swap(0, usize::from(a | b | c));
        three!(|pair| {
            let ([a, b], [low, high]) = (with_low_digit[pair], digits[pair]);
            (nodes[0].0[a], nodes[0].0[b]) = (low, high);
            (nodes[1].0[a], nodes[1].0[b]) = (high, low);
        });
    }
}

/// A cell of a pair.
#[derive(Clone, Copy)]
struct Member {
    cell: usize,
    /// The row or column that crosses the pair in this cell.
    line: usize,
}

/// The set of the cells that have two candidates.
#[inline(always)]
fn open_cells<V: Vector>(vectors: [V; 3]) -> u128 {
    // For each half of a byte, whether it has a bit, and whether it has two.
    const ANY: [u8; 16] = [0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0, !0];
    const TWO: [u8; 16] = [0, 0, 0, !0, 0, !0, !0, 0, 0, !0, !0, 0, !0, 0, 0, 0];
    let (mut any, mut two) = (0, 0);
    three!(|index| {
        let low = vectors[index] & V::splat(15);
        let high = vectors[index].shift_right::<4>() & V::splat(15);
        let (in_low, in_high) = (low.look_up(&ANY), high.look_up(&ANY));
        let has_two = in_low & in_high | low.look_up(&TWO) | high.look_up(&TWO);
        any |= u128::from((in_low | in_high).top_bits()) << (32 * index);
        two |= u128::from(has_two.top_bits()) << (32 * index);
    });
    let nines = u128::from_le_bytes(vectors[2].bytes().as_chunks().0[1]) >> (Node::NINES % 16 * 8);
    (two | any & nines) & ((1 << 81) - 1)
}

/// Four cells make only two pairs, so the second is then given again.
#[inline(always)]
fn pairs(mut open: u128) -> [[Member; 2]; 3] {
    let mut next = || {
        let cell = open.trailing_zeros() as u8;
        open &= open.wrapping_sub(1);
        cell
    };
    let [a, b, c, d, e, f] = [next(), next(), next(), next(), next(), next()];
    let member = |cell: u8, line: u8| Member { cell: cell.into(), line: line.into() };
    if a / 9 == c / 9 {
        return three!(|pair| [member([a, b, c][pair], 0), member([d, e, f][pair], 1)]);
    }
    let rows = [[a, b], [c, d], select_unpredictable(e < 81, [e, f], [c, d])];
    three!(|pair| {
        let [left, right] = rows[pair];
        [member(left, left % 9), member(right, right % 9)]
    })
}
