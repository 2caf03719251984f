//! A plane as plain words, for the work that goes lane by lane.

use std::array::from_fn;
use std::ops::{BitOr, Range, Sub};

use super::Vector;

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
        let bytes = plane.to_bytes();
        LaneSet(from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i])))
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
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

impl BitOr for LaneSet {
    type Output = LaneSet;

    #[inline(always)]
    fn bitor(self, other: LaneSet) -> LaneSet {
        LaneSet(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for LaneSet {
    type Output = LaneSet;

    #[inline(always)]
    fn sub(self, other: LaneSet) -> LaneSet {
        LaneSet(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
