//! Candidates, literals and constraints as small numbers.

use std::array::from_fn;
use std::ops::{BitAndAssign, Index, IndexMut};

use crate::logic::board::{Board, Candidate, Cell, Digit, House};

pub const CANDIDATES: usize = 729;
const CONSTRAINTS: usize = 324;

/// A candidate's number: by cell, and then by digit.
pub type Id = u16;

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(u16);

/// Something that exactly one candidate fills: the 81 cells, and then each digit of each house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Constraint(u16);

/// A constraint of a candidate, with the candidate's bit among its options.
pub type Membership = (Constraint, u16);

struct LiteralTables {
    /// In the order in which Explainer follows them: the cell, the box, the row and the column.
    memberships: [[Membership; 4]; CANDIDATES],
    members: [[Id; 16]; CONSTRAINTS],
}

static TABLES: LiteralTables = {
    let mut tables = LiteralTables {
        memberships: [[(Constraint(0), 0); 4]; CANDIDATES],
        members: [[0; 16]; CONSTRAINTS],
    };
    let mut slot = 0;
    while slot < CANDIDATES * 4 {
        let (id, kind) = (slot / 4, slot % 4);
        let (cell, digit, row, column) = (id / 9, id % 9, id / 81, id / 9 % 9);
        let (constraint, position) = match kind {
            0 => (cell, digit),
            1 => (81 + (18 + row / 3 * 3 + column / 3) * 9 + digit, row % 3 * 3 + column % 3),
            2 => (81 + row * 9 + digit, column),
            _ => (81 + (9 + column) * 9 + digit, row),
        };
        tables.memberships[id][kind] = (Constraint(constraint as u16), 1 << position);
        tables.members[constraint][position] = id as Id;
        slot += 1;
    }
    tables
};

pub fn id(Candidate { cell, digit }: Candidate) -> Id {
    (cell.index() * 9 + digit.index()) as Id
}

pub fn candidate(id: Id) -> Candidate {
    Cell::new(usize::from(id / 9)).with(Digit::new(usize::from(id % 9)))
}

/// A candidate's cell, box, row and column.
pub fn memberships(id: Id) -> &'static [Membership; 4] {
    &TABLES.memberships[usize::from(id)]
}

impl Literal {
    pub fn new(id: Id, truth: bool) -> Literal {
        Literal(id * 2 + u16::from(truth))
    }

    pub fn id(self) -> Id {
        self.0 / 2
    }

    pub fn truth(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Literal {
        Literal(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Constraint {
    /// The cell of a candidate.
    pub fn cell_of(id: Id) -> Constraint {
        Constraint(id / 9)
    }

    /// The candidate that the lowest bit of `options` stands for.
    pub fn first(self, options: u16) -> Id {
        TABLES.members[usize::from(self.0)][options.trailing_zeros() as usize % 16]
    }

    /// The candidates that the bits of `options` stand for.
    pub fn members(self, mut options: u16) -> impl Iterator<Item = Id> + Clone {
        std::iter::from_fn(move || {
            let first = (options != 0).then(|| self.first(options));
            options &= options.wrapping_sub(1);
            first
        })
    }
}

/// The options that each constraint has left, as bits.
#[derive(Clone)]
pub struct Options([u16; CONSTRAINTS]);

impl Options {
    pub const NONE: Options = Options([0; CONSTRAINTS]);

    pub fn of(board: &Board) -> Options {
        let mut options = Options::NONE;
        let (cells, houses) = options.0.split_at_mut(81);
        for (cell, digits) in Cell::all().zip(cells) {
            *digits = board.digits(cell).indices().bits();
        }
        for (house, places) in House::all().zip(houses.as_chunks_mut::<9>().0) {
            *places = from_fn(|digit| board.places(house, Digit::new(digit)).bits());
        }
        options
    }

    pub fn members(&self, constraint: Constraint) -> impl Iterator<Item = Id> + Clone + use<> {
        constraint.members(self[constraint])
    }

    /// The candidates of the cells that have two or more, in order.
    pub fn undecided(&self) -> impl Iterator<Item = Id> {
        let cells =
            (0..81).map(Constraint).filter(|&cell| self[cell] & self[cell].wrapping_sub(1) != 0);
        cells.flat_map(|cell| self.members(cell))
    }
}

impl Index<Constraint> for Options {
    type Output = u16;

    fn index(&self, constraint: Constraint) -> &u16 {
        &self.0[usize::from(constraint.0)]
    }
}

impl IndexMut<Constraint> for Options {
    fn index_mut(&mut self, constraint: Constraint) -> &mut u16 {
        &mut self.0[usize::from(constraint.0)]
    }
}

/// A set of literals. The two literals of a candidate are neighbouring bits.
#[derive(Clone, Copy, Default)]
pub struct Literals([u64; 23]);

impl Literals {
    pub fn contains(&self, literal: Literal) -> bool {
        self.0[literal.index() / 64] >> (literal.index() % 64) & 1 == 1
    }

    /// Adds a literal, and says whether it is new.
    pub fn insert(&mut self, literal: Literal) -> bool {
        let is_new = !self.contains(literal);
        self.0[literal.index() / 64] |= 1 << (literal.index() % 64);
        is_new
    }

    pub fn for_each(&self, mut visit: impl FnMut(Literal)) {
        for (index, mut word) in (0..).zip(self.0) {
            while word != 0 {
                visit(Literal(index * 64 + word.trailing_zeros() as u16));
                word &= word - 1;
            }
        }
    }
}

impl BitAndAssign<&Literals> for Literals {
    fn bitand_assign(&mut self, other: &Literals) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own &= other);
    }
}
