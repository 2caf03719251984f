//! Subsets: N cells of a house that hold only N digits, or N digits that fit only N cells.

use std::array;

use crate::logic::board::{Candidates, Digit, Digits, House};
use crate::logic::own::finding::{FindingSink, Reason, Touched};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::and;
use crate::logic::pattern::each_tight_choice;

pub(crate) fn naked<const N: usize>(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for house in houses(board, N, N, sink.changes()) {
        let sets = array::from_fn(|position| board.digits(house.cell(position)).indices());
        each_tight_choice(&sets, N, &mut |positions, digits| {
            let (cells, digits) = (positions.cells_of(house), digits.digits());
            let targets = Candidates::new(house.cells() - cells, digits) & *board.candidates();
            sink.remove(0, targets, || {
                let text = format!(
                    "In {house}, {} can hold only {}, so they use up those digits.",
                    and(cells.iter()),
                    and(digits.iter())
                );
                Reason::pattern(board, cells, digits, text)
            });
        });
    }
}

pub(crate) fn hidden<const N: usize>(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for house in houses(board, N, N + 1, sink.changes()) {
        let sets = array::from_fn(|digit| board.places(house, Digit::new(digit)));
        each_tight_choice(&sets, N, &mut |digits, positions| {
            let (cells, digits) = (positions.cells_of(house), digits.digits());
            let targets = Candidates::new(cells, Digits::ALL - digits) & *board.candidates();
            sink.remove(0, targets, || {
                let text = format!(
                    "In {house}, the digits {} fit only in {}, so they fill those cells.",
                    and(digits.iter()),
                    and(cells.iter())
                );
                Reason::pattern(board, cells, digits, text)
            });
        });
    }
}

/// The houses that may have a new subset of this size, with something outside it to remove.
///
/// The other blanks of the house form a subset of the other kind, hidden for naked or naked for
/// hidden, with the same effect. If they are fewer than `rest`, that subset is the easier one, and
/// an easiest-first walk has already looked for it.
fn houses(
    board: &Survey<'_>,
    size: usize,
    rest: usize,
    changes: Touched,
) -> impl Iterator<Item = House> {
    let fewest = size + if board.is_easiest_first { rest } else { 1 };
    House::all().filter(move |&house| changes.touch(house) & (board.missing(house).len() >= fewest))
}
