//! A puzzle part-way through: its placed digits and its candidates.

mod geometry;
mod sets;

use std::ops::RangeInclusive;

pub(crate) use geometry::{Candidate, Cell, Digit, House};
pub(crate) use sets::{Candidates, Cells, Digits, Nine};

use crate::grid::{Puzzle, Shape};

/// The candidates are held three ways, always in agreement, since each technique is a simple
/// question about one of them. A filled cell has none, and no candidate sees its digit placed.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    candidates: Candidates,
    by_cell: [Digits; 81],
    by_house: [[Nine; 9]; 27],
    placed: Candidates,
    /// The digits that each house still lacks.
    missing: [Digits; 27],
    from_givens: bool,
}

/// Something that exactly one of its candidates must fill.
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
            candidates: Candidates::default(),
            by_cell: [Digits::default(); 81],
            by_house: [[Nine::default(); 9]; 27],
            placed: Candidates::default(),
            missing: [Digits::ALL; 27],
            from_givens: true,
        };
        let allowed = |cell: Cell| Digits(puzzle.candidates(cell.index()) as u16);
        for cell in Cell::all() {
            match allowed(cell).only() {
                Some(digit) => board.fill(cell.with(digit)),
                None => board.from_givens &= allowed(cell) == Digits::ALL,
            }
        }
        for cell in board.open().iter() {
            let digits = allowed(cell) & board.unblocked(cell);
            digits.iter().for_each(|digit| board.insert(cell.with(digit)));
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
        Cells::ALL - self.placed.cells()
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

    /// The digits with so many places in a house.
    pub fn with_places(&self, house: House, count: RangeInclusive<usize>) -> Digits {
        let places = &self.by_house[house.index()];
        Nine::matching(|digit| count.contains(&places[digit].len())).digits()
    }

    /// The digits that a house still lacks.
    pub fn missing(&self, house: House) -> Digits {
        self.missing[house.index()]
    }

    /// The digits that are placed in none of a cell's houses.
    pub fn unblocked(&self, cell: Cell) -> Digits {
        let [row, column, square] = cell.houses().map(|house| self.missing(house));
        row & column & square
    }

    /// The cells with exactly two candidates.
    pub fn bivalue(&self) -> Cells {
        self.with_at_most(2, Digits::ALL) - self.with_at_most(1, Digits::ALL)
    }

    /// The cells, blank or not, that have at most `count` of `digits`. The count is below 5.
    #[inline]
    pub fn with_at_most(&self, count: usize, digits: Digits) -> Cells {
        let mut more_than = [Cells::default(); 5];
        for cells in digits.iter().map(|digit| self.cells(digit)) {
            for tally in (1..=count).rev() {
                more_than[tally] |= more_than[tally - 1] & cells;
            }
            more_than[0] |= cells;
        }
        Cells::ALL - more_than[count]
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
    pub fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        self.fill(candidate);
        for digit in self.digits(cell).iter() {
            self.remove(cell.with(digit));
        }
        for peer in (cell.peers() & self.cells(digit)).iter() {
            self.remove(peer.with(digit));
        }
    }

    pub fn remove(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[digit] -= Cells::of(cell);
        self.by_cell[cell.index()] -= Digits::of(digit);
        for (house, position) in cell.positions() {
            self.by_house[house.index()][digit.index()] -= Nine::of(position.into());
        }
    }

    fn option_indices(&self, need: Need) -> Nine {
        match need {
            Need::Cell(cell) => self.digits(cell).indices(),
            Need::House(house, digit) => self.places(house, digit),
        }
    }

    fn insert(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[digit] |= Cells::of(cell);
        self.by_cell[cell.index()] |= Digits::of(digit);
        for (house, position) in cell.positions() {
            self.by_house[house.index()][digit.index()] |= Nine::of(position.into());
        }
    }

    fn fill(&mut self, candidate: Candidate) {
        self.placed.insert(candidate);
        for house in candidate.cell.houses() {
            self.missing[house.index()] -= Digits::of(candidate.digit);
        }
    }
}
