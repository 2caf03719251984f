//! Subsets: N cells of a house that hold only N digits, or N digits that fit only N cells.

use std::array;

use crate::logic::board::{Board, Candidates, Digit, Digits, House, Nine};
use crate::logic::finding::{Changes, Reason, Sink};
use crate::logic::survey::Survey;
use crate::logic::words::and;

pub(crate) fn naked<const N: usize>(board: &Survey<'_>, sink: &mut dyn Sink) {
    for house in houses(board, N, sink.changes()) {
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

pub(crate) fn hidden<const N: usize>(board: &Survey<'_>, sink: &mut dyn Sink) {
    for house in houses(board, N, sink.changes()) {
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
fn houses(board: &Board, size: usize, changes: Changes) -> impl Iterator<Item = House> {
    House::all().filter(move |&house| changes.touch(house) && board.missing(house).len() > size)
}

/// Visits each choice of `size` of the sets, none of them empty, whose union has `size` members
/// too. It is given the choice and the union. Subsets and fish are all this one pattern.
pub(super) fn each_tight_choice(sets: &[Nine; 9], size: usize, visit: &mut dyn FnMut(Nine, Nine)) {
    let filled = Nine::matching(|index| !sets[index].is_empty());
    extend(sets, size, filled, (Nine::default(), Nine::default()), visit);
}

fn extend(
    sets: &[Nine; 9],
    size: usize,
    untried: Nine,
    (chosen, union): (Nine, Nine),
    visit: &mut dyn FnMut(Nine, Nine),
) {
    let wanted = size - chosen.len();
    let mut untried = untried & Nine::matching(|index| (union | sets[index]).len() <= size);
    while let Some(index) = untried.first().filter(|_| untried.len() >= wanted) {
        untried = untried.rest();
        let (chosen, union) = (chosen | Nine::of(index), union | sets[index]);
        if wanted > 1 {
            extend(sets, size, untried, (chosen, union), visit);
        } else if union.len() == size {
            visit(chosen, union);
        }
    }
}
