//! Digits to sets of candidates and back, 32 cells at a time.
//!
//! A byte has a bit for each of the digits 1 to 8. Each search keeps the nine in a place of its own.

use super::vector::Vector;

/// The digits from 1 to 8 that each given allows, after those that a blank does.
pub(super) const LOW_CANDIDATES: [u8; 16] = [!0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];

#[inline(always)]
pub(super) fn low_candidates<V: Vector>(givens: V) -> V {
    givens.look_up(&LOW_CANDIDATES)
}

/// Turns each given, or 0 for a blank, into all ones if it allows a nine, and otherwise into 0.
#[inline(always)]
pub(super) fn allows_nine<V: Vector>(givens: V) -> V {
    givens.look_up(&[!0, 0, 0, 0, 0, 0, 0, 0, 0, !0, 0, 0, 0, 0, 0, 0])
}

/// Turns the low candidates of each solved cell into its digit.
#[inline(always)]
pub(super) fn solved_digits<V: Vector>(cells: V) -> V {
    // A cell with none of the low digits is a nine, so each table gives `digit ^ 9`.
    const fn digits_from(first: u8) -> [u8; 16] {
        let mut table = [0; 16];
        (table[1], table[2]) = (first ^ 9, (first + 1) ^ 9);
        (table[4], table[8]) = ((first + 2) ^ 9, (first + 3) ^ 9);
        table
    }
    let low = (cells & V::splat(15)).look_up(&const { digits_from(1) });
    let high = (cells.shift_right::<4>() & V::splat(15)).look_up(&const { digits_from(5) });
    low ^ high ^ V::splat(9)
}
