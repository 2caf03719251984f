//! The minlex form of a grid up to 6x6.
//!
//! There are at most 720 orders of the columns, so each is tried. Under each, rows are added depth
//! first for as long as they are no greater than those of the best form so far.

use std::array;

use crate::grid::Puzzle;

pub(super) const MAX_SIDE: usize = 6;

/// The digits of a row, or an order of the columns. Places past the grid's side hold 0.
type Row = [u8; MAX_SIDE];

/// Greater than every row of a grid.
const UNKNOWN: Row = [u8::MAX; MAX_SIDE];

pub(super) fn write_minlex(puzzle: Puzzle<'_>, form: &mut [u8]) {
    let (shape, side) = (puzzle.shape, puzzle.shape.side());
    // The lines of a Latin square may come in any order, as if they were all in one band or stack.
    let (height, width) =
        if shape.is_latin() { (side, side) } else { (shape.box_height(), shape.box_width()) };
    let mut search = Search { side, height, rows: Default::default(), best: [UNKNOWN; MAX_SIDE] };
    for &(down, across) in &[(side, 1), (1, side)][..1 + usize::from(shape.is_transposable())] {
        each_order(side, width, &mut Row::default(), 0, &mut |columns| {
            for (row, digits) in search.rows[..side].iter_mut().enumerate() {
                for (digit, &column) in digits[..side].iter_mut().zip(columns) {
                    *digit = puzzle.givens[row * down + usize::from(column) * across];
                }
            }
            search.extend(0, Labels::default());
        });
    }
    for (cells, row) in form.chunks_exact_mut(side).zip(search.best) {
        cells.copy_from_slice(&row[..side]);
    }
}

/// The lines that may follow the set `taken`: the rest of an unfinished group, or else any other.
fn next_lines(side: usize, group: usize, taken: u32) -> impl Iterator<Item = usize> + Clone {
    let is_unfinished = |&first: &usize| {
        let count = (taken >> first & ((1 << group) - 1)).count_ones() as usize;
        (1..group).contains(&count)
    };
    let unfinished = (0..side).step_by(group).find(is_unfinished);
    let lines = unfinished.map_or(0..side, |first| first..first + group);
    lines.filter(move |line| taken >> line & 1 == 0)
}

/// Visits each way to complete an order of lines that keeps every `group` of them together.
fn each_order(
    side: usize,
    group: usize,
    order: &mut Row,
    taken: u32,
    visit: &mut impl FnMut(&Row),
) {
    let place = taken.count_ones() as usize;
    if place == side {
        return visit(order);
    }
    for line in next_lines(side, group, taken) {
        order[place] = line as u8;
        each_order(side, group, order, taken | 1 << line, visit);
    }
}

struct Search {
    side: usize,
    /// The number of rows in a band.
    height: usize,
    /// The grid, with its columns in the order that is being tried.
    rows: [Row; MAX_SIDE],
    best: [Row; MAX_SIDE],
}

impl Search {
    /// Tries each row that may follow the set `taken`, whose rows spell the start of `best`.
    fn extend(&mut self, taken: u32, labels: Labels) {
        let depth = taken.count_ones() as usize;
        let mut band_with_blank_row = None;
        for row in next_lines(self.side, self.height, taken) {
            // Blank rows of one band are interchangeable, so only the first is tried.
            let band = row / self.height;
            if self.rows[row] == Row::default() && band_with_blank_row.replace(band) == Some(band) {
                continue;
            }
            let mut labels = labels;
            let spelling = array::from_fn(|place| labels.of(self.rows[row][place]));
            if spelling < self.best[depth] {
                self.best[depth] = spelling;
                self.best[depth + 1..].fill(UNKNOWN);
            }
            if spelling == self.best[depth] {
                self.extend(taken | 1 << row, labels);
            }
        }
    }
}

/// New names for the digits, from 1 in order of first appearance.
#[derive(Clone, Copy, Default)]
struct Labels {
    by_digit: [u8; MAX_SIDE + 1],
    last: u8,
}

impl Labels {
    fn of(&mut self, digit: u8) -> u8 {
        let label = &mut self.by_digit[usize::from(digit)];
        if digit != 0 && *label == 0 {
            self.last += 1;
            *label = self.last;
        }
        *label
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::symmetry::{Random, Transform};
    use crate::grid::{Shape, full_grid};

    fn minlex(shape: Shape, cells: &[u8]) -> Vec<u8> {
        let mut form = cells.to_vec();
        write_minlex(Puzzle::new(shape, cells), &mut form);
        form
    }

    fn thinned(shape: Shape, random: &mut Random) -> Vec<u8> {
        let (full, tenths) = (full_grid(shape, random), random.below(11));
        full.iter().map(|digit| digit * u8::from(random.below(10) < tenths)).collect()
    }

    fn random_image(shape: Shape, cells: &[u8], random: &mut Random) -> Vec<u8> {
        let mut image = cells.to_vec();
        Transform::random(shape, random).cells(cells, &mut image);
        image
    }

    #[test]
    fn equivalent_grids_of_every_shape_have_one_form() {
        let boxes = (1..=6).flat_map(|height| (1..=6 / height).map(move |width| (height, width)));
        for shape in boxes.map(|(height, width)| Shape::new(height, width).unwrap()) {
            for index in 0..20 {
                let random = &mut Random::new(6, index);
                let grid = thinned(shape, random);
                let image = random_image(shape, &grid, random);
                assert_eq!(minlex(shape, &image), minlex(shape, &grid), "{shape} {grid:?}");
            }
        }
    }

    /// No shape here has more than 3,456 arrangements, so the draws meet each of them.
    #[test]
    fn the_form_is_the_smallest_image() {
        for shape in ["2x2", "1x4", "2x3", "3x2"].map(|text| text.parse().unwrap()) {
            for index in 0..4 {
                let random = &mut Random::new(7, index);
                let grid = thinned(shape, random);
                let relabelled = |_| {
                    let mut labels = Labels::default();
                    random_image(shape, &grid, random).iter().map(|&it| labels.of(it)).collect()
                };
                assert_eq!((0..40_000).map(relabelled).min(), Some(minlex(shape, &grid)));
            }
        }
    }
}
