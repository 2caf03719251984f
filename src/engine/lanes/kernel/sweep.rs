//! One sweep: singles and locked candidates for each digit in turn, in every lane at once.
//!
//! For one digit, the nine triads of a band or a stack form a 3 x 3 matrix of boxes by lines, in
//! which the digit's places must make a permutation. A digit's turn applies that rule to the bands,
//! to the stacks, and to the bands again. Each step sees what the last found, which saves sweeps.

use std::sync::atomic::{Ordering, compiler_fence};

use super::boxes::{Square, cell_at, others, three, union};
use super::count::AtLeast;
use super::{Kernel, Vector};

/// What a sweep found of the digits, as sets of lanes.
pub(super) struct Digits<V> {
    /// Every digit has a permutation in every band, and so a place in every box.
    pub live: V,
    /// The last step of some digit struck a triad, and the next sweep must apply that to the stacks.
    pub narrowed: V,
}

impl<V: Vector> Kernel<V> {
    /// A digit that takes a cell strikes it from the digits after it. The next sweep runs the other
    /// way, so the digit takes it again before the rest have their turn.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> Digits<V> {
        let mut found = Digits { live: V::all(), narrowed: V::none() };
        self.backwards = !self.backwards;
        for step in 0..9 {
            let digit = if self.backwards { 8 - step } else { step };
            for band in 0..3 {
                self.begin_band(digit, band);
            }
            for stack in 0..3 {
                self.stacks[stack] = on_a_permutation(self.stacks[stack]);
            }
            for band in 0..3 {
                self.end_band(digit, band, &mut found);
            }
        }
        found
    }

    /// Finds a band's triads across, and the triads down that still have a place in them.
    #[inline(always)]
    fn begin_band(&mut self, digit: usize, band: usize) {
        let across = on_a_permutation(three!(|stack| self.apply_singles(digit, band, stack)));
        self.bands[band] = across;
        forget_loads();
        let places = &self.options[digit];
        three!(|stack, j| {
            let down = union(three!(|i| places[cell_at(band, stack, i, j)] & across[stack][i]));
            self.stacks[stack][band][j] = down - self.stacks[stack][band][j];
        });
    }

    /// Strikes from a box the cells that other digits took, and returns its triads across.
    ///
    /// A settled cell, or naked single, rules out the other triads of its box. Those that it rules
    /// out going down are left in `stacks`.
    #[inline(always)]
    fn apply_singles(&mut self, digit: usize, band: usize, stack: usize) -> [V; 3] {
        let [mut across, mut singles_across, mut singles_down] = [[V::none(); 3]; 3];
        for i in 0..3 {
            for j in 0..3 {
                let cell = cell_at(band, stack, i, j);
                let place = self.options[digit][cell] & self.free[cell];
                let single = place & self.settled[cell];
                self.options[digit][cell] = place;
                across[i] = across[i] | place;
                singles_across[i] = singles_across[i] | single;
                singles_down[j] = singles_down[j] | single;
            }
        }
        self.stacks[stack][band] = three!(|j| others(singles_down, j));
        three!(|i| across[i] - others(singles_across, i))
    }

    /// Finds the triads across that still have a place in those down, and narrows the band to both.
    #[inline(always)]
    fn end_band(&mut self, digit: usize, band: usize, found: &mut Digits<V>) {
        let places = &self.options[digit];
        let across = three!(|stack, i| {
            let down = self.stacks[stack][band];
            union(three!(|j| places[cell_at(band, stack, i, j)] & down[j]))
                & self.bands[band][stack][i]
        });
        let kept = on_a_permutation(across);
        let struck = three!(|stack| union(three!(|i| across[stack][i] - kept[stack][i])));
        found.live = found.live & union(kept[0]);
        found.narrowed = found.narrowed | union(struck);
        forget_loads();
        three!(|stack| self.narrow_box(digit, band, stack, kept[stack]));
    }

    /// Keeps the places where two triads cross. If only two are left, the digit takes their cell as
    /// a hidden single. Those of lines need no rule, since they leave their box one triad.
    #[inline(always)]
    fn narrow_box(&mut self, digit: usize, band: usize, stack: usize, across: [V; 3]) {
        let down = self.stacks[stack][band];
        let several = AtLeast::of_three(across).twice | AtLeast::of_three(down).twice;
        for i in 0..3 {
            for j in 0..3 {
                let cell = cell_at(band, stack, i, j);
                let place = self.options[digit][cell] & across[i] & down[j];
                self.options[digit][cell] = place;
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
