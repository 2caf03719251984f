//! The choice of a cell to branch on, in every lane at once.
//!
//! The best cell has two candidates, or failing that three. Among those it has the most open
//! peers, since either guess then tells the most. The first in row-major order wins a tie.

use super::boxes::{Square, cell_at, cells_of};
use super::count::Number;
use super::{Planes, Vector};

/// Five bits of open peers, then "two candidates", then "two or three".
type Score<V> = Number<V, 7>;

impl<V: Vector> Planes<V> {
    /// Fills `branch`, and returns the number of open cells.
    #[inline(always)]
    pub(super) fn choose_branches(&mut self) -> Number<V, 7> {
        let open_cells = self.mark_leaders();
        // The last cell to take the lead has kept it. This also leaves `taken` empty again.
        let (mut rows, mut columns, mut found) = ([V::none(); 9], [V::none(); 9], V::none());
        for row in (0..9).rev() {
            let found_below = found;
            for column in (0..9).rev() {
                let leader = std::mem::replace(&mut self.taken[row * 9 + column], V::none());
                columns[column] = columns[column] | (leader - found);
                found = found | leader;
            }
            rows[row] = found - found_below;
        }
        self.branch = [Number::position(columns).0, Number::position(rows).0];
        open_cells
    }

    /// Marks in `taken` each open cell that outscores all those before it. Counts the open cells.
    #[inline(always)]
    fn mark_leaders(&mut self) -> Number<V, 7> {
        let (mut best, mut open_cells) = (Score::zero(), Number::zero());
        for band in 0..3 {
            let (mut across, mut in_box) = ([[Number::zero(); 3]; 3], [Number::zero(); 3]);
            let mut in_other_bands = [[Number::zero(); 3]; 3];
            for stack in 0..3 {
                across[stack] = count_across(cells_of(&self.open, band, stack));
                in_box[stack] = total(across[stack]);
                open_cells = open_cells.plus(in_box[stack]);
                let [above, below] = [(band + 2) % 3, (band + 1) % 3];
                let above = count_down(cells_of(&self.open, above, stack));
                let below = count_down(cells_of(&self.open, below, stack));
                for j in 0..3 {
                    in_other_bands[stack][j] = above[j].plus::<2, 3>(below[j]);
                }
            }
            for i in 0..3 {
                for stack in 0..3 {
                    let (left, right) = (across[(stack + 2) % 3][i], across[(stack + 1) % 3][i]);
                    let in_band: Number<V, 4> = left.plus::<2, 3>(right).plus(in_box[stack]);
                    for j in 0..3 {
                        let cell = cell_at(band, stack, i, j);
                        let mut score: Score<V> = in_band.plus(in_other_bands[stack][j]);
                        let Number([odd, two, four, _]) = total(count_across(self.digits(cell)));
                        (score.0[5], score.0[6]) = (two - four - odd, two - four);
                        self.taken[cell] = best.raise_to(score, self.open[cell]);
                    }
                }
            }
        }
        open_cells
    }
}

#[inline(always)]
fn count_across<V: Vector>([a, b, c]: Square<V>) -> [Number<V, 2>; 3] {
    [Number::count(a), Number::count(b), Number::count(c)]
}

#[inline(always)]
fn count_down<V: Vector>([a, b, c]: Square<V>) -> [Number<V, 2>; 3] {
    count_across([[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]])
}

#[inline(always)]
fn total<V: Vector>([a, b, c]: [Number<V, 2>; 3]) -> Number<V, 4> {
    a.plus::<2, 3>(b).plus(c)
}
