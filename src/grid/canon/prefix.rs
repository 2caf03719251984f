//! The first rows of an equivalent grid, and the ways to add one more.

use std::array;

use crate::grid::bits;

/// A row of the grid, or of its transpose.
pub(super) struct Line {
    /// 0 to 8 for the rows, and 9 to 17 for the columns.
    number: usize,
    pub digits: [u8; 9],
    /// The set of places that hold a clue.
    clues: u16,
}

impl Line {
    pub fn all(cells: &[u8; 81]) -> [Line; 18] {
        array::from_fn(|number| {
            let (start, step) = if number < 9 { (number * 9, 1) } else { (number - 9, 9) };
            let digits: [u8; 9] = array::from_fn(|place| cells[start + place * step]);
            let clues = (0..9).map(|place| u16::from(digits[place] != 0) << place).sum();
            Line { number, digits, clues }
        })
    }

    /// The number of clues in each of the line's three boxes, in ascending order.
    pub fn sorted_counts(&self) -> [u8; 3] {
        let [a, b, c] = [0, 3, 6].map(|column| self.clues_beside(column));
        let (least, most) = (a.min(b).min(c), a.max(b).max(c));
        [least, a + b + c - least - most, most]
    }

    /// The number of clues in the stack of `column`.
    fn clues_beside(&self, column: u8) -> u8 {
        [0, 1, 1, 2, 1, 2, 2, 3][usize::from(self.clues >> (column - column % 3) & 7)]
    }
}

/// The labels of a row, four bits each with the first on top, so that they compare as rows do.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spelling(pub u64);

impl Spelling {
    pub const MAX: Spelling = Spelling(u64::MAX);

    pub fn labels(self) -> [u8; 9] {
        array::from_fn(|place| (self.0 >> (32 - 4 * place) & 15) as u8)
    }
}

/// Some lines of the grid taken as first rows, with an order of columns and labels for digits.
///
/// Blanks sort first, so free columns lead their stack, and wholly free stacks lead the grid.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// The column in each place.
    columns: [u8; 9],
    /// The label of each digit, with 0 for the blank.
    labels: [u8; 10],
    last_label: u8,
    /// The set of columns that are blank in every row taken.
    free: u16,
    /// The set of lines taken.
    taken: u32,
}

const UNLABELLED: u8 = u8::MAX;

impl Prefix {
    pub const EMPTY: Prefix = Prefix::with_columns([0, 1, 2, 3, 4, 5, 6, 7, 8]);

    pub const fn with_columns(columns: [u8; 9]) -> Prefix {
        let mut labels = [UNLABELLED; 10];
        labels[0] = 0;
        Prefix { columns, labels, last_label: 0, free: 0o777, taken: 0 }
    }

    /// Takes `line` as the next row, with the columns as they stand.
    pub fn push(&mut self, line: &Line) -> Spelling {
        self.taken |= 1 << line.number;
        self.free &= !line.clues;
        Spelling(self.columns.iter().fold(0, |spelling, &column| {
            let label = &mut self.labels[usize::from(line.digits[usize::from(column)])];
            *label = (*label).min(self.last_label + 1);
            self.last_label = self.last_label.max(*label);
            spelling << 4 | u64::from(*label)
        }))
    }

    /// The lines that may come next: the rest of an unfinished band, or else any of a new band.
    pub fn next_lines(&self) -> impl Iterator<Item = usize> {
        let begun = ((self.taken | self.taken >> 1 | self.taken >> 2) & 0o111_111) * 7;
        let parallel = if self.taken & 0o777 != 0 { 0o777 } else { 0o777_000 };
        bits(!self.taken & if begun == self.taken { parallel } else { begun })
    }

    /// Visits each order of the free columns that puts the blanks of `line` first.
    pub fn arrange(self, line: &Line, visit: &mut impl FnMut(Prefix)) {
        if self.free & line.clues == 0 { visit(self) } else { self.arrange_stacks(0, line, visit) }
    }

    /// Orders the free stacks from the place `start` on, those with fewer clues first.
    fn arrange_stacks(self, start: usize, line: &Line, visit: &mut impl FnMut(Prefix)) {
        let rivals = (start..9).step_by(3).take_while(|&place| self.is_free(place + 2));
        let clues = |place: usize| line.clues_beside(self.columns[place]);
        let Some(fewest) = rivals.clone().map(clues).min() else {
            return self.arrange_columns(0, line, visit);
        };
        for rival in rivals.filter(|&rival| clues(rival) == fewest) {
            let mut next = self;
            (0..3).for_each(|offset| next.columns.swap(start + offset, rival + offset));
            next.arrange_stacks(start + 3, line, visit);
            if fewest == 0 {
                break; // Blank stacks stay free.
            }
        }
    }

    /// Orders the free columns within each stack, from the place `start` on, blank ones first.
    fn arrange_columns(self, start: usize, line: &Line, visit: &mut impl FnMut(Prefix)) {
        let contested = |&place: &usize| place % 3 != 2 && self.is_free(place + 1);
        let Some(place) = (start..9).find(contested) else { return visit(self) };
        let rivals = (place..place - place % 3 + 3).filter(|&rival| self.is_free(rival));
        let mut choose = |rival| {
            let mut next = self;
            next.columns.swap(place, rival);
            next.arrange_columns(place + 1, line, visit);
        };
        match rivals.clone().find(|&rival| line.clues >> self.columns[rival] & 1 == 0) {
            Some(blank) => choose(blank),
            None => rivals.for_each(choose),
        }
    }

    fn is_free(&self, place: usize) -> bool {
        self.free >> self.columns[place] & 1 != 0
    }
}

/// The prefixes of one length whose last row is the smallest that was offered.
pub(super) struct Best {
    pub spelling: Spelling,
    pub prefixes: Vec<Prefix>,
}

impl Best {
    pub fn new() -> Best {
        Best { spelling: Spelling::MAX, prefixes: Vec::with_capacity(32) }
    }

    pub fn clear(&mut self) {
        self.spelling = Spelling::MAX;
        self.prefixes.clear();
    }

    /// Considers `line` as the next row of `prefix`, whose columns are arranged for it.
    pub fn offer(&mut self, mut prefix: Prefix, line: &Line) {
        let spelling = prefix.push(line);
        if spelling < self.spelling {
            self.spelling = spelling;
            self.prefixes.clear();
        }
        if spelling == self.spelling {
            self.prefixes.push(prefix);
        }
    }
}
