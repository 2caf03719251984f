//! The bivalue universal grave. If every blank cell has two candidates, and every candidate has two
//! places in each house, the candidates that a solution leaves unused make a second solution.

use crate::logic::board::{Candidates, Digits, Need};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;

/// One candidate alone keeps the board from being such a grave, so it is true.
pub(crate) fn plus_one(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let Some(cell) = (board.open() - board.bivalue()).only() else { return };
    if !board.is_from_givens() || board.digits(cell).len() != 3 {
        return;
    }
    for extra in board.options(Need::Cell(cell)) {
        let two_others = |need| board.options(need).filter(|&option| option != extra).count() == 2;
        if board.house_needs().all(two_others) {
            sink.place(0, extra, || {
                let text = format!(
                    "Without {extra}, every empty cell would have two candidates and every digit \
                     two places in each house, which never leaves exactly one solution."
                );
                Reason::pattern(board, board.open(), Digits::ALL, text)
                    .setting_apart(Candidates::of(extra))
            });
        }
    }
}
