//! Locked candidates: a digit's places in one house all lie in a second house too.

use crate::logic::board::{Board, Digits};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::or;
use crate::logic::pattern::Lock;

pub(crate) fn pointing(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for &lock in board.locks().iter().filter(|lock| lock.base.is_box()) {
        offer(board, lock, sink);
    }
}

pub(crate) fn claiming(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for &lock in board.locks().iter().filter(|lock| !lock.base.is_box()) {
        offer(board, lock, sink);
    }
}

fn offer(board: &Board, lock: Lock, sink: &mut dyn FindingSink) {
    let Lock { base, cover, digit } = lock;
    sink.remove_digit(digit, lock.targets(board), || {
        let cells = board.cells(digit) & base.cells();
        let text = format!(
            "The {digit} of {base} must be in {}, so there is no other {digit} in {cover}.",
            or(cells.iter())
        );
        Reason::pattern(board, cells, Digits::of(digit), text)
    });
}
