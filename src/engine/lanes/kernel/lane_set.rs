//! A plane as plain words, for the work that goes lane by lane.

use std::{array::from_fn, ops::Range};

use crate::engine::vector::{LANES, Vector, set_operators};

#[derive(Clone, Copy)]
pub(in super::super) struct LaneSet([u64; 4]);

impl LaneSet {
    pub const EMPTY: LaneSet = LaneSet([0; 4]);

    #[inline(always)]
    pub fn range(lanes: Range<usize>) -> LaneSet {
        let below = |end: usize| {
            LaneSet(from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
        };
        below(lanes.end) - below(lanes.start)
    }

    #[inline(always)]
    pub(super) fn of<V: Vector>(plane: V) -> LaneSet {
        let bytes = plane.bytes();
        LaneSet(from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
    }

    /// The lanes whose number is not zero.
    #[inline(always)]
    pub fn of_nonzero<V: Vector>(bytes: &[u8; LANES]) -> LaneSet {
        let mut words = [0; 4];
        for (index, bytes) in bytes.as_chunks::<32>().0.iter().enumerate() {
            let signs = V::from_bytes(bytes.map(|byte| if byte == 0 { 0 } else { !0 })).top_bits();
            words[index / 2] |= u64::from(signs) << (index % 2 * 32);
        }
        LaneSet(words)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    /// Removes the first lanes, up to `count` of them, and returns them.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> LaneSet {
        let before = *self;
        if count >= self.len() {
            *self = LaneSet::EMPTY;
        } else {
            let mut left = count;
            for word in &mut self.0 {
                while *word != 0 && left > 0 {
                    (*word, left) = (*word & (*word - 1), left - 1);
                }
            }
        }
        before - *self
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    #[inline(always)]
    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for word in 0..4 {
            let mut rest = self.0[word];
            while rest != 0 {
                visit(word * 64 + rest.trailing_zeros() as usize % 64);
                rest &= rest - 1;
            }
        }
    }
}

set_operators!(
    [] LaneSet,
    |a, b| from_fn(|word| a[word] & b[word]),
    from_fn(|word| a[word] | b[word]),
    from_fn(|word| a[word] ^ b[word]),
    from_fn(|word| a[word] & !b[word]),
);
