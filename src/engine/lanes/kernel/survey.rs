//! Between sweeps: what each cell has left, in every lane at once.

use super::boxes::{Square, three};
use super::count::AtLeast;
use super::{Kernel, Vector};

/// What a survey found of the cells, as sets of lanes.
pub(super) struct Cells<V> {
    /// No cell is empty.
    pub live: V,
    /// Some cell has several candidates.
    pub unfinished: V,
    /// Some cell was open at the last survey, and is settled now.
    pub newly_settled: V,
}

impl<V: Vector> Kernel<V> {
    /// Finds the settled cells, and frees every cell for the next sweep.
    #[inline(always)]
    pub(super) fn survey(&mut self) -> Cells<V> {
        let mut found = Cells { live: V::all(), unfinished: V::none(), newly_settled: V::none() };
        for cell in 0..81 {
            let AtLeast { once, twice } = AtLeast::of_nine(self.candidates(cell));
            // A cell that was taken is settled, though other digits linger until the next sweep.
            let settled = V::all() - (twice & std::mem::replace(&mut self.free[cell], V::all()));
            found.live = found.live & once;
            found.unfinished = found.unfinished | twice;
            found.newly_settled = found.newly_settled | (settled - self.settled[cell]);
            self.settled[cell] = settled;
        }
        found
    }

    /// A cell's nine options.
    #[inline(always)]
    pub(super) fn candidates(&self, cell: usize) -> Square<V> {
        three!(|i, j| self.options[3 * i + j][cell])
    }
}
