//! A bit for each lane.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use wide::u64x2;

pub const LANES: usize = 128;

/// A bit for each lane of a block, in one vector register.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TrialBits(u64x2);

/// The lanes in which a candidate is known to be true (`on`), and those in which it is known to be
/// false (`off`).
#[derive(Clone, Copy, Default)]
pub struct KnownLanes {
    pub on: TrialBits,
    pub off: TrialBits,
}

impl KnownLanes {
    /// For each option of a constraint, the lanes in which some other option is true (`on`), and
    /// those in which all the others are false (`off`).
    #[inline(always)]
    pub fn of_others<const N: usize>(known: &[KnownLanes], options: &[u16; N]) -> [KnownLanes; N] {
        let join = |a: KnownLanes, at: usize| {
            let b = known[usize::from(options[at])];
            KnownLanes { on: a.on | b.on, off: a.off & b.off }
        };
        let none = KnownLanes { on: TrialBits::default(), off: TrialBits::ALL };
        let (mut others, mut before) = ([none; N], none);
        for at in (1..N).rev() {
            others[at - 1] = join(others[at], at);
        }
        for (at, after) in others.iter_mut().enumerate() {
            *after = KnownLanes { on: before.on | after.on, off: before.off & after.off };
            before = join(before, at);
        }
        others
    }
}

impl TrialBits {
    pub const ALL: TrialBits = TrialBits(u64x2::MAX);

    pub fn of(lane: usize) -> TrialBits {
        TrialBits(u64x2::from_array(from_fn(|word| u64::from(word == lane / 64) << (lane % 64))))
    }

    pub fn all_if(condition: bool) -> TrialBits {
        TrialBits(u64x2::splat(u64::from(condition).wrapping_neg()))
    }

    pub fn contains(&self, lane: usize) -> bool {
        self.0.as_array()[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.as_array().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == TrialBits::default()
    }

    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.to_array().into_iter().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }
}

impl BitAnd for TrialBits {
    type Output = TrialBits;

    #[inline]
    fn bitand(self, other: TrialBits) -> TrialBits {
        TrialBits(self.0 & other.0)
    }
}

impl BitOr for TrialBits {
    type Output = TrialBits;

    #[inline]
    fn bitor(self, other: TrialBits) -> TrialBits {
        TrialBits(self.0 | other.0)
    }
}

impl Not for TrialBits {
    type Output = TrialBits;

    #[inline]
    fn not(self) -> TrialBits {
        TrialBits(!self.0)
    }
}
