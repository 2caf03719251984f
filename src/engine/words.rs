//! A vector as 16 words of 16 bits, which is how the quick search uses it.

use std::array::from_fn;

use bytemuck::cast;
use wide::u16x16;

use super::vector::Vector;

/// The words form a 4 x 4 matrix, row by row. Each method says in portable code what it means, and
/// a back end replaces those that it has a better instruction for.
pub(super) trait Words: Vector {
    /// Adds each word, and wraps.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        cast(wide(self) + wide(other))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        cast(wide(self).min(wide(other)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        cast(wide(self).max(wide(other)))
    }

    /// Shifts each word towards its top bit.
    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        cast(wide(self) << BITS as u32)
    }

    /// All ones in the words that are equal, and 0 in the others.
    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        cast(wide(self).simd_eq(wide(other)))
    }

    /// Whether any bit is set.
    #[inline(always)]
    fn any(self) -> bool {
        self.words() != [0; 16]
    }

    #[inline(always)]
    fn greatest(self) -> u16 {
        self.words().into_iter().fold(0, u16::max)
    }

    /// Widens every third byte of each row, from `FIRST` on, to a word. The fourth column is 0.
    #[inline(always)]
    fn thirds<const FIRST: usize>(self) -> Self {
        let rows: [[u8; 8]; 4] = cast(self);
        let byte = |row: usize, column: usize| rows[row].get(FIRST + 3 * column).copied();
        Self::from_words(from_fn(|at| byte(at / 4, at % 4).unwrap_or(0).into()))
    }

    /// Rotates the first three columns left by `STEPS`, which is 1 or 2.
    #[inline(always)]
    fn rotate_left<const STEPS: usize>(self) -> Self {
        let words = self.words();
        Self::from_words(from_fn(|at| words[at / 4 * 4 + rotated(at % 4, STEPS)]))
    }

    /// Rotates the first three rows up by `STEPS`, which is 1 or 2.
    #[inline(always)]
    fn rotate_up<const STEPS: usize>(self) -> Self {
        let rows: [u64; 4] = cast(self);
        cast::<[u64; 4], _>(from_fn(|row| rows[rotated(row, STEPS)]))
    }

    #[inline(always)]
    fn from_words(words: [u16; 16]) -> Self {
        cast(words)
    }

    #[inline(always)]
    fn words(self) -> [u16; 16] {
        cast(self)
    }

    #[inline(always)]
    fn each(word: u16) -> Self {
        Self::from_words([word; 16])
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equals(Self::none())
    }

    /// Clears the lowest bit that is set in each word.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Self::all())
    }
}

/// The row or column that a rotation brings to `index`. The fourth stays where it is.
pub(super) const fn rotated(index: usize, steps: usize) -> usize {
    if index == 3 { 3 } else { (index + steps) % 3 }
}

#[inline(always)]
fn wide<V: Vector>(vector: V) -> u16x16 {
    cast(vector)
}
