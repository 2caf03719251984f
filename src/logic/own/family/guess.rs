//! The last resort. It is no deduction: it asks an engine which candidate is right.

use crate::engine::{Question, search_one};
use crate::grid::{Puzzle, Shape};
use crate::logic::board::{Board, Cells, Digit, Digits};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::or;

/// Guesses in a cell with the fewest candidates.
pub(crate) fn find(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let Some(solution) = solve(board) else { return };
    for cell in board.open().iter() {
        let digit = Digit::new(usize::from(solution[cell.index()]) - 1);
        sink.place(board.digits(cell).len(), cell.with(digit), || {
            let text = format!(
                "No technique makes progress, so this is a guess. {cell} is {}, and a search \
                 shows that {digit} is right.",
                or(board.digits(cell).iter())
            );
            Reason::pattern(board, Cells::of(cell), Digits::ALL, text)
        });
    }
}

fn solve(board: &Board) -> Option<Vec<u8>> {
    let mut marks = [0; 81];
    for each in (*board.candidates() | *board.placed()).iter() {
        marks[each.cell.index()] |= 1 << each.digit.index();
    }
    let puzzle = Puzzle { shape: Shape::CLASSIC, givens: &board.values(), marks: Some(&marks) };
    let batch = search_one(puzzle, Question::SOLVE);
    (batch.outcomes()[0].solutions > 0).then(|| batch.solution(0).to_vec())
}
