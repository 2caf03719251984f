//! Making a guess that a node names, in one lane, between rounds.

use super::lane::{Lane, Offset};
use super::{Kernel, Node, Vector};
use crate::engine::boxes::{cell_at, three};

/// The [credit](Node::CREDIT) that the other side of a guess loses. That side is searched only
/// after the guess has failed, or has run out of solutions.
const LOST_CREDIT: u8 = 5;

/// One of the guesses that a stuck node may name.
#[derive(Clone, Copy)]
pub(in super::super) enum Guess {
    /// The first, second or third cell.
    Cell(usize),
    Triad,
}

impl<V: Vector> Kernel<V> {
    /// Makes a guess in a lane. `rest` becomes the other side of it.
    #[inline(always)]
    pub fn fork(&mut self, lane: usize, guess: Guess, rest: &mut Node) {
        let mut lane = self.lane(lane);
        let credit = *lane.byte(Offset::of(Node::CREDIT));
        match guess {
            Guess::Cell(slot) => fork_on_cell(&mut lane, slot, rest),
            Guess::Triad => fork_on_triad::<V>(&mut lane, rest),
        }
        rest.0[Node::GUESSES + 2] = Node::NO_GUESS;
        rest.0[Node::CREDIT] = credit.saturating_sub(LOST_CREDIT);
    }

    /// Makes the three guesses of a loose lane, and forgets their other sides.
    #[inline(always)]
    pub fn guess_three_cells(&mut self, lane: usize) {
        let mut lane = self.lane(lane);
        let cells = three!(|slot| Cell::named_in(&mut lane, slot));
        three!(|slot| cells[slot].keep_lowest(&mut lane));
    }
}

/// Guesses that the cell has its lowest digit.
#[inline(always)]
fn fork_on_cell(lane: &mut Lane<'_>, slot: usize, rest: &mut Node) {
    let cell = Cell::named_in(lane, slot);
    lane.read(rest);
    rest.0[usize::from(cell.index)] = cell.keep_lowest(lane);
}

/// Guesses that the digit is in the triad, and so nowhere else in its box.
#[inline(always)]
fn fork_on_triad<V: Vector>(lane: &mut Lane<'_>, rest: &mut Node) {
    let of_digit = &DIGITS[usize::from(*lane.byte(Offset::of(Node::GUESSES + 1)))];
    let [in_triad, beside_triad] = &TRIADS[usize::from(*lane.byte(Offset::of(Node::GUESSES)))];
    three!(|index| {
        let (options, of_digit): (V, V) = (lane.vector(index), of_digit.vector(index));
        rest.set_vector(index, options - (of_digit & in_triad.vector(index)));
        lane.set_vector(index, options - (of_digit & beside_triad.vector(index)));
    });
}

/// The cell that a guess's label names.
#[inline(always)]
pub(super) fn cell_named(label: u8) -> usize {
    CELLS[usize::from(label)].index.into()
}

/// Where a cell's candidates lie in a lane.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Cell {
    index: u8,
    low_digits: Offset,
    /// The byte that has its nine, and the bits there that belong to other cells.
    nines: Offset,
    other_nines: u8,
}

impl Cell {
    #[inline(always)]
    fn named_in(lane: &mut Lane<'_>, slot: usize) -> &'static Cell {
        &CELLS[usize::from(*lane.byte(Offset::of(Node::GUESSES + slot)))]
    }

    /// Strikes all the cell's digits but the lowest, and returns those of them that are below nine.
    #[inline(always)]
    fn keep_lowest(self, lane: &mut Lane<'_>) -> u8 {
        let digits = *lane.byte(self.low_digits);
        // The cell has two digits or more, so the lowest is not the nine.
        let lowest = digits & digits.wrapping_neg();
        *lane.byte(self.low_digits) = lowest;
        *lane.byte(self.nines) &= self.other_nines;
        digits ^ lowest
    }
}

/// The cell that each label names. A label has two bits each for the column and the row in the
/// box, the stack and the band. No label has a 3 in any, so those entries are never used.
static CELLS: [Cell; 256] = {
    const fn named(label: usize) -> Cell {
        let cell = cell_at(label / 64, label / 16 % 4, label / 4 % 4, label % 4) % 81;
        Cell {
            index: cell as u8,
            low_digits: Offset::of(cell),
            nines: Offset::of(Node::NINES + cell / 8),
            other_nines: !(1 << (cell % 8)),
        }
    }
    let (mut cells, mut label) = ([named(0); 256], 0);
    while label < 256 {
        cells[label] = named(label);
        label += 1;
    }
    cells
};

/// The options of each digit.
static DIGITS: [Node; 9] = {
    let (mut nodes, mut option) = ([Node::EMPTY; 9], 0);
    while option < 9 * 81 {
        nodes[option / 81].insert(option % 81, option / 81);
        option += 1;
    }
    nodes
};

/// For each label of a triad, the options in that triad, and those in the rest of its box.
static TRIADS: [[Node; 2]; 24] = {
    let (mut nodes, mut index) = ([[Node::EMPTY; 2]; 24], 0);
    while index < 24 * 81 {
        let (label, line, along, digit) = (index / 81, index / 27 % 3, index / 9 % 3, index % 9);
        let (chute, its_box, its_line) = (label / 4, 1 - label / 2 % 2, 1 - label % 2);
        let cell = match chute {
            band @ 0..3 => cell_at(band, its_box, line, along),
            _ => cell_at(its_box, chute - 3, along, line),
        };
        nodes[label][(line != its_line) as usize].insert(cell, digit);
        index += 1;
    }
    nodes
};
