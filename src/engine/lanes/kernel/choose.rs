//! The choice of a cell to branch on, in every lane at once.
//!
//! The best cell has two candidates, or failing that three. Among those it has the most open
//! peers, since either guess then tells the most. A tie goes to a cell whose box has fewer than six
//! open cells, so that its peers are further afield, and then to the first in row-major order.

use super::boxes::{Square, cell_at, three};
use super::count::Number;
use super::{Kernel, Node, Vector};

impl<V: Vector> Kernel<V> {
    /// Names the cell in the planes of each node's branch byte, and counts the open cells.
    #[inline(always)]
    pub(super) fn choose_branches(&mut self) -> Number<V, 7> {
        let open_cells = self.mark_leaders();
        // The last cell to take the lead has kept it. This also frees every cell again.
        let (mut rows, mut columns, mut found) = ([V::none(); 9], [V::none(); 9], V::none());
        for row in (0..9).rev() {
            let found_below = found;
            for column in (0..9).rev() {
                let leader = std::mem::replace(&mut self.free[row * 9 + column], V::all());
                columns[column] = columns[column] | (leader - found);
                found = found | leader;
            }
            rows[row] = found - found_below;
        }
        let (row, column) = (Number::position(rows), Number::position(columns));
        let cell: Number<V, 8> = row.times_eight().plus(row.plus::<4, 5>(column));
        for bit in 0..8 {
            self.options[bit][Node::BRANCH] = cell.0[bit];
        }
        open_cells
    }

    /// Marks in `free` each open cell that outscores all those before it. Counts the open cells.
    #[inline(always)]
    fn mark_leaders(&mut self) -> Number<V, 7> {
        let (mut best, mut open_cells) = (Number::zero(), Number::zero());
        for band in 0..3 {
            let (mut across, mut in_box) = ([[Number::zero(); 3]; 3], [Number::zero(); 3]);
            let mut in_other_bands = [[Number::zero(); 3]; 3];
            for stack in 0..3 {
                across[stack] = count_across(self.open_cells(band, stack));
                in_box[stack] = total(across[stack]);
                open_cells = open_cells.plus(in_box[stack]);
                let above = count_down(self.open_cells((band + 2) % 3, stack));
                let below = count_down(self.open_cells((band + 1) % 3, stack));
                in_other_bands[stack] = three!(|j| above[j].plus::<2, 3>(below[j]));
            }
            for i in 0..3 {
                for stack in 0..3 {
                    let (left, right) = (across[(stack + 2) % 3][i], across[(stack + 1) % 3][i]);
                    let in_band: Number<V, 4> = left.plus::<2, 3>(right).plus(in_box[stack]);
                    let Number([_, two, four, eight]) = in_box[stack];
                    let below_six = V::all() - (eight | (four & two));
                    for j in 0..3 {
                        let cell = cell_at(band, stack, i, j);
                        let peers = in_band.plus(in_other_bands[stack][j]);
                        let score =
                            score(total(count_across(self.candidates(cell))), peers, below_six);
                        self.free[cell] = best.raise_to(score, V::all() - self.settled[cell]);
                    }
                }
            }
        }
        open_cells
    }

    #[inline(always)]
    fn open_cells(&self, band: usize, stack: usize) -> Square<V> {
        three!(|i, j| V::all() - self.settled[cell_at(band, stack, i, j)])
    }
}

#[inline(always)]
fn score<V: Vector>(candidates: Number<V, 4>, peers: Number<V, 5>, tie_break: V) -> Number<V, 8> {
    let (Number([odd, two, four, _]), Number([a, b, c, d, e])) = (candidates, peers);
    let two_or_three = two - four;
    Number([tie_break, a, b, c, d, e, two_or_three - odd, two_or_three])
}

#[inline(always)]
fn count_across<V: Vector>(cells: Square<V>) -> [Number<V, 2>; 3] {
    three!(|i| Number::count(cells[i]))
}

#[inline(always)]
fn count_down<V: Vector>(cells: Square<V>) -> [Number<V, 2>; 3] {
    three!(|j| Number::count(three!(|i| cells[i][j])))
}

#[inline(always)]
fn total<V: Vector>([a, b, c]: [Number<V, 2>; 3]) -> Number<V, 4> {
    a.plus::<2, 3>(b).plus(c)
}
