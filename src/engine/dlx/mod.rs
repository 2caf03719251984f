//! Sudoku as exact cover, on dancing links.
//!
//! Each blank cell is an item, and so is each digit that a house still lacks. Each candidate is an
//! option with four items: its cell, and its digit in the cell's row, column and box.

mod board;
mod houses;
mod locked;
mod matching;

use super::stream::OneByOne;
use super::{Batch, Cancel, End, Outcome, Question, Search, Stream, Visit};
use crate::exact_cover::{Possible, Problem};
use crate::grid::{Puzzle, Shape, bits};
pub(crate) use board::Board;
use houses::Blank;
use matching::{digits_can_be_placed, houses_can_be_filled};

pub(super) fn search_for(shape: Shape) -> Box<dyn Search> {
    Box::new(Dlx { board: Board::new(shape), problem: Problem::new(0, 0), placements: vec![] })
}

/// Searches one puzzle on the calling thread, and returns the batch that holds its answer.
pub(crate) fn search_one(puzzle: Puzzle<'_>, question: Question) -> Batch {
    let mut batch = Batch::new(puzzle.shape);
    batch.push(puzzle);
    OneByOne::new(search_for(puzzle.shape), question, Cancel::default()).run(&mut batch);
    batch
}

struct Dlx {
    board: Board,
    problem: Problem,
    /// The cell and the digit of each option.
    placements: Vec<(u16, u8)>,
}

impl Search for Dlx {
    fn search(
        &mut self,
        puzzle: Puzzle<'_>,
        question: Question,
        cancel: &Cancel,
        visit: Visit<'_>,
    ) -> Outcome {
        if self.board.settle(puzzle).is_err() {
            return Outcome { solutions: 0, guesses: 0, end: End::Exhausted };
        }
        if self.board.blanks.is_empty() {
            if question.kept > 0 {
                visit(&self.board.digits);
            }
            let end = if question.limit == 1 { End::Limit } else { End::Exhausted };
            return Outcome { solutions: 1, guesses: 0, end };
        }
        self.build_problem();
        let search = self.problem.search().restarts(true).cancel_on(cancel.flag());
        let search = search.limit(question.limit).max_guesses(question.max_guesses);
        let mut is_viable = |possible: Possible<'_>| {
            let blanks = remaining(&self.board.blanks, &possible);
            houses_can_be_filled(puzzle.shape, &blanks)
                && digits_can_be_placed(puzzle.shape, &blanks)
        };
        let mut wanted = 0..question.kept;
        let mut keep = |options: &[usize]| {
            let Some(_) = wanted.next() else { return };
            // Each solution fills the same blanks.
            for (cell, digit) in options.iter().map(|&option| self.placements[option]) {
                self.board.digits[usize::from(cell)] = digit;
            }
            visit(&self.board.digits);
        };
        let report = search.pruned(&mut is_viable, (question.kept > 0).then_some(&mut keep));
        Outcome { solutions: report.solutions, guesses: report.guesses, end: report.end }
    }
}

impl Dlx {
    /// States what is left on the board as an exact-cover problem.
    fn build_problem(&mut self) {
        let Board { blanks, missing, .. } = &self.board;
        // The blanks are the first items, and the digits that the houses lack come next.
        let mut items = blanks.len() as u16;
        let mut item_of = [[0; Shape::MAX_SIDE]; 3 * Shape::MAX_SIDE];
        for (item_of, &digits) in item_of.iter_mut().zip(&missing[..self.board.houses()]) {
            for bit in bits(digits) {
                item_of[bit] = items;
                items += 1;
            }
        }
        self.problem.reset(items.into(), 0);
        self.placements.clear();
        for (item, blank) in (0..).zip(blanks) {
            let [row, column, boxed] = blank.houses();
            for bit in bits(blank.candidates) {
                let digit_in = |house: usize| u32::from(item_of[house][bit]);
                self.problem.add_unchecked([
                    item,
                    digit_in(row),
                    digit_in(column),
                    digit_in(boxed),
                ]);
                self.placements.push((blank.cell, bit as u8 + 1));
            }
        }
    }
}

/// The blanks that a search has yet to fill, with the candidates that it has left them. Options are
/// numbered as [`Dlx::build_problem`] adds them.
fn remaining(blanks: &[Blank], possible: &Possible<'_>) -> Vec<Blank> {
    let mut options = 0..;
    let narrow = |&blank: &Blank| {
        let digits = bits(blank.candidates).zip(&mut options);
        let candidates =
            digits.map(|(bit, option)| u32::from(possible.contains(option)) << bit).sum();
        (candidates != 0).then_some(Blank { candidates, ..blank })
    };
    blanks.iter().filter_map(narrow).collect()
}

#[cfg(test)]
mod tests;
