//! A set of the cells of a grid of any shape.

use std::ops::{BitAnd, BitOr, Sub};

use crate::grid::{Shape, bits};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; Shape::MAX_SIDE.pow(2).div_ceil(64)]);

impl CellSet {
    pub fn of(cell: usize) -> CellSet {
        [cell].into_iter().collect()
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn has_one(self) -> bool {
        let mut words = self.0.into_iter().filter(|&word| word != 0);
        words.next().is_some_and(u64::is_power_of_two) && words.next().is_none()
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let words = self.0.into_iter().enumerate();
        words.flat_map(|(index, word)| bits(word).map(move |bit| 64 * index + bit))
    }

    fn combine(self, other: CellSet, words: impl Fn(u64, u64) -> u64) -> CellSet {
        CellSet(std::array::from_fn(|index| words(self.0[index], other.0[index])))
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> CellSet {
        let mut set = CellSet::default();
        cells.into_iter().for_each(|cell| set.0[cell / 64] |= 1 << (cell % 64));
        set
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    fn bitor(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a | b)
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    fn bitand(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & b)
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    fn sub(self, other: CellSet) -> CellSet {
        self.combine(other, |a, b| a & !b)
    }
}
