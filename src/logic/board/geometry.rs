//! Cells, digits and houses of the 9x9 grid. All are numbered from 0 and shown from 1.

use std::fmt;

use super::{Cells, Nine};
use crate::grid::{self, HouseKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digit(u8);

/// The rows, then the columns, then the boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct House(u8);

/// The claim that a cell holds a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

/// What the rules say of the cells, worked out at compile time.
struct Tables {
    /// A cell's row, column and box, each with the cell's position in it.
    seats: [[(House, u8); 3]; 81],
    members: [[Cell; 9]; 27],
    houses: [u128; 27],
    peers: [u128; 81],
}

static TABLES: Tables = {
    let mut tables = Tables {
        seats: [[(House(0), 0); 3]; 81],
        members: [[Cell(0); 9]; 27],
        houses: [0; 27],
        peers: [0; 81],
    };
    let mut seat = 0;
    while seat < 81 * 3 {
        let (cell, kind) = (seat / 3, seat % 3);
        let (row, column) = (cell / 9, cell % 9);
        let in_box = (18 + row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        let (house, position) = [(row, column), (9 + column, row), in_box][kind];
        tables.seats[cell][kind] = (House(house as u8), position as u8);
        tables.members[house][position] = Cell(cell as u8);
        tables.houses[house] |= 1 << cell;
        seat += 1;
    }
    while seat > 0 {
        seat -= 1;
        let (House(house), _) = tables.seats[seat / 3][seat % 3];
        tables.peers[seat / 3] |= tables.houses[house as usize] & !(1 << (seat / 3));
    }
    tables
};

impl Cell {
    pub fn new(index: usize) -> Cell {
        Cell(index as u8)
    }

    pub fn at(row: usize, column: usize) -> Cell {
        Cell::new(row * 9 + column)
    }

    pub fn all() -> impl Iterator<Item = Cell> {
        (0..81).map(Cell)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self) -> usize {
        self.index() / 9
    }

    pub fn column(self) -> usize {
        self.index() % 9
    }

    /// The cell's row, column and box, each with the cell's position in it.
    pub fn seats(self) -> [(House, u8); 3] {
        TABLES.seats[self.index()]
    }

    /// The cell's row, column and box.
    pub fn houses(self) -> [House; 3] {
        self.seats().map(|(house, _)| house)
    }

    /// The 20 other cells that share a house with this one: those that it sees.
    pub fn peers(self) -> Cells {
        Cells(TABLES.peers[self.index()])
    }

    pub fn with(self, digit: Digit) -> Candidate {
        Candidate { cell: self, digit }
    }
}

impl Digit {
    pub fn new(index: usize) -> Digit {
        Digit(index as u8)
    }

    pub fn all() -> impl Iterator<Item = Digit> {
        (0..9).map(Digit)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The digit as it is written, from 1.
    pub fn value(self) -> u8 {
        self.0 + 1
    }
}

impl House {
    pub fn row(index: usize) -> House {
        House(index as u8)
    }

    pub fn column(index: usize) -> House {
        House(9 + index as u8)
    }

    pub fn all() -> impl Iterator<Item = House> {
        (0..27).map(House)
    }

    /// The rows and the columns.
    pub fn lines() -> impl Iterator<Item = House> {
        (0..18).map(House)
    }

    pub fn boxes() -> impl Iterator<Item = House> {
        (18..27).map(House)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_box(self) -> bool {
        self.0 >= 18
    }

    pub fn cells(self) -> Cells {
        Cells(TABLES.houses[self.index()])
    }

    /// The segments of the house, as positions: the threes of cells in which a box meets a line.
    pub fn segments(self) -> &'static [Nine] {
        const THIRDS_AND_COLUMNS: [Nine; 6] =
            [Nine(0o007), Nine(0o070), Nine(0o700), Nine(0o111), Nine(0o222), Nine(0o444)];
        &THIRDS_AND_COLUMNS[..if self.is_box() { 6 } else { 3 }]
    }

    /// Whether there are some positions, and one segment holds them all.
    pub fn segment_holds(self, positions: Nine) -> bool {
        let holds = |held, &segment| held | positions.is_within(segment);
        self.segments().iter().fold(false, holds) & !positions.is_empty()
    }

    /// The cell at a position, counted in reading order.
    pub fn cell(self, position: usize) -> Cell {
        TABLES.members[self.index()][position]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = [HouseKind::Row, HouseKind::Column, HouseKind::Box][self.index() / 9];
        grid::House { kind, index: self.index() % 9 }.fmt(f)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}
