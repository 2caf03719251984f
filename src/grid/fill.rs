//! A random full grid of any shape, made without search.
//!
//! Each band is filled in two steps. First each box shares its digits among its columns, giving
//! none to a column that has it already. Then each row takes one digit from every column's share,
//! all different. Both steps ask for a perfect matching in a regular bipartite graph, which always
//! has one, so nothing is ever undone. Every grid can arise, though not all are equally likely.

use super::Shape;
use super::symmetry::{Random, Transform};

/// A set of digits for each place in a house.
type DigitSets = [u32; Shape::MAX_SIDE];

/// The cells of a random full grid.
pub(crate) fn full_grid(shape: Shape, random: &mut Random) -> Vec<u8> {
    let side = shape.side();
    let mut unused = [shape.all_digits(); Shape::MAX_SIDE];
    let mut cells = vec![0; shape.cells()];
    for band in cells.chunks_exact_mut(side * shape.box_height()) {
        let mut shares = share_boxes(shape, &mut unused, random);
        for row in band.chunks_exact_mut(side) {
            let digits = Matching::random(&shares[..side], random).digit_at;
            for ((cell, share), digit) in row.iter_mut().zip(&mut shares).zip(digits) {
                *cell = digit + 1;
                *share ^= 1 << digit;
            }
        }
    }
    // The order of filling favours some places and digits. A random transform evens that out.
    let mut image = vec![0; shape.cells()];
    Transform::random(shape, random).cells(&cells, &mut image);
    image
}

/// The digits that each column holds in the next band. They are taken out of `unused`.
fn share_boxes(shape: Shape, unused: &mut DigitSets, random: &mut Random) -> DigitSets {
    let (side, width) = (shape.side(), shape.box_width());
    let mut shares = DigitSets::default();
    for first in (0..side).step_by(width) {
        let columns = (first..first + width).cycle().take(side);
        let mut allowed = DigitSets::default();
        columns.clone().zip(&mut allowed).for_each(|(column, set)| *set = unused[column]);
        for (column, digit) in columns.zip(Matching::random(&allowed[..side], random).digit_at) {
            shares[column] |= 1 << digit;
            unused[column] ^= 1 << digit;
        }
    }
    shares
}

/// A different digit, from 0, for each place.
#[derive(Default)]
struct Matching {
    digit_at: [u8; Shape::MAX_SIDE],
    place_of: [u8; Shape::MAX_SIDE],
    taken: u32,
}

impl Matching {
    fn random(allowed: &[u32], random: &mut Random) -> Matching {
        let mut matching = Matching::default();
        for place in 0..allowed.len() {
            let served = matching.serve(place, allowed, &mut 0, random);
            debug_assert!(served, "a regular bipartite graph has a perfect matching");
        }
        matching
    }

    /// Gives `place` a spare digit, or else one whose holder can be served with another.
    fn serve(
        &mut self,
        place: usize,
        allowed: &[u32],
        tried: &mut u32,
        random: &mut Random,
    ) -> bool {
        let spare = allowed[place] & !self.taken;
        if spare != 0 {
            self.give(place, random.member(spare));
            return true;
        }
        while allowed[place] & !*tried != 0 {
            let digit = random.member(allowed[place] & !*tried);
            *tried |= 1 << digit;
            if self.serve(self.place_of[digit].into(), allowed, tried, random) {
                self.give(place, digit);
                return true;
            }
        }
        false
    }

    fn give(&mut self, place: usize, digit: usize) {
        self.digit_at[place] = digit as u8;
        self.place_of[digit] = place as u8;
        self.taken |= 1 << digit;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::grid::Puzzle;

    #[test]
    fn every_shape_is_filled_by_the_rules() {
        let boxes = (1..=25).flat_map(|height| (1..=25).map(move |width| (height, width)));
        for shape in boxes.filter_map(|(height, width)| Shape::new(height, width).ok()) {
            for index in 0..5 {
                let grid = full_grid(shape, &mut Random::new(1, index));
                assert!(Puzzle::new(shape, &grid).is_solved_by(&grid), "{shape}");
            }
        }
    }

    #[test]
    fn all_288_grids_of_side_4_arise() {
        let grid = |index| full_grid(Shape::new(2, 2).unwrap(), &mut Random::new(1, index));
        assert_eq!((0..5000).map(grid).collect::<HashSet<_>>().len(), 288);
    }
}
