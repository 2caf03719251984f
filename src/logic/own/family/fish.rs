//! Fish: a digit's places in N parallel lines all lie in N crossing lines.

use std::array;

use crate::logic::board::{Board, Cells, Digit, Digits, House, Nine};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::and;
use crate::logic::pattern::each_tight_choice;

/// The name of some parallel lines, and the line with an index.
type Direction = (&'static str, fn(usize) -> House);

const ROWS: Direction = ("rows", House::row);
const COLUMNS: Direction = ("columns", House::column);

pub(crate) fn find<const N: usize>(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for digit in board.reducible(sink.changes().digits).iter() {
        along(board, digit, N, [ROWS, COLUMNS], sink);
        along(board, digit, N, [COLUMNS, ROWS], sink);
    }
}

fn along(
    board: &Board,
    digit: Digit,
    size: usize,
    ways: [Direction; 2],
    sink: &mut dyn FindingSink,
) {
    let [base, cover] = ways;
    let places_in = |(_, line): Direction, lines: Nine| {
        lines.iter().fold(Cells::default(), |all, index| all | line(index).cells())
            & board.cells(digit)
    };
    let name = |(name, _): Direction, lines: Nine| {
        format!("{name} {}", and(lines.iter().map(|index| index + 1)))
    };
    // A line in which the digit is placed has no places for it, and so is never chosen.
    let sets = array::from_fn(|index| board.places(base.1(index), digit));
    each_tight_choice(&sets, size, &mut |bases, covers| {
        let body = places_in(base, bases);
        sink.remove_digit(digit, places_in(cover, covers) - body, || {
            let text = format!(
                "The {digit}s of {} fit only in {} ({}), so those {} have no other {digit}.",
                name(base, bases),
                name(cover, covers),
                and(body.iter()),
                cover.0
            );
            Reason::pattern(board, body, Digits::of(digit), text)
        });
    });
}
