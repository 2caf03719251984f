//! Locked candidates: a digit's places in one house all lie in a second house too.

use crate::logic::board::{Board, Digit, Digits, House, Nine};
use crate::logic::finding::{Changes, Reason, Sink};
use crate::logic::survey::Survey;
use crate::logic::words::or;

pub(crate) fn pointing(board: &Survey<'_>, sink: &mut dyn Sink) {
    let changes = sink.changes();
    House::boxes().for_each(|base| find(board, base, changes, sink));
}

pub(crate) fn claiming(board: &Survey<'_>, sink: &mut dyn Sink) {
    let changes = sink.changes();
    House::lines().for_each(|base| find(board, base, changes, sink));
}

fn find(board: &Board, base: House, changes: Changes, sink: &mut dyn Sink) {
    if !changes.touch(base) {
        return;
    }
    let in_one_segment = |digit| base.segment_holds(board.places(base, Digit::new(digit)));
    for digit in (Nine::matching(in_one_segment).digits() & changes.digits).iter() {
        let cells = board.cells(digit) & base.cells();
        for cover in cells.common_houses().filter(|cover| cover.is_box() != base.is_box()) {
            sink.remove_digit(digit, (board.cells(digit) & cover.cells()) - cells, || {
                let text = format!(
                    "The {digit} of {base} must be in {}, so there is no other {digit} in {cover}.",
                    or(cells.iter())
                );
                Reason::pattern(board, cells, Digits::of(digit), text)
            });
        }
    }
}
