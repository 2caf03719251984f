//! A puzzle part-way through: its placed digits and its candidates.

mod effect;
mod geometry;
mod sets;

use std::ops::RangeInclusive;

pub(crate) use effect::Effect;
use geometry::TABLES;
pub(crate) use geometry::{Candidate, Cell, Digit, House};
pub(crate) use sets::{Candidates, Cells, Digits, Nine};

use crate::grid::{Puzzle, Shape};

/// The candidates are stored three ways that always agree: by digit, by cell and by house. Each
/// technique reads the one that suits it. A filled cell has no candidates, and no cell has a digit
/// as a candidate once one of its peers holds that digit.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    candidates: Candidates,
    by_cell: [Digits; 81],
    by_house: [[Nine; 9]; 27],
    placed: Candidates,
    /// For each digit, the cells that have a peer in which it is placed.
    blocked: Candidates,
    open: Cells,
    /// The digits that each house still lacks.
    missing: [Digits; 27],
    from_givens: bool,
}

/// A constraint that exactly one candidate must satisfy. Those candidates are its *options*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    /// A cell needs a digit.
    Cell(Cell),
    /// A house needs a place for a digit.
    House(House, Digit),
}

impl Need {
    fn option(self, index: usize) -> Candidate {
        match self {
            Need::Cell(cell) => cell.with(Digit::new(index)),
            Need::House(house, digit) => house.cell(index).with(digit),
        }
    }
}

impl Board {
    /// The start of a 9x9 puzzle. A cell with one pencil mark counts as a given.
    pub fn new(puzzle: Puzzle<'_>) -> Board {
        assert_eq!(puzzle.shape, Shape::CLASSIC, "the techniques are for 9x9 puzzles");
        let mut board = Board {
            candidates: Candidates::in_cells(Cells::ALL),
            by_cell: [Digits::ALL; 81],
            by_house: [[Digits::ALL.indices(); 9]; 27],
            placed: Candidates::default(),
            blocked: Candidates::default(),
            open: Cells::ALL,
            missing: [Digits::ALL; 27],
            from_givens: true,
        };
        for cell in Cell::all() {
            let allowed = Digits(puzzle.candidates(cell.index()) as u16);
            if let Some(digit) = allowed.only() {
                board.place(cell.with(digit));
            } else if allowed != Digits::ALL {
                board.from_givens = false;
                (Digits::ALL - allowed).iter().for_each(|digit| board.remove(cell.with(digit)));
            }
        }
        board
    }

    /// Whether the puzzle was stated by givens alone, with no pencil marks that narrow a blank.
    pub fn is_from_givens(&self) -> bool {
        self.from_givens
    }

    pub fn is_solved(&self) -> bool {
        self.open().is_empty()
    }

    /// The givens and the solved cells.
    pub fn placed(&self) -> &Candidates {
        &self.placed
    }

    /// The cells in row-major order: digits from 1, and 0 for a blank.
    pub fn values(&self) -> [u8; 81] {
        let mut values = [0; 81];
        self.placed.iter().for_each(|placed| values[placed.cell.index()] = placed.digit.value());
        values
    }

    /// The cells that are still blank.
    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    /// The candidates of a cell.
    pub fn digits(&self, cell: Cell) -> Digits {
        self.by_cell[cell.index()]
    }

    /// The cells that have a digit as a candidate.
    pub fn cells(&self, digit: Digit) -> Cells {
        self.candidates[digit]
    }

    /// Where in a house a digit can go.
    pub fn places(&self, house: House, digit: Digit) -> Nine {
        self.by_house[house.index()][digit.index()]
    }

    /// The digits whose number of places in a house lies within `count`.
    pub fn with_places(&self, house: House, count: RangeInclusive<usize>) -> Digits {
        let places = &self.by_house[house.index()];
        Nine::matching(|digit| count.contains(&places[digit].len())).digits()
    }

    /// The hidden singles of a house, by digit.
    #[inline]
    pub fn hidden_singles(&self, house: House) -> impl Iterator<Item = Candidate> {
        let places = &self.by_house[house.index()];
        let is_single = |places: Nine| places.rest().is_empty() & !places.is_empty();
        // Most houses have none, and this test of all nine digits takes no branch.
        let has_any = places.iter().fold(false, |any, &places| any | is_single(places));
        let digits = if has_any {
            Nine::matching(|digit| is_single(places[digit]))
        } else {
            Nine::default()
        };
        digits.iter().filter_map(move |digit| {
            Some(house.cell(places[digit].first()?).with(Digit::new(digit)))
        })
    }

    /// The cells with exactly one candidate.
    pub fn naked_singles(&self) -> Cells {
        self.candidates.cells() - self.with_at_least::<2>(Digits::ALL)
    }

    /// The houses with exactly one blank cell.
    #[inline]
    pub fn nearly_full(&self) -> impl Iterator<Item = House> {
        let is_last = |digits: Digits| digits.rest().is_empty() & !digits.is_empty();
        let has_any = self.missing.iter().fold(false, |any, &digits| any | is_last(digits));
        House::all()
            .take(if has_any { 27 } else { 0 })
            .filter(move |&house| is_last(self.missing(house)))
    }

    /// The digits that a house still lacks.
    pub fn missing(&self, house: House) -> Digits {
        self.missing[house.index()]
    }

    /// The blank cells that see no placed copy of a digit, whether or not it is a candidate.
    pub fn unblocked(&self, digit: Digit) -> Cells {
        self.open - self.blocked[digit]
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> Cells {
        self.with_at_least::<2>(Digits::ALL) - self.with_at_least::<3>(Digits::ALL)
    }

    /// The cells, blank or not, that have at most `count` of `digits`. The count is below 5.
    #[inline]
    pub fn with_at_most(&self, count: usize, digits: Digits) -> Cells {
        Cells::ALL
            - match count {
                0 => self.with_at_least::<1>(digits),
                1 => self.with_at_least::<2>(digits),
                2 => self.with_at_least::<3>(digits),
                3 => self.with_at_least::<4>(digits),
                _ => self.with_at_least::<5>(digits),
            }
    }

    /// The needs of the blank cells.
    pub fn cell_needs(&self) -> impl Iterator<Item = Need> {
        self.open().iter().map(Need::Cell)
    }

    /// The needs of the houses for the digits that they lack.
    pub fn house_needs(&self) -> impl Iterator<Item = Need> {
        House::all().flat_map(|house| {
            self.missing(house).iter().map(move |digit| Need::House(house, digit))
        })
    }

    /// The candidates that could fill a need.
    pub fn options(&self, need: Need) -> impl Iterator<Item = Candidate> + Clone + use<> {
        self.option_indices(need).iter().map(move |index| need.option(index))
    }

    /// The options of a need, if there are exactly two.
    pub fn two_options(&self, need: Need) -> Option<[Candidate; 2]> {
        self.option_indices(need).two().map(|two| two.map(|index| need.option(index)))
    }

    /// Adds to `needs` those with one option or none.
    pub fn tight_needs(&self, needs: &mut Vec<Need>) {
        let mut add_if_tight = |need| {
            if self.option_indices(need).rest().is_empty() {
                needs.push(need);
            }
        };
        self.cell_needs().for_each(&mut add_if_tight);
        self.house_needs().for_each(&mut add_if_tight);
    }

    /// Writes a digit in its cell, and removes its rivals.
    ///
    /// It masks every cell and house, which is faster than branching on those that change.
    pub fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        self.placed.insert(candidate);
        self.open -= Cells::of(cell);
        self.blocked[digit] |= cell.peers();
        self.candidates -= Candidates::in_cells(Cells::of(cell));
        self.candidates[digit] -= cell.peers();
        for (digits, &sees) in self.by_cell.iter_mut().zip(&TABLES.sees[cell.index()]) {
            *digits -= Digits::of(digit) & Digits(sees);
        }
        self.by_cell[cell.index()] = Digits::default();
        for (house, position) in cell.positions() {
            self.missing[house.index()] -= Digits::of(digit);
            self.by_house[house.index()]
                .iter_mut()
                .for_each(|places| *places -= Nine::of(position.into()));
        }
        for (places, &reach) in self.by_house.iter_mut().zip(&TABLES.reach[cell.index()]) {
            places[digit.index()] -= Nine(reach);
        }
    }

    /// Places naked and hidden singles until there are none.
    pub fn place_singles(&mut self) {
        let mut open = Cells::default();
        while std::mem::replace(&mut open, self.open) != self.open {
            for house in House::all() {
                while let Some(single) = { self.hidden_singles(house).next() } {
                    self.place(single);
                }
            }
            while let Some(cell) = self.naked_singles().first() {
                self.options(Need::Cell(cell)).for_each(|single| self.place(single));
            }
        }
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[digit] -= Cells::of(cell);
        self.by_cell[cell.index()] -= Digits::of(digit);
        for (house, position) in cell.positions() {
            self.by_house[house.index()][digit.index()] -= Nine::of(position.into());
        }
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(set) => set.iter().for_each(|candidate| self.place(candidate)),
            Effect::Remove(set) => set.iter().for_each(|candidate| self.remove(candidate)),
        }
    }

    /// The cells that have at least one of `digits`, those that have at least two, and so on.
    #[inline(always)]
    pub fn tally<const COUNT: usize>(&self, digits: Digits) -> [Cells; COUNT] {
        let mut more_than = [Cells::default(); COUNT];
        // Masking all nine digits is faster than a loop whose length varies.
        for cells in Digit::all().map(|digit| self.cells(digit).only_if(digits.contains(digit))) {
            for tally in (1..COUNT).rev() {
                more_than[tally] |= more_than[tally - 1] & cells;
            }
            more_than[0] |= cells;
        }
        more_than
    }

    #[inline(always)]
    fn with_at_least<const COUNT: usize>(&self, digits: Digits) -> Cells {
        self.tally::<COUNT>(digits)[COUNT - 1]
    }

    fn option_indices(&self, need: Need) -> Nine {
        match need {
            Need::Cell(cell) => self.digits(cell).indices(),
            Need::House(house, digit) => self.places(house, digit),
        }
    }
}
