//! Locked candidates: a digit's places in one house all lie in a second house too.

use crate::logic::board::{Board, Digits, House};
use crate::logic::step::{Reason, Sink};
use crate::logic::survey::Survey;
use crate::logic::words::or;

pub(crate) fn pointing(board: &Survey<'_>, sink: &mut dyn Sink) {
    House::boxes().for_each(|base| find(board, base, sink));
}

pub(crate) fn claiming(board: &Survey<'_>, sink: &mut dyn Sink) {
    House::lines().for_each(|base| find(board, base, sink));
}

fn find(board: &Board, base: House, sink: &mut dyn Sink) {
    for digit in board.missing(base).iter() {
        let cells = board.cells(digit) & base.cells();
        for cover in cells.common_houses().filter(|cover| cover.is_box() != base.is_box()) {
            sink.remove_digit(digit, (board.cells(digit) & cover.cells()) - cells, || {
                let text = format!(
                    "In {base}, {digit} must be in {}, so it is nowhere else in {cover}.",
                    or(cells.iter())
                );
                Reason::pattern(board, cells, Digits::of(digit), text)
            });
        }
    }
}
