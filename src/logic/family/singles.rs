//! Singles: a cell with one digit left, or a digit with one place left.

use crate::logic::board::{Board, Candidate, Candidates, Cells, Digit, House};
use crate::logic::finding::{Reason, Sink};
use crate::logic::survey::Survey;

/// A hidden single is harder to spot along a line than in a box.
const EFFORT_IN_A_LINE: usize = 3;

pub(crate) fn full_house(board: &Survey<'_>, sink: &mut dyn Sink) {
    for house in House::all() {
        if let Some(digit) = board.missing(house).only()
            && let Some(single) = only_place(board, house, digit)
        {
            let text = || format!("{} is the last empty cell of {house}.", single.cell);
            if !offer(sink, 0, single, house.cells(), text) {
                return;
            }
        }
    }
}

pub(crate) fn hidden(board: &Survey<'_>, sink: &mut dyn Sink) {
    for house in House::boxes().chain(House::lines()) {
        let effort = if house.is_box() { 0 } else { EFFORT_IN_A_LINE };
        for single in Digit::all().filter_map(|digit| only_place(board, house, digit)) {
            let text = || format!("In {house}, only {} can be {}.", single.cell, single.digit);
            if !offer(sink, effort, single, house.cells(), text) {
                return;
            }
        }
    }
}

pub(crate) fn naked(board: &Survey<'_>, sink: &mut dyn Sink) {
    for cell in board.open().iter() {
        if let Some(digit) = board.digits(cell).only() {
            let text = || format!("Every digit but {digit} is ruled out of {cell}.");
            if !offer(sink, 0, cell.with(digit), Cells::of(cell), text) {
                return;
            }
        }
    }
}

fn only_place(board: &Board, house: House, digit: Digit) -> Option<Candidate> {
    board.places(house, digit).only().map(|position| house.cell(position).with(digit))
}

/// Offers a single, and says whether the sink wants more.
fn offer(
    sink: &mut dyn Sink,
    effort: usize,
    single: Candidate,
    cells: Cells,
    text: impl Fn() -> String,
) -> bool {
    let reason =
        || Reason { text: text(), cells, primary: Candidates::of(single), ..Reason::default() };
    sink.place(effort, single, reason);
    sink.wants(effort)
}
