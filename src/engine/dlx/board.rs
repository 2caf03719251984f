//! The givens, and what follows from them with no guess, worked out on sets of digits.
//!
//! Links are built only for the options that survive this, and for an easy puzzle not at all.

use super::houses::{Blank, HouseSets, Tally};
use super::locked::Segments;
use super::matching::strike_unmatched;
use crate::grid::{HouseKind, Puzzle, Shape};

/// With fewer blanks, matchings cost more than the guesses that they save.
const MANY_BLANKS: usize = 150;

/// The puzzle has no solution.
pub(super) struct Contradiction;

pub(crate) struct Board {
    shape: Shape,
    /// Every cell of the empty grid.
    empty: Vec<Blank>,
    segments: [Segments; 2],
    pub(super) blanks: Vec<Blank>,
    pub digits: Vec<u8>,
    /// The digits that each house has yet to place.
    pub(super) missing: HouseSets,
}

impl Board {
    pub fn new(shape: Shape) -> Board {
        let blank = |cell| Blank {
            candidates: shape.all_digits(),
            cell: cell as u16,
            houses: shape.houses_of(cell).map(|h| (h.kind as usize * shape.side() + h.index) as u8),
        };
        let empty: Vec<_> = (0..shape.cells()).map(blank).collect();
        let segments =
            [HouseKind::Row, HouseKind::Column].map(|lines| Segments::new(shape, lines, &empty));
        Board {
            shape,
            empty,
            segments,
            blanks: vec![],
            digits: vec![0; shape.cells()],
            missing: [0; _],
        }
    }

    pub fn houses(&self) -> usize {
        3 * self.shape.side()
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The grid after every naked and hidden single, unless they lead to a contradiction.
    pub fn after_singles(&mut self, puzzle: Puzzle<'_>) -> Option<&[u8]> {
        self.propagate(puzzle, false).ok().map(|()| &self.digits[..])
    }

    /// Applies the givens, singles, locked candidates and matchings, until nothing more follows.
    pub(super) fn settle(&mut self, puzzle: Puzzle<'_>) -> Result<(), Contradiction> {
        self.propagate(puzzle, true)
    }

    fn propagate(&mut self, puzzle: Puzzle<'_>, strikes: bool) -> Result<(), Contradiction> {
        self.place_givens(puzzle)?;
        let houses = self.houses();
        let (mut repeated, mut tally) = (self.missing, Tally::new());
        loop {
            let blanks_before = self.blanks.len();
            self.place_singles(&repeated, &mut tally)?;
            let Tally { once, twice } = &mut tally;
            if self.blanks.is_empty() {
                return Ok(());
            }
            // After a sweep that places nothing, the tally is exact.
            if self.blanks.len() == blanks_before {
                if once[..houses] != self.missing[..houses] {
                    return Err(Contradiction);
                }
                if once[..houses] == twice[..houses] && !(strikes && self.strike()?) {
                    return Ok(());
                }
            }
            for house in 0..houses {
                (repeated[house], once[house], twice[house]) = (twice[house], 0, 0);
            }
        }
    }

    fn place_givens(&mut self, puzzle: Puzzle<'_>) -> Result<(), Contradiction> {
        self.missing = [self.shape.all_digits(); _];
        self.digits.copy_from_slice(puzzle.givens);
        self.blanks.clear();
        for (cell, (blank, &given)) in self.empty.iter().zip(puzzle.givens).enumerate() {
            let blank = Blank { candidates: puzzle.candidates(cell), ..*blank };
            if given == 0 {
                self.blanks.push(blank);
            } else if blank.candidates & blank.shared(&self.missing) == 0 {
                return Err(Contradiction);
            } else {
                blank
                    .houses()
                    .into_iter()
                    .for_each(|house| self.missing[house] ^= blank.candidates);
            }
        }
        Ok(())
    }

    /// One sweep that fills each blank that has a single, naked or hidden, and tallies the rest.
    /// `repeated` must hold every digit that has several places in a house; more do no harm.
    fn place_singles(
        &mut self,
        repeated: &HouseSets,
        tally: &mut Tally,
    ) -> Result<(), Contradiction> {
        let mut kept = 0;
        for index in 0..self.blanks.len() {
            let blank = self.blanks[index];
            let fitting = blank.candidates & blank.shared(&self.missing);
            let only_here = fitting & !blank.shared(repeated);
            let candidates = if only_here == 0 { fitting } else { only_here };
            let has_several = candidates & candidates.wrapping_sub(1) != 0;
            if has_several && only_here == 0 {
                tally.add(blank.houses(), candidates);
                self.blanks[kept] = Blank { candidates, ..blank };
                kept += 1;
            } else if candidates.is_power_of_two() {
                self.digits[usize::from(blank.cell)] = candidates.trailing_zeros() as u8 + 1;
                blank.houses().into_iter().for_each(|house| self.missing[house] ^= candidates);
            } else {
                return Err(Contradiction);
            }
        }
        self.blanks.truncate(kept);
        Ok(())
    }

    /// Strikes some candidates that no single does, and says whether there was any.
    fn strike(&mut self) -> Result<bool, Contradiction> {
        let [rows, columns] = &mut self.segments;
        let any_locked = rows.eliminate(&mut self.blanks) | columns.eliminate(&mut self.blanks);
        if any_locked || self.blanks.len() < MANY_BLANKS {
            return Ok(any_locked);
        }
        strike_unmatched(self.shape, &mut self.blanks).ok_or(Contradiction)
    }
}
