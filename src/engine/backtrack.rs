//! The reference: fill the first empty cell with each digit that fits, in ascending order.
//!
//! It shares no search code with the other engines, so that it can check them.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Cancel, End, Outcome, Question, Search, Visit};
use crate::grid::{Puzzle, Shape};

pub(super) struct Backtrack;

impl Search for Backtrack {
    fn search(
        &mut self,
        puzzle: Puzzle<'_>,
        question: Question,
        cancel: &Cancel,
        visit: Visit<'_>,
    ) -> Outcome {
        let mut walk = Walk {
            puzzle,
            question,
            cancel,
            visit,
            cells: vec![0; puzzle.shape.cells()],
            used: [[0; Shape::MAX_SIDE]; 3],
            outcome: Outcome::default(),
        };
        let stopped = if walk.place_givens() { walk.fill_from(0).break_value() } else { None };
        Outcome { end: stopped.unwrap_or(End::Exhausted), ..walk.outcome }
    }
}

struct Walk<'a, 's> {
    puzzle: Puzzle<'a>,
    question: Question,
    cancel: &'a Cancel,
    visit: Visit<'s>,
    cells: Vec<u8>,
    /// The digits in each row, each column and each box.
    used: [[u32; Shape::MAX_SIDE]; 3],
    outcome: Outcome,
}

impl Walk<'_, '_> {
    /// Returns false if a given does not fit.
    fn place_givens(&mut self) -> bool {
        for (cell, &digit) in self.puzzle.givens.iter().enumerate() {
            if digit != 0 {
                if self.fitting_digits(cell) == 0 {
                    return false;
                }
                self.toggle(cell, digit);
            }
        }
        true
    }

    fn fill_from(&mut self, start: usize) -> ControlFlow<End> {
        if self.cancel.is_set() {
            return Break(End::Cancelled);
        }
        let Some(cell) = (start..self.cells.len()).find(|&cell| self.cells[cell] == 0) else {
            return self.record_solution();
        };
        let mut untried = self.fitting_digits(cell);
        while untried != 0 {
            let digit = untried.trailing_zeros() as u8 + 1;
            untried &= untried - 1;
            if untried != 0 {
                if self.outcome.guesses == self.question.max_guesses {
                    return Break(End::GaveUp);
                }
                self.outcome.guesses += 1;
            }
            self.toggle(cell, digit);
            self.fill_from(cell + 1)?;
            self.toggle(cell, digit);
        }
        Continue(())
    }

    fn record_solution(&mut self) -> ControlFlow<End> {
        if self.outcome.solutions < self.question.kept {
            (self.visit)(&self.cells);
        }
        self.outcome.solutions += 1;
        if self.outcome.solutions == self.question.limit { Break(End::Limit) } else { Continue(()) }
    }

    fn fitting_digits(&self, cell: usize) -> u32 {
        let houses = self.puzzle.shape.houses_of(cell);
        houses.iter().fold(self.puzzle.candidates(cell), |digits, house| {
            digits & !self.used[house.kind as usize][house.index]
        })
    }

    /// Writes a digit in an empty cell, or rubs it out again.
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.cells[cell] ^= digit;
        for house in self.puzzle.shape.houses_of(cell) {
            self.used[house.kind as usize][house.index] ^= 1 << (digit - 1);
        }
    }
}
