//! Singles and locked candidates, for every digit and every box at once.
//!
//! The rules are those of the lanes' sweep, which docs/lanes.md explains.

use super::candidates::{ALL_DIGITS, Candidates, along_band, along_stack, boxes, over_box};
use crate::engine::boxes::{Square, three, union};
use crate::engine::words::Words;

/// Where the rules leave a node.
pub(super) enum Propagated {
    Dead,
    Solved,
    Stuck,
}

impl<V: Words> Candidates<V> {
    /// Sweeps until a sweep settles no cell.
    #[inline(always)]
    pub fn propagate(&mut self) -> Propagated {
        let mut singles = self.singles();
        let mut placed = over_box!(singles, V::bitor);
        loop {
            self.0 = three!(|i, j| (self.0[i][j] - placed) | singles[i][j]);
            if self.sweep().any() {
                return Propagated::Dead;
            }
            let before = placed;
            singles = self.singles();
            placed = over_box!(singles, V::bitor);
            if !(placed ^ before).any() {
                break;
            }
        }
        // With nine different singles in each box, the last sweep found a permutation for each
        // digit in each band and stack. That is the definition of a solution.
        if !((V::each(ALL_DIGITS) - placed) & boxes()).any() {
            return Propagated::Solved;
        }
        // A sweep does not notice a digit that is placed twice in a box. A sum does.
        let has_repeat = (placed ^ over_box!(singles, V::plus)).any();
        if has_repeat { Propagated::Dead } else { Propagated::Stuck }
    }

    /// Returns the boxes that have an empty cell, or no place for some digit.
    #[inline(always)]
    fn sweep(&mut self) -> V {
        let cells = self.0;
        let across = on_a_permutation(three!(|i| along_band(union(cells[i]))));
        let cells = three!(|i, j| cells[i][j] & across[i]);
        let down = on_a_permutation(three!(|j| along_stack(union(three!(|i| cells[i][j])))));
        let cells = three!(|i, j| cells[i][j] & down[j]);
        let across = on_a_permutation(three!(|i| along_band(union(cells[i]))));

        let several = V::majority(across) | V::majority(down);
        self.0 = three!(|i, j| with_hidden_single(cells[i][j] & across[i], several));
        over_box!(self.0, V::min).is_zero() | (V::each(ALL_DIGITS) - union(across))
    }
}

/// Narrows each cell to its candidates that are not among `several`, if it has any.
#[inline(always)]
pub(super) fn with_hidden_single<V: Words>(cell: V, several: V) -> V {
    let hidden = cell - several;
    hidden | (cell & hidden.is_zero())
}

/// Keeps those of a box's three triads that the other two boxes can complete to a permutation.
/// Each triad comes with the two that are in line with it.
#[inline(always)]
fn on_a_permutation<V: Words>(lines: Square<V>) -> [V; 3] {
    three!(|line| {
        let (a, b) = (lines[(line + 1) % 3], lines[(line + 2) % 3]);
        lines[line][0] & (a[1] & b[2] | a[2] & b[1])
    })
}
