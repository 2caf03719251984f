//! The choice of a cell to branch on, in every lane at once.

use super::count::Number;
use super::sweep::{cell_at, cells_of};
use super::{Planes, Vector};

impl<V: Vector> Planes<V> {
    #[inline(always)]
    pub(super) fn choose_branches(&mut self) {
        let mut across = [[[Number::<V, 2>::zero(); 3]; 3]; 3];
        let mut down = across;
        for band in 0..3 {
            for stack in 0..3 {
                let w = cells_of(&self.open, band, stack);
                for l in 0..3 {
                    across[band][stack][l] = Number::count(w[l][0], w[l][1], w[l][2]);
                    down[band][stack][l] = Number::count(w[0][l], w[1][l], w[2][l]);
                }
            }
        }
        let mut best = Number::<V, 6>::zero();
        let mut record = [V::none(); 81];
        for band in 0..3 {
            for stack in 0..3 {
                let own = across[band][stack];
                let in_box: Number<V, 4> = own[0].plus::<2, 3>(own[1]).plus(own[2]);
                let mut columns = [Number::<V, 3>::zero(); 3];
                for j in 0..3 {
                    columns[j] =
                        down[(band + 1) % 3][stack][j].plus(down[(band + 2) % 3][stack][j]);
                }
                for i in 0..3 {
                    let row: Number<V, 3> =
                        across[band][(stack + 1) % 3][i].plus(across[band][(stack + 2) % 3][i]);
                    let row: Number<V, 4> = row.plus(in_box);
                    for j in 0..3 {
                        let cell = cell_at(band, stack, i, j);
                        let mut score: Number<V, 6> = row.plus(columns[j]);
                        let (mut once, mut twice, mut thrice) = (V::none(), V::none(), V::none());
                        for d in 0..9 {
                            let x = self.options[d][cell];
                            thrice = thrice | (twice & x);
                            (once, twice) = (once | x, twice | (once & x));
                        }
                        score.0[5] = twice - thrice;
                        record[(band * 3 + stack) * 9 + i * 3 + j] = best.raise_to(score, twice);
                    }
                }
            }
        }
        let (mut seen, mut branch) = (V::none(), [V::none(); 8]);
        for k in (0..81).rev() {
            let chosen = record[k] - seen;
            seen = seen | chosen;
            let cell = cell_at(k / 27, k / 9 % 3, k / 3 % 3, k % 3);
            for bit in 0..7 {
                if cell >> bit & 1 == 1 {
                    branch[bit] = branch[bit] | chosen;
                }
            }
        }
        self.branch = branch;
    }
}
