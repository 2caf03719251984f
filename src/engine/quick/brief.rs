//! The quick search within a bound, and what takes over from it.

use crate::engine::backend::Backend;
use crate::engine::{Batch, Cancel, End, Outcome, Question, Search, Visit, dlx};
use crate::grid::{Puzzle, Shape};

/// The guesses that make a search *stubborn*. They take a fraction of a millisecond, and the
/// hardest puzzles known need a tenth of them on average.
pub(super) const STUBBORN: u64 = 1024;

/// Searches a 9x9 puzzle on the calling thread, unless it is stubborn. Some solutions may have
/// been visited by then.
#[inline]
pub(crate) fn search_briefly(
    puzzle: Puzzle<'_>,
    question: Question,
    visit: Visit<'_>,
) -> Option<Outcome> {
    let backend = Backend::chosen().ok().filter(|_| puzzle.shape == Shape::CLASSIC)?;
    let max_guesses = question.max_guesses.min(STUBBORN);
    let outcome = (backend.search_one)(puzzle, Question { max_guesses, ..question }, visit);
    let is_stubborn = outcome.end == End::GaveUp && max_guesses < question.max_guesses;
    (!is_stubborn).then_some(outcome)
}

/// Answers a batch as the lanes would, but for the numbers of guesses, and returns whether it could.
///
/// It cannot if the puzzles are stubborn between them, or if an answer would depend on the order
/// of the search: whether a budget suffices, or which of several solutions is kept.
pub(crate) fn answer_briefly(batch: &mut Batch, question: Question) -> bool {
    if question.max_guesses != u64::MAX {
        return false;
    }
    let keeps = question.kept > 0;
    let limit = if keeps { 2 } else { question.limit };
    let mut max_guesses = STUBBORN;
    batch.prepare(question);
    for index in 0..batch.len() {
        let found = {
            let (puzzle, mut keep) = batch.entry(index);
            search_briefly(puzzle, Question { limit, max_guesses, ..question }, &mut keep)
        };
        let Some(mut outcome) = found else { return false };
        if outcome.end == End::GaveUp || (keeps && outcome.solutions > 1) {
            return false;
        }
        if outcome.solutions == question.limit {
            outcome.end = End::Limit;
        }
        max_guesses -= outcome.guesses;
        batch.set_outcome(index, outcome);
    }
    true
}

/// The quick search, and then dancing links afresh for a stubborn puzzle.
#[derive(Default)]
pub(in crate::engine) struct QuickSearch {
    /// The solutions, held back until it is known that dancing links will not find them again.
    solutions: Vec<u8>,
    dlx: Option<Box<dyn Search>>,
}

impl Search for QuickSearch {
    fn search(
        &mut self,
        puzzle: Puzzle<'_>,
        question: Question,
        cancel: &Cancel,
        visit: Visit<'_>,
    ) -> Outcome {
        self.solutions.clear();
        let mut hold = |cells: &[u8]| self.solutions.extend_from_slice(cells);
        if let Some(outcome) = search_briefly(puzzle, question, &mut hold) {
            self.solutions.chunks(Shape::CLASSIC.cells()).for_each(visit);
            return outcome;
        }
        let dlx = self.dlx.get_or_insert_with(|| dlx::search_for(Shape::CLASSIC));
        let rest = Question { max_guesses: question.max_guesses - STUBBORN, ..question };
        let outcome = dlx.search(puzzle, rest, cancel, visit);
        Outcome { guesses: STUBBORN + outcome.guesses, ..outcome }
    }
}
