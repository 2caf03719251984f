//! The 3 x 3 structure of a 9x9 grid, for code on vectors.
//!
//! A *triad* is the three cells that a box shares with a row or a column.

use super::vector::Vector;

pub(super) type Square<V> = [[V; 3]; 3];

/// An array of three values, or of three by three. Unlike a loop or a closure, it is sure to be
/// unrolled and inlined, so its values stay in registers.
macro_rules! three {
    (|$i:ident| $value:expr) => {
        [three!($i = 0, $value), three!($i = 1, $value), three!($i = 2, $value)]
    };
    (|$i:ident, $j:ident| $value:expr) => {
        three!(|$i| three!(|$j| $value))
    };
    ($i:ident = $index:literal, $value:expr) => {{
        let $i: usize = $index;
        $value
    }};
}
pub(super) use three;

/// The cell in row `i` and column `j` of a box.
#[inline(always)]
pub(super) const fn cell_at(band: usize, stack: usize, i: usize, j: usize) -> usize {
    (band * 3 + i) * 9 + stack * 3 + j
}

#[inline(always)]
pub(super) fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The union of the two triads beside `line`.
#[inline(always)]
pub(super) fn others<V: Vector>(triads: [V; 3], line: usize) -> V {
    triads[(line + 1) % 3] | triads[(line + 2) % 3]
}
