//! The transforms that turn a puzzle into an equivalent one.
//!
//! A band is a row of boxes, and a stack is a column of boxes. One may reorder the bands, the rows
//! within each band, the stacks and the columns within each stack, relabel the digits, and
//! transpose the grid if that keeps its houses.

mod random;

use std::array;

use super::Shape;
pub(crate) use random::Random;

/// An order of rows, columns or digits, from 0. Only the first `side` places are used.
type Order = [u8; Shape::MAX_SIDE];

/// A transform that keeps the rules, and so the number of solutions.
#[derive(Clone, Debug)]
pub(crate) struct Transform {
    side: usize,
    /// The cell in row `r` and column `c` comes from `rows[r] * steps.0 + columns[c] * steps.1`.
    rows: Order,
    columns: Order,
    steps: (usize, usize),
    /// The new label of each digit, with 0 for the blank.
    labels: [u8; Shape::MAX_SIDE + 1],
}

impl Transform {
    /// A transform drawn uniformly from all those of `shape`.
    pub fn random(shape: Shape, random: &mut Random) -> Transform {
        // With constant sizes, the compiler unrolls every loop.
        match shape {
            Shape::CLASSIC => Transform::draw(Shape::CLASSIC, random),
            _ => Transform::draw(shape, random),
        }
    }

    #[inline(always)]
    fn draw(shape: Shape, random: &mut Random) -> Transform {
        let (height, width, side) = (shape.box_height(), shape.box_width(), shape.side());
        let is_transposed = shape.is_transposable() && random.below(2) == 1;
        let steps = if is_transposed { (1, side) } else { (side, 1) };
        let (rows, columns) = (lines(width, height, random), lines(height, width, random));
        let mut labels = array::from_fn(|digit| digit as u8);
        random.shuffle(&mut labels[1..=side]);
        Transform { side, rows, columns, steps, labels }
    }

    /// Writes the image of a puzzle or a solution to `image`.
    pub fn cells(&self, cells: &[u8], image: &mut [u8]) {
        if let (Ok(cells), Ok(image)) = (cells.try_into(), (&mut *image).try_into()) {
            return self.classic_cells(cells, image);
        }
        self.rearrange(cells, image, |digit| self.labels[usize::from(digit)]);
    }

    /// As `cells`, for values that are no digits and so keep their labels.
    #[cfg(feature = "cli")]
    pub fn places(&self, values: &[u8], image: &mut [u8]) {
        self.rearrange(values, image, |value| value);
    }

    /// A byte cannot overrun these tables, so the loop checks no bounds.
    fn classic_cells(&self, cells: &[u8; 81], image: &mut [u8; 81]) {
        let (mut source, mut labels) = ([0; 512], [0; 256]);
        source[..81].copy_from_slice(cells);
        labels[..16].copy_from_slice(&self.labels[..16]);
        let offset = |line: u8, step: usize| usize::from(line * step as u8);
        let columns: [_; 9] = array::from_fn(|place| offset(self.columns[place], self.steps.1));
        for (line, &row) in image.as_chunks_mut::<9>().0.iter_mut().zip(&self.rows) {
            let source = &source[offset(row, self.steps.0)..][..256];
            for (cell, column) in line.iter_mut().zip(columns) {
                *cell = labels[usize::from(source[column])];
            }
        }
    }

    /// Writes the image of pencil marks to `image`.
    pub fn marks(&self, marks: &[u32], image: &mut [u32]) {
        let relabel = |digits: u32| {
            (0..self.side).map(|bit| (digits >> bit & 1) << (self.labels[bit + 1] - 1)).sum()
        };
        self.rearrange(marks, image, relabel);
    }

    fn rearrange<T: Copy>(&self, source: &[T], image: &mut [T], relabel: impl Fn(T) -> T) {
        debug_assert_eq!(image.len(), self.side * self.side);
        for (line, row) in image.chunks_exact_mut(self.side).zip(self.rows) {
            for (cell, column) in line.iter_mut().zip(self.columns) {
                let from = usize::from(row) * self.steps.0 + usize::from(column) * self.steps.1;
                *cell = relabel(source[from]);
            }
        }
    }
}

/// A random order of `groups * size` lines that keeps each group of `size` together.
#[inline(always)]
fn lines(groups: usize, size: usize, random: &mut Random) -> Order {
    let mut group_order: Order = array::from_fn(|group| group as u8);
    random.shuffle(&mut group_order[..groups]);
    let mut order = Order::default();
    for (lines, &group) in order.chunks_exact_mut(size).zip(&group_order[..groups]) {
        lines.iter_mut().zip(group * size as u8..).for_each(|(place, line)| *place = line);
        random.shuffle(lines);
    }
    order
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::grid::Puzzle;

    #[test]
    fn a_solution_still_solves_its_givens_and_marks() {
        for (height, width) in [(1, 1), (1, 5), (5, 1), (2, 3), (3, 2), (3, 3), (3, 4), (5, 5)] {
            let shape = Shape::new(height, width).unwrap();
            let (side, cells) = (shape.side(), 0..shape.cells());
            let digit = |row, column| ((row * width + row / height + column) % side + 1) as u8;
            let full: Vec<_> = cells.clone().map(|cell| digit(cell / side, cell % side)).collect();
            let givens: Vec<_> = cells.map(|cell| full[cell] * u8::from(cell % 3 == 0)).collect();
            let marks: Vec<u32> = full.iter().map(|digit| 1 << (digit - 1) | 1).collect();
            for index in 0..20 {
                let transform = Transform::random(shape, &mut Random::new(1, index));
                let mut image = (full.clone(), givens.clone(), marks.clone());
                transform.cells(&full, &mut image.0);
                transform.cells(&givens, &mut image.1);
                transform.marks(&marks, &mut image.2);
                let puzzle = Puzzle { shape, givens: &image.1, marks: Some(&image.2) };
                assert!(puzzle.is_solved_by(&image.0), "{shape}");
            }
        }
    }

    #[test]
    fn all_3072_transforms_of_a_4x4_grid_are_equally_likely() {
        let mut counts = HashMap::new();
        for index in 0..3072 * 25 {
            let drawn = Transform::random(Shape::new(2, 2).unwrap(), &mut Random::new(2, index));
            *counts.entry((drawn.rows, drawn.columns, drawn.steps, drawn.labels)).or_insert(0.0) +=
                1.0;
        }
        assert_eq!(counts.len(), 3072);
        let chi_squared: f64 = counts.values().map(|n| (n - 25.0) * (n - 25.0) / 25.0).sum();
        assert!((2750.0..3400.0).contains(&chi_squared), "{chi_squared}");
    }
}
