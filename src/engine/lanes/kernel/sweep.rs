//! Propagation: singles and locked candidates, in every lane at once.
//!
//! For one digit, the nine triads of a band or a stack form a 3 x 3 matrix of boxes by lines, in
//! which the digit's places must make a permutation.

use super::boxes::{Square, cell_at, cells_of, others, triads, without};
use super::count::Census;
use super::{Planes, SWEEPS, Vector};

/// Sets of lanes, after propagation.
pub(super) struct Progress<V> {
    /// Every item can still be covered: no cell is empty, and no house lacks a digit.
    pub live: V,
    /// Some cell is open. A live lane that is not unfinished holds a solution.
    pub unfinished: V,
    /// The last sweep settled a cell.
    pub moving: V,
}

impl<V: Vector> Planes<V> {
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Progress<V> {
        // A digit that takes a cell strikes it from the digits after it in the sweep. The next
        // sweep runs the other way, so the digit takes it again before the rest have their turn.
        for sweep in 0..SWEEPS {
            self.find_open_cells();
            for step in 0..9 {
                sweep_digit(self, if sweep % 2 == 0 { step } else { 8 - step });
            }
        }
        let progress = self.settle_cells();
        Progress { live: progress.live & self.houses_covered(), ..progress }
    }

    /// A cell's nine options.
    #[inline(always)]
    pub(super) fn digits(&self, cell: usize) -> Square<V> {
        let mut digits = [[V::none(); 3]; 3];
        for digit in 0..9 {
            digits[digit / 3][digit % 3] = self.options[digit][cell];
        }
        digits
    }

    /// Starts a sweep. A cell that was taken counts as settled, though other digits may linger.
    #[inline(always)]
    fn find_open_cells(&mut self) {
        for cell in 0..81 {
            self.open[cell] = Census::of_nine(self.digits(cell)).twice - self.taken[cell];
            self.taken[cell] = V::none();
        }
    }

    /// Ends the last sweep: a taken cell keeps only the last digit of the sweep that still has it.
    #[inline(always)]
    fn settle_cells(&mut self) -> Progress<V> {
        let mut progress = Progress { live: V::all(), unfinished: V::none(), moving: V::none() };
        for cell in 0..81 {
            let taken = std::mem::replace(&mut self.taken[cell], V::none());
            let (mut once, mut twice) = (V::none(), V::none());
            for step in 0..9 {
                let digit = if SWEEPS.is_multiple_of(2) { step } else { 8 - step };
                let option = &mut self.options[digit][cell];
                let again = once & *option;
                (once, twice) = (once | *option, twice | again);
                *option = *option - (again & taken);
            }
            let open = twice - taken;
            progress.live = progress.live & once;
            progress.unfinished = progress.unfinished | open;
            progress.moving = progress.moving | (self.open[cell] - open);
            self.open[cell] = open;
        }
        progress
    }

    /// The lanes in which every digit has a place in every row, column and box.
    #[inline(always)]
    fn houses_covered(&self) -> V {
        let mut covered = V::all();
        for places in &self.options {
            let mut columns = [[V::none(); 3]; 3];
            for band in 0..3 {
                let mut rows = [V::none(); 3];
                for stack in 0..3 {
                    let (across, down) = triads(cells_of(places, band, stack));
                    covered = covered & (across[0] | across[1] | across[2]);
                    for line in 0..3 {
                        rows[line] = rows[line] | across[line];
                        columns[stack][line] = columns[stack][line] | down[line];
                    }
                }
                covered = covered & rows[0] & rows[1] & rows[2];
            }
            for &column in columns.as_flattened() {
                covered = covered & column;
            }
        }
        covered
    }
}

/// Narrows one digit's places, and adds the cells that it must fill to `taken`.
#[inline(always)]
fn sweep_digit<V: Vector>(planes: &mut Planes<V>, digit: usize) {
    let Planes { options, open, taken, bands, stacks, .. } = planes;
    let places = &mut options[digit];
    // Naked singles: a settled cell empties the other triads of its box.
    for band in 0..3 {
        for stack in 0..3 {
            let cells = without(cells_of(places, band, stack), cells_of(taken, band, stack));
            let (across, down) = triads(cells);
            let (fixed_across, fixed_down) = triads(without(cells, cells_of(open, band, stack)));
            for line in 0..3 {
                bands[band][stack][line] = across[line] - others(fixed_across, line);
                stacks[stack][band][line] = down[line] - others(fixed_down, line);
            }
        }
    }
    // Pointing and claiming.
    for i in 0..3 {
        (bands[i], stacks[i]) = (on_a_permutation(bands[i]), on_a_permutation(stacks[i]));
    }
    // Hidden singles in boxes. Those in lines follow, since they leave their box one triad.
    for band in 0..3 {
        for stack in 0..3 {
            let mut cells = without(cells_of(places, band, stack), cells_of(taken, band, stack));
            for i in 0..3 {
                for j in 0..3 {
                    cells[i][j] = cells[i][j] & bands[band][stack][i] & stacks[stack][band][j];
                }
            }
            let several = Census::of_nine(cells).twice;
            for i in 0..3 {
                for j in 0..3 {
                    let cell = cell_at(band, stack, i, j);
                    places[cell] = cells[i][j];
                    taken[cell] = taken[cell] | (cells[i][j] - several);
                }
            }
        }
    }
}

/// Keeps the entries whose 2 x 2 minor has a full diagonal.
#[inline(always)]
fn on_a_permutation<V: Vector>(t: Square<V>) -> Square<V> {
    let mut kept = t;
    for i in 0..3 {
        for j in 0..3 {
            let (a, b, p, q) = ((i + 1) % 3, (i + 2) % 3, (j + 1) % 3, (j + 2) % 3);
            kept[i][j] = t[i][j] & ((t[a][p] & t[b][q]) | (t[a][q] & t[b][p]));
        }
    }
    kept
}
