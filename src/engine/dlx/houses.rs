//! Blank cells, and sets of digits by house.

use crate::grid::{HouseKind, Shape};

/// A set of digits for each row, then each column, then each box.
pub(super) type HouseSets = [u32; 3 * Shape::MAX_SIDE];

/// The digits that each house has at least once, and at least twice.
pub(super) struct Tally {
    pub once: HouseSets,
    pub twice: HouseSets,
}

impl Tally {
    pub fn new() -> Tally {
        Tally { once: [0; _], twice: [0; _] }
    }

    #[inline]
    pub fn add<const N: usize>(&mut self, houses: [usize; N], digits: u32) {
        for house in houses {
            self.twice[house] |= self.once[house] & digits;
            self.once[house] |= digits;
        }
    }
}

/// A cell whose digit is not known yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blank {
    pub candidates: u32,
    pub cell: u16,
    pub houses: [u8; 3],
}

impl Blank {
    /// The cell's row, column and box, as indices into [`HouseSets`].
    #[inline]
    pub fn houses(self) -> [usize; 3] {
        // `map` is not always inlined, which makes the sweeps three times slower.
        [self.houses[0].into(), self.houses[1].into(), self.houses[2].into()]
    }

    #[inline]
    pub fn house(self, kind: HouseKind) -> usize {
        self.houses[kind as usize].into()
    }

    /// The digits that are in the sets of all three of the cell's houses.
    #[inline]
    pub fn shared(self, sets: &HouseSets) -> u32 {
        let [row, column, boxed] = self.houses();
        sets[row] & sets[column] & sets[boxed]
    }
}
