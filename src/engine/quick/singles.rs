//! Naked and hidden singles, and no other rule.

use super::candidates::{ALL_DIGITS, Candidates, along_band, along_stack, over_box};
use super::sweep::with_hidden_single;
use crate::engine::boxes::{Square, three, union};
use crate::engine::vector::stage;
use crate::engine::words::Words;
use crate::grid::Puzzle;

/// Writes a 9x9 puzzle after all its singles, and returns whether they lead to no contradiction.
pub(in crate::engine) fn place_singles<V: Words>(puzzle: Puzzle<'_>, cells: &mut [u8; 81]) -> bool {
    stage!({
        let mut candidates = Candidates::<V>::of(puzzle);
        candidates.place_singles();
        *cells = candidates.digits();
        !candidates.contradictions().any()
    })
}

impl<V: Words> Candidates<V> {
    /// No step undoes a contradiction, so none need be looked for until the end.
    #[inline(always)]
    fn place_singles(&mut self) {
        let mut singles = self.singles();
        loop {
            let placed = Houses::once(singles);
            let cells = three!(|i, j| (self.0[i][j] - placed.in_any(i, j)) | singles[i][j]);
            let several = Houses::twice(cells);
            self.0 = three!(|i, j| with_hidden_single(cells[i][j], several.in_all(i, j)));
            singles = self.singles();
            if !(over_box!(singles, V::bitor) ^ placed.boxes).any() {
                return;
            }
        }
    }

    /// The boxes with a cell that is empty, that shares its digit with a peer, that is the only
    /// place for two digits, or that is in a house with no place for some digit.
    #[inline(always)]
    fn contradictions(&self) -> V {
        let (once, twice, singles) = (Houses::once(self.0), Houses::twice(self.0), self.singles());
        let faults = three!(|i, j| {
            let cell = self.0[i][j];
            cell.is_zero()
                | singles[i][j] & twice.in_any(i, j)
                | (cell - twice.in_all(i, j)).without_lowest()
                | (V::each(ALL_DIGITS) - once.in_all(i, j))
        });
        over_box!(faults, V::bitor)
    }
}

/// A set of digits for each box, and for each row and column that crosses it.
struct Houses<V> {
    rows: [V; 3],
    columns: [V; 3],
    boxes: V,
}

impl<V: Words> Houses<V> {
    /// The digits that each house has in some cell.
    #[inline(always)]
    fn once(cells: Square<V>) -> Self {
        let across = three!(|i| union(cells[i]));
        Houses {
            rows: three!(|i| union(along_band(across[i]))),
            columns: three!(|j| union(along_stack(union(three!(|i| cells[i][j]))))),
            boxes: union(across),
        }
    }

    /// The digits that each house has in two cells or more.
    #[inline(always)]
    fn twice(cells: Square<V>) -> Self {
        let columns = three!(|j, i| cells[i][j]);
        let across = three!(|i| union(cells[i]));
        let down = three!(|j| union(columns[j]));
        Houses {
            rows: three!(|i| {
                V::majority(along_band(across[i])) | union(along_band(V::majority(cells[i])))
            }),
            columns: three!(|j| {
                V::majority(along_stack(down[j])) | union(along_stack(V::majority(columns[j])))
            }),
            boxes: V::majority(across) | V::majority(down),
        }
    }

    #[inline(always)]
    fn in_any(&self, i: usize, j: usize) -> V {
        self.boxes | self.rows[i] | self.columns[j]
    }

    #[inline(always)]
    fn in_all(&self, i: usize, j: usize) -> V {
        self.boxes & self.rows[i] & self.columns[j]
    }
}
