//! The givens, and the singles that follow from them, on sets of digits.
//!
//! These are the moves that dancing links would find forced. Making them first means that links
//! are built only for the options that survive, and for an easy puzzle not at all.

use crate::grid::{Puzzle, Shape};

/// A set of digits for each row, then each column, then each box. It has a place for every `u8`
/// that is half full, so that indexing needs no check.
pub(super) type HouseSets = [u32; 128];

/// A cell whose digit is not known yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blank {
    pub candidates: u32,
    pub cell: u16,
    houses: [u8; 3],
}

impl Blank {
    /// The cell's row, column and box, as indices into [`HouseSets`].
    #[inline]
    pub fn houses(self) -> [usize; 3] {
        self.houses.map(|house| usize::from(house % 128))
    }
}

/// The puzzle has no solution.
pub(super) struct Contradiction;

pub(super) struct Board {
    shape: Shape,
    /// Every cell of the empty grid.
    empty: Vec<Blank>,
    pub blanks: Vec<Blank>,
    pub digits: Vec<u8>,
    /// The digits that each house has yet to place.
    pub missing: HouseSets,
}

impl Board {
    pub fn new(shape: Shape) -> Board {
        let blank = |cell| Blank {
            candidates: shape.all_digits(),
            cell: cell as u16,
            houses: shape.houses_of(cell).map(|h| (h.kind as usize * shape.side() + h.index) as u8),
        };
        let empty = (0..shape.cells()).map(blank).collect();
        Board { shape, empty, blanks: vec![], digits: vec![0; shape.cells()], missing: [0; _] }
    }

    pub fn houses(&self) -> usize {
        3 * self.shape.side()
    }

    /// Places the givens and all singles. The blanks that remain have their true candidates.
    pub fn settle(&mut self, puzzle: Puzzle<'_>) -> Result<(), Contradiction> {
        let houses = self.houses();
        self.missing[..houses].fill(self.shape.all_digits());
        self.blanks.clone_from(&self.empty);
        for (cell, blank) in self.blanks.iter_mut().enumerate() {
            blank.candidates = puzzle.candidates(cell);
        }
        loop {
            while self.place_naked_singles()? {}
            if self.blanks.is_empty() || !self.expose_hidden_singles()? {
                return Ok(());
            }
        }
    }

    /// Fills each blank that has one candidate, and says whether there was any.
    fn place_naked_singles(&mut self) -> Result<bool, Contradiction> {
        let (before, mut kept) = (self.blanks.len(), 0);
        for index in 0..before {
            let mut blank = self.blanks[index];
            let houses = blank.houses();
            for house in houses {
                blank.candidates &= self.missing[house];
            }
            if blank.candidates == 0 {
                return Err(Contradiction);
            }
            if blank.candidates & (blank.candidates - 1) == 0 {
                self.digits[usize::from(blank.cell)] = blank.candidates.trailing_zeros() as u8 + 1;
                for house in houses {
                    self.missing[house] ^= blank.candidates;
                }
            } else {
                self.blanks[kept] = blank;
                kept += 1;
            }
        }
        self.blanks.truncate(kept);
        Ok(kept < before)
    }

    /// Narrows each blank that is a digit's only place in a house, and says whether there was any.
    fn expose_hidden_singles(&mut self) -> Result<bool, Contradiction> {
        let (mut once, mut twice): (HouseSets, HouseSets) = ([0; _], [0; _]);
        for blank in &self.blanks {
            for house in blank.houses() {
                twice[house] |= once[house] & blank.candidates;
                once[house] |= blank.candidates;
            }
        }
        if once[..self.houses()] != self.missing[..self.houses()] {
            return Err(Contradiction);
        }
        let mut found = false;
        for blank in &mut self.blanks {
            let [row, column, boxed] = blank.houses().map(|house| twice[house]);
            let only_here = blank.candidates & !(row & column & boxed);
            found |= only_here != 0;
            // Of two such digits one is kept, and the next round finds that the other has no place.
            let first = only_here & only_here.wrapping_neg();
            blank.candidates = if first == 0 { blank.candidates } else { first };
        }
        Ok(found)
    }
}
