//! Locked candidates, subsets and fish. They are steps of their own, and steps inside chains.

use std::array::from_fn;

use super::hint::Hint;
use super::order;
use crate::logic::board::{Board, Candidates, Cells, Digit, Digits, House, Nine};
use crate::logic::pattern::{self, Lock, each_tight_choice};

/// An instance of a pattern that removes something.
pub(super) struct Instance {
    tenths: u8,
    pub targets: Candidates,
    /// The candidates whose absence makes the pattern.
    pub absent: Candidates,
}

/// The hint of the first instance.
pub(super) fn first(instances: Vec<Instance>) -> Option<Hint> {
    instances.first().and_then(|first| Hint::remove(first.tenths, first.targets))
}

/// Every lock of two or three cells: box to column, box to row, column to box, and row to box.
pub(super) fn locks(board: &Board) -> Vec<Lock> {
    let mut locks = pattern::locks(board);
    locks.retain(|lock| board.places(lock.base, lock.digit).len() > 1);
    locks.sort_by_key(|&Lock { base, cover, digit }| {
        let line = if base.is_box() { cover } else { base };
        (!base.is_box(), line.index() < 9, base.index(), cover.index(), digit.index())
    });
    locks
}

pub(super) fn locked(board: &Board) -> Vec<Instance> {
    let instance = |lock: Lock| Instance {
        tenths: if lock.base.is_box() { 26 } else { 28 },
        targets: Candidates::of_digit(lock.digit, lock.targets(board)),
        absent: Candidates::of_digit(lock.digit, lock.base.cells() - lock.cover.cells()),
    };
    locks(board).into_iter().map(instance).collect()
}

pub(super) fn naked<const N: usize>(board: &Board) -> Vec<Instance> {
    let mut found = vec![];
    for house in order::houses().filter(|&house| board.missing(house).len() >= 2 * N) {
        let sets = from_fn(|position| board.digits(house.cell(position)).indices());
        for (positions, digits) in tight_choices(sets, N) {
            let (cells, digits) = (positions.cells_of(house), digits.digits());
            let targets = Candidates::new(house.cells() - cells, digits) & *board.candidates();
            let absent = Candidates::new(cells, Digits::ALL - digits);
            found.push(Instance { tenths: [30, 36, 50][N - 2], targets, absent });
        }
    }
    found.retain(|instance| !instance.targets.is_empty());
    found
}

pub(super) fn hidden<const N: usize>(board: &Board) -> Vec<Instance> {
    let mut found = vec![];
    for house in order::houses().filter(|&house| board.missing(house).len() > 2 * N) {
        for (digits, positions) in hidden_sets(board, house, N) {
            let (cells, digits) = (positions.cells_of(house), digits.digits());
            let targets = Candidates::new(cells, Digits::ALL - digits) & *board.candidates();
            let absent = Candidates::new(house.cells() - cells, digits);
            found.push(Instance { tenths: [34, 40, 54][N - 2], targets, absent });
        }
    }
    found.retain(|instance| !instance.targets.is_empty());
    found
}

/// Each `size` digits that fit only `size` positions of a house, with those positions.
pub(super) fn hidden_sets(board: &Board, house: House, size: usize) -> Vec<(Nine, Nine)> {
    tight_choices(from_fn(|digit| board.places(house, Digit::new(digit))), size)
}

pub(super) fn fish<const N: usize>(board: &Board) -> Vec<Instance> {
    let digits = Digit::all().filter(|&digit| board.placed()[digit].len() + 2 * N <= 9).collect();
    let mut found = along::<N>(board, digits, House::column, House::row);
    found.extend(along::<N>(board, digits, House::row, House::column));
    found
}

fn along<const N: usize>(
    board: &Board,
    digits: Digits,
    base: fn(usize) -> House,
    cover: fn(usize) -> House,
) -> Vec<Instance> {
    let cells = |line: fn(usize) -> House, indices: Nine| {
        indices.iter().fold(Cells::default(), |all, index| all | line(index).cells())
    };
    let mut found = vec![];
    for digit in digits.iter() {
        for (bases, covers) in tight_choices(from_fn(|index| board.places(base(index), digit)), N) {
            let (in_bases, in_covers) = (cells(base, bases), cells(cover, covers));
            let targets = Candidates::of_digit(digit, (in_covers - in_bases) & board.cells(digit));
            let absent = Candidates::of_digit(digit, in_bases - in_covers);
            if !targets.is_empty() {
                found.push((bases, Instance { tenths: [32, 38, 52][N - 2], targets, absent }));
            }
        }
    }
    found.sort_by_key(|(bases, _)| bases.bits());
    found.into_iter().map(|(_, instance)| instance).collect()
}

/// Each choice of `size` sets whose union has `size` members, with that union, in ascending order
/// of the choice's bits. Sets with fewer than two members are never chosen.
fn tight_choices(sets: [Nine; 9], size: usize) -> Vec<(Nine, Nine)> {
    let sets = sets.map(|set| if set.rest().is_empty() { Nine::default() } else { set });
    let mut found = vec![];
    each_tight_choice(&sets, size, &mut |chosen, union| found.push((chosen, union)));
    found.sort_by_key(|(chosen, _)| chosen.bits());
    found
}
