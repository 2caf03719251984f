//! Between sweeps: what each cell has left, in every lane at once.

use super::{Kernel, Vector};
use crate::engine::boxes::{Square, three};

/// What a survey found of the cells, as sets of lanes.
pub(super) struct Cells<V> {
    /// No cell is empty.
    pub live: V,
    /// Some cell has several candidates.
    pub unfinished: V,
    /// Some cell was open at the last survey, and is settled now.
    pub newly_settled: V,
}

/// The lanes in which at least one, and at least two, of some planes are set.
struct AtLeast<V> {
    once: V,
    twice: V,
}

impl<V: Vector> AtLeast<V> {
    #[inline(always)]
    fn of_nine([a, b, c]: Square<V>) -> Self {
        let (mut once, mut twice) = (a[0], V::none());
        for [x, y] in [[a[1], a[2]], [b[0], b[1]], [b[2], c[0]], [c[1], c[2]]] {
            twice = twice | V::majority([x, y, once]);
            once = x | y | once;
        }
        AtLeast { once, twice }
    }
}

impl<V: Vector> Kernel<V> {
    /// Finds the settled cells of nodes that have just become planes, and frees every cell.
    #[inline(always)]
    pub(super) fn first_survey(&mut self) {
        for cell in 0..81 {
            self.settled[cell] = !AtLeast::of_nine(self.candidates(cell)).twice;
            self.free[cell] = V::all();
        }
    }

    /// Finds the settled cells, and frees every cell for the next sweep.
    #[inline(always)]
    pub(super) fn survey(&mut self) -> Cells<V> {
        let mut found = Cells { live: V::all(), unfinished: V::none(), newly_settled: V::none() };
        for cell in 0..81 {
            let AtLeast { once, twice } = AtLeast::of_nine(self.candidates(cell));
            // A cell that was taken is settled, though other digits linger until the next sweep.
            let settled = !(twice & std::mem::replace(&mut self.free[cell], V::all()));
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
