//! The candidates of one puzzle, in nine vectors. The [module above](super) has the diagram.

use crate::engine::boxes::{Square, cell_at, three};
use crate::engine::digit_bytes::{allows_nine, low_candidates, solved_digits};
use crate::engine::words::Words;
use crate::grid::Puzzle;

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// The vector in row `i` and column `j` holds that cell of every box.
#[derive(Clone, Copy)]
pub(super) struct Candidates<V>(pub Square<V>);

impl<V: Words> Candidates<V> {
    /// What the givens and the pencil marks of a 9x9 puzzle allow, each cell by itself.
    #[inline(always)]
    pub fn of(puzzle: Puzzle<'_>) -> Self {
        let givens: &[u8; 81] = puzzle.givens.as_array().expect("the puzzle is 9x9");
        let mut cells = three!(|i| {
            let (early, late) = (rows::<V>(givens, i, 0), rows::<V>(givens, i, 1));
            let givens = [early.thirds::<0>(), late.thirds::<0>(), late.thirds::<1>()];
            three!(|j| {
                let nine = allows_nine(givens[j]).shift_up::<8>() & V::each(0x100);
                low_candidates(givens[j]) & V::each(0xff) | nine
            })
        });
        if let Some(marks) = puzzle.marks {
            let marks: &[u32; 81] = marks.as_array().expect("the puzzle is 9x9");
            three!(|i, j| {
                let mut words = [ALL_DIGITS; 16];
                three!(|band, stack| {
                    words[4 * band + stack] = marks[cell_at(band, stack, i, j)] as u16;
                });
                cells[i][j] = cells[i][j] & V::from_words(words);
            });
        }
        Candidates(cells)
    }

    /// The candidates of the cells that have just one.
    #[inline(always)]
    pub fn singles(&self) -> Square<V> {
        three!(|i, j| self.0[i][j] & self.0[i][j].without_lowest().is_zero())
    }

    /// The digit of each cell that has one candidate, and 0 for the others.
    #[inline(always)]
    pub fn digits(&self) -> [u8; 81] {
        let mut digits = [0; 81];
        three!(|i| {
            let [a, b, c] = three!(|j| {
                let cell = self.0[i][j];
                solved_digits(cell) & cell.without_lowest().is_zero() & V::each(0xff)
            });
            let (pairs, thirds) = ((a | b.shift_up::<8>()).words(), c.words());
            three!(|band, stack| {
                let (triad, word) = (cell_at(band, stack, i, 0), 4 * band + stack);
                digits[triad..][..2].copy_from_slice(&pairs[word].to_le_bytes());
                digits[triad + 2] = thirds[word] as u8;
            });
        });
        digits
    }
}

/// Eight cells of row `i` of each band, from column `first` on.
#[inline(always)]
fn rows<V: Words>(cells: &[u8; 81], i: usize, first: usize) -> V {
    let eight = |band| cells[cell_at(band, 0, i, first)..].as_chunks().0[0];
    let [a, b, c] = three!(|band| u64::from_ne_bytes(eight(band)));
    bytemuck::cast([a, b, c, 0])
}

/// All ones in the words that stand for boxes.
#[inline(always)]
pub(super) fn boxes<V: Words>() -> V {
    V::from_words([!0, !0, !0, 0, !0, !0, !0, 0, !0, !0, !0, 0, 0, 0, 0, 0])
}

/// A box's word, and those of the next two boxes in its band.
#[inline(always)]
pub(super) fn along_band<V: Words>(boxes: V) -> [V; 3] {
    [boxes, boxes.rotate_left::<1>(), boxes.rotate_left::<2>()]
}

/// A box's word, and those of the next two boxes in its stack.
#[inline(always)]
pub(super) fn along_stack<V: Words>(boxes: V) -> [V; 3] {
    [boxes, boxes.rotate_up::<1>(), boxes.rotate_up::<2>()]
}

/// Combines the nine cells of each box. A closure would be compiled without the instruction set.
macro_rules! over_box {
    ($cells:expr, $combine:path) => {{
        let cells = $cells;
        let rows = three!(|i| $combine($combine(cells[i][0], cells[i][1]), cells[i][2]));
        $combine($combine(rows[0], rows[1]), rows[2])
    }};
}
pub(super) use over_box;
