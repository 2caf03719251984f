//! The steps that place a digit without pencil marks: singles, and patterns that uncover a hidden
//! single. Such a pattern's own eliminations are not kept.

use super::basic::{hidden_sets, locks};
use super::hint::Hint;
use super::order;
use crate::logic::board::{Board, Candidate, Digit, House, Nine};
use crate::logic::pattern::Lock;

pub(super) fn hidden_single(board: &Board) -> Option<Hint> {
    let single = |house| board.hidden_singles(house).next();
    // Whichever full house comes first, all are filled before any other step.
    board.nearly_full().find_map(single).map(|last| Hint::place(10, last)).or_else(|| {
        let tenths = |house: House| if house.is_box() { 12 } else { 15 };
        order::houses().find_map(|house| Some(Hint::place(tenths(house), single(house)?)))
    })
}

pub(super) fn naked_single(board: &Board) -> Option<Hint> {
    let cell = board.naked_singles().first()?;
    Some(Hint::place(23, cell.with(board.digits(cell).only()?)))
}

/// Pointing that leaves its digit one place in another box.
///
/// Explainer also has direct claiming, rated 1.9, and never takes it: wherever there is one, the
/// third box of its band or stack has a hidden single or direct pointing.
pub(super) fn pointing(board: &Board) -> Option<Hint> {
    let mut pointing = locks(board).into_iter().filter(|lock| lock.base.is_box());
    pointing.find_map(|lock @ Lock { cover, digit, .. }| {
        let single = lock.targets(board).iter().find_map(|target| {
            let [_, _, square] = target.houses();
            ((square.cells() - cover.cells()) & board.cells(digit)).only()
        })?;
        Some(Hint::place(17, single.with(digit)))
    })
}

/// A hidden pair or triple that leaves another digit one place in its house.
pub(super) fn hidden<const N: usize>(board: &Board) -> Option<Hint> {
    let mut houses = order::houses().filter(|&house| board.missing(house).len() > N);
    let single = houses.find_map(|house| {
        let mut sets = hidden_sets(board, house, N).into_iter();
        sets.find_map(|(_, positions)| single_outside(board, house, positions))
    })?;
    Some(Hint::place([20, 25][N - 2], single))
}

fn single_outside(board: &Board, house: House, positions: Nine) -> Option<Candidate> {
    Digit::all().find_map(|digit| {
        Some(house.cell((board.places(house, digit) - positions).only()?).with(digit))
    })
}
