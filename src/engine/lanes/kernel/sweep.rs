//! One sweep: singles and locked candidates for each digit in turn, in every lane at once.
//!
//! For one digit, the nine triads of a band or a stack form a 3 x 3 matrix of boxes by lines, in
//! which the digit's places must make a permutation. A digit's turn applies that rule to the bands,
//! to the stacks, and to the bands again. Each step sees what the last found, which saves sweeps.

use std::sync::atomic::{Ordering, compiler_fence};

use super::{Kernel, Vector};
use crate::engine::boxes::{Square, cell_at, others, three, union};

/// What a sweep found of the digits, as sets of lanes.
pub(super) struct Digits<V> {
    /// Every digit has a permutation in every band, and so a place in every box.
    pub live: V,
    /// The last step of some digit struck a triad, and the next sweep must apply that to the stacks.
    pub narrowed: V,
}

/// One digit's view of one band. Cells are numbered as in the first band.
struct Band<'a, V> {
    places: &'a mut [V; 27],
    free: &'a mut [V; 27],
    settled: &'a [V; 27],
    /// The triads across, by stack and row.
    across: &'a mut Square<V>,
    /// The triads down, by stack and column.
    down: &'a mut Square<V>,
}

impl<V: Vector> Kernel<V> {
    /// A digit that takes a cell strikes it from the digits after it. The next sweep runs the other
    /// way, so the digit takes it again before the rest have their turn.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> Digits<V> {
        let (mut live, mut narrowed) = (V::all(), V::none());
        self.backwards = !self.backwards;
        for step in 0..9 {
            let digit = if self.backwards { 8 - step } else { step };
            for band in 0..3 {
                self.band(digit, band).begin();
            }
            for stack in 0..3 {
                let kept = on_a_permutation(three!(|band| self.stacks[band][stack]));
                three!(|band| self.stacks[band][stack] = kept[band]);
            }
            for band in 0..3 {
                let found = self.band(digit, band).end();
                (live, narrowed) = (live & found.live, narrowed | found.narrowed);
            }
        }
        Digits { live, narrowed }
    }

    #[inline(always)]
    fn band(&mut self, digit: usize, band: usize) -> Band<'_, V> {
        Band {
            places: V::in_register(&mut self.options[digit].as_chunks_mut().0[band]),
            free: V::in_register(&mut self.free.as_chunks_mut().0[band]),
            settled: V::in_register(&mut self.settled.as_chunks_mut().0[band]),
            across: V::in_register(&mut self.bands[band]),
            down: V::in_register(&mut self.stacks[band]),
        }
    }
}

impl<V: Vector> Band<'_, V> {
    /// Finds the triads across, and the triads down that still have a place in them.
    #[inline(always)]
    fn begin(mut self) {
        let across = on_a_permutation(three!(|stack| self.apply_singles(stack)));
        *self.across = across;
        forget_loads();
        three!(|stack, j| {
            let down = union(three!(|i| self.places[cell_at(0, stack, i, j)] & across[stack][i]));
            self.down[stack][j] = down - self.down[stack][j];
        });
    }

    /// Strikes from a box the cells that other digits took, and returns its triads across.
    ///
    /// A settled cell, or naked single, rules out the other triads of its box. Those that it rules
    /// out going down are left in `down`.
    #[inline(always)]
    fn apply_singles(&mut self, stack: usize) -> [V; 3] {
        let [mut across, mut singles_across, mut singles_down] = [[V::none(); 3]; 3];
        for i in 0..3 {
            for j in 0..3 {
                let cell = cell_at(0, stack, i, j);
                let place = self.places[cell] & self.free[cell];
                let single = place & self.settled[cell];
                self.places[cell] = place;
                across[i] = across[i] | place;
                singles_across[i] = singles_across[i] | single;
                singles_down[j] = singles_down[j] | single;
            }
        }
        self.down[stack] = three!(|j| others(singles_down, j));
        three!(|i| across[i] - others(singles_across, i))
    }

    /// Finds the triads across that still have a place in those down, and narrows the band to both.
    #[inline(always)]
    fn end(mut self) -> Digits<V> {
        let across = three!(|stack, i| {
            union(three!(|j| self.places[cell_at(0, stack, i, j)] & self.down[stack][j]))
                & self.across[stack][i]
        });
        let kept = on_a_permutation(across);
        let struck = three!(|stack| union(three!(|i| across[stack][i] - kept[stack][i])));
        let found = Digits { live: union(kept[0]), narrowed: union(struck) };
        forget_loads();
        three!(|stack| self.narrow_box(stack, kept[stack]));
        found
    }

    /// Keeps the places where two triads cross. If only two are left, the digit takes their cell as
    /// a hidden single. Those of lines need no rule, since they leave their box one triad.
    #[inline(always)]
    fn narrow_box(&mut self, stack: usize, across: [V; 3]) {
        let down = self.down[stack];
        let several = V::majority(across) | V::majority(down);
        for i in 0..3 {
            for j in 0..3 {
                let cell = cell_at(0, stack, i, j);
                let place = self.places[cell] & across[i] & down[j];
                self.places[cell] = place;
                self.free[cell] = self.free[cell] - (place - several);
            }
        }
    }
}

/// Keeps the entries that lie on a full diagonal. The six diagonals are the six permutations.
#[inline(always)]
fn on_a_permutation<V: Vector>(t: Square<V>) -> Square<V> {
    let falling = three!(|k| t[0][k] & t[1][(k + 1) % 3] & t[2][(k + 2) % 3]);
    let rising = three!(|k| t[0][k] & t[1][(k + 2) % 3] & t[2][(k + 1) % 3]);
    three!(|i, j| falling[(j + 3 - i) % 3] | rising[(j + i) % 3])
}

/// Makes the compiler load a band's 27 planes again. Otherwise it keeps them in registers, runs
/// out, and spills.
#[inline(always)]
fn forget_loads() {
    compiler_fence(Ordering::SeqCst);
}
