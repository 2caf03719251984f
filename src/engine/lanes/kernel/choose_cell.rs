//! The best cell to branch on in each box, in every lane at once.
//!
//! A cell with two candidates beats any other. Then more open peers win, since either side of the
//! guess strikes more. To save work, the row is chosen first and then a cell of that row.

use super::number::{Best, Number};
use super::state::OpenCells;
use super::{Kernel, Vector};
use crate::engine::boxes::{Square, cell_at, three, union};

/// A cell scores 1 for each open cell among itself and its peers, and this for two candidates.
pub(super) const TWO_CANDIDATES: usize = 32;

impl<V: Vector> Kernel<V> {
    /// Fills in `open`, and returns each box's total.
    #[inline(always)]
    pub(super) fn count_open_cells(&mut self) -> Square<Number<V, 4>> {
        for band in 0..3 {
            for stack in 0..3 {
                let open = three!(|i, j| !self.settled[cell_at(band, stack, i, j)]);
                let across = three!(|i| Number::count(open[i]));
                let down = three!(|j| Number::count(three!(|i| open[i][j])));
                self.open[band][stack] = OpenCells { across, down, total: Number::total(across) };
            }
        }
        three!(|band, stack| self.open[band][stack].total)
    }

    /// Marks the cells that have two candidates, in `free`, which no sweep needs until the next round.
    #[inline(always)]
    pub(super) fn find_pairs(&mut self) {
        for cell in 0..81 {
            let candidates = self.candidates(cell);
            let counts = three!(|i| Number::count(candidates[i]));
            // The number of candidates is `odd + 2 * (carry + two) + 4 * four`.
            let Number([odd, carry]) = Number::count(three!(|i| counts[i].0[0]));
            let Number([two, four]) = Number::count(three!(|i| counts[i].0[1]));
            self.free[cell] = (two ^ carry) - (four | odd);
        }
    }

    /// The label has two bits for the cell's column in the box, and two for its row. A box with no
    /// open cell scores 0.
    #[inline(always)]
    pub(super) fn choose_cell(&self, band: usize, stack: usize) -> Best<V, 6, 4> {
        let cell = |i, j| cell_at(band, stack, i, j);
        let has_pair = union(three!(|i| union(three!(|j| self.free[cell(i, j)]))));

        let beside = |step: usize, i: usize| self.open[band][(stack + step) % 3].across[i];
        let mut row = Best::<V, 3, 5>::new();
        three!(|i| {
            let competing =
                three!(|j| self.free[cell(i, j)] | (!has_pair - self.settled[cell(i, j)]));
            let label = Number(competing).then(Number::<V, 2>::of(i));
            row.offer(union(competing), beside(1, i).plus(beside(2, i)), label);
        });
        let (Number(competing), its_row) = row.label.split::<3, 2>();

        let beyond = |step: usize, j: usize| self.open[(band + step) % 3][stack].down[j];
        let mut column = Best::<V, 3, 2>::new();
        three!(|j| column.offer(competing[j], beyond(1, j).plus(beyond(2, j)), Number::of(j)));

        let peers: Number<V, 5> =
            row.score.plus::<3, 4>(column.score).plus(self.open[band][stack].total);
        Best { score: peers.then(Number([has_pair])), label: column.label.then(its_row) }
    }
}
