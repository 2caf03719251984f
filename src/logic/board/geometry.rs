//! Cells, digits and houses of the 9x9 grid. All are numbered from 0 and shown from 1.

use std::fmt;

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

/// Which cells lie in which houses and see each other, worked out at compile time.
pub(super) struct Tables {
    /// A cell's row, column and box, each with the cell's position in it.
    positions: [[(House, u8); 3]; 81],
    members: [[Cell; 9]; 27],
    pub houses: [u128; 27],
    pub peers: [u128; 81],
    /// For each cell and house, the positions of the cell itself and of those that it sees.
    pub reach: [[u16; 27]; 81],
    /// For each two cells, all ones if they see each other.
    pub sees: [[u16; 81]; 81],
}

pub(super) static TABLES: Tables = {
    let mut tables = Tables {
        positions: [[(House(0), 0); 3]; 81],
        members: [[Cell(0); 9]; 27],
        houses: [0; 27],
        peers: [0; 81],
        reach: [[0; 27]; 81],
        sees: [[0; 81]; 81],
    };
    let mut slot = 0;
    while slot < 81 * 3 {
        let (cell, kind) = (slot / 3, slot % 3);
        let (row, column) = (cell / 9, cell % 9);
        let in_box = (18 + row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
        let (house, position) = [(row, column), (9 + column, row), in_box][kind];
        tables.positions[cell][kind] = (House(house as u8), position as u8);
        tables.members[house][position] = Cell(cell as u8);
        tables.houses[house] |= 1 << cell;
        slot += 1;
    }
    while slot > 0 {
        slot -= 1;
        let (House(house), _) = tables.positions[slot / 3][slot % 3];
        tables.peers[slot / 3] |= tables.houses[house as usize] & !(1 << (slot / 3));
    }
    while slot < 81 * 81 * 3 {
        let (cell, other, kind) = (slot / 243, slot / 3 % 81, slot % 3);
        let sees = tables.peers[cell] >> other & 1 == 1;
        let (House(house), position) = tables.positions[other][kind];
        tables.reach[cell][house as usize] |= ((sees || cell == other) as u16) << position;
        tables.sees[cell][other] = if sees { !0 } else { 0 };
        slot += 1;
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
    pub fn positions(self) -> [(House, u8); 3] {
        TABLES.positions[self.index()]
    }

    /// The cell's row, column and box.
    pub fn houses(self) -> [House; 3] {
        self.positions().map(|(house, _)| house)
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
