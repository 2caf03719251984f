//! Singles: a cell with one digit left, or a digit with one place left.

use crate::logic::board::{Board, Candidate, Candidates, Cells, House, Need};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;

/// The number of searches for singles. They are the first rows of the table of techniques.
pub(crate) const SEARCHES: usize = 3;

/// A hidden single is harder to spot along a line than in a box.
const EFFORT_IN_A_LINE: usize = 3;

/// The single that the three searches below would take, as its row in the table of techniques, its
/// effort and its candidate. Most steps are singles, and this is far faster than a search through a
/// sink.
pub(crate) fn easiest(board: &Board) -> Option<(usize, usize, Candidate)> {
    if let Some(single) = board.nearly_full().find_map(|house| board.hidden_singles(house).next()) {
        return Some((0, 0, single));
    }
    let first = |house| board.hidden_singles(house).next();
    (House::boxes().find_map(first).map(|single| (1, 0, single)))
        .or_else(|| Some((1, EFFORT_IN_A_LINE, House::lines().find_map(first)?)))
        .or_else(|| Some((2, 0, board.options(Need::Cell(board.naked_singles().first()?)).next()?)))
}

pub(crate) fn full_house(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for house in board.nearly_full() {
        for single in board.hidden_singles(house) {
            let text = || format!("{} is the last empty cell of {house}.", single.cell);
            if !offer(sink, 0, single, house.cells(), text) {
                return;
            }
        }
    }
}

pub(crate) fn hidden(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for house in House::boxes().chain(House::lines()) {
        let effort = if house.is_box() { 0 } else { EFFORT_IN_A_LINE };
        for single in board.hidden_singles(house) {
            let text = || format!("In {house}, only {} can be {}.", single.cell, single.digit);
            if !offer(sink, effort, single, house.cells(), text) {
                return;
            }
        }
    }
}

pub(crate) fn naked(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for single in board.naked_singles().iter().flat_map(|cell| board.options(Need::Cell(cell))) {
        let text = || format!("Every digit but {} is ruled out of {}.", single.digit, single.cell);
        if !offer(sink, 0, single, Cells::of(single.cell), text) {
            return;
        }
    }
}

/// Offers a single, and says whether the sink wants more.
fn offer(
    sink: &mut dyn FindingSink,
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
