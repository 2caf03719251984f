//! Planes, a box at a time.
//!
//! A *triad* is the three cells that a box shares with a row or a column.

use super::Vector;

pub(super) type Square<V> = [[V; 3]; 3];

/// The cell in row `i` and column `j` of a box.
#[inline(always)]
pub(super) fn cell_at(band: usize, stack: usize, i: usize, j: usize) -> usize {
    (band * 3 + i) * 9 + stack * 3 + j
}

#[inline(always)]
pub(super) fn cells_of<V: Vector>(planes: &[V], band: usize, stack: usize) -> Square<V> {
    let mut cells = [[V::none(); 3]; 3];
    for i in 0..3 {
        for j in 0..3 {
            cells[i][j] = planes[cell_at(band, stack, i, j)];
        }
    }
    cells
}

#[inline(always)]
pub(super) fn without<V: Vector>(mut cells: Square<V>, struck: Square<V>) -> Square<V> {
    for i in 0..3 {
        for j in 0..3 {
            cells[i][j] = cells[i][j] - struck[i][j];
        }
    }
    cells
}

/// A box's three triads across, and its three down.
#[inline(always)]
pub(super) fn triads<V: Vector>(cells: Square<V>) -> ([V; 3], [V; 3]) {
    let (mut across, mut down) = ([V::none(); 3], [V::none(); 3]);
    for line in 0..3 {
        across[line] = cells[line][0] | cells[line][1] | cells[line][2];
        down[line] = cells[0][line] | cells[1][line] | cells[2][line];
    }
    (across, down)
}

/// The union of the two triads beside `line`.
#[inline(always)]
pub(super) fn others<V: Vector>(triads: [V; 3], line: usize) -> V {
    triads[(line + 1) % 3] | triads[(line + 2) % 3]
}
