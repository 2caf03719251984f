//! The batches in flight, and the writing of results into them.

use std::collections::VecDeque;

use super::counts::{Counts, Stop};
use super::node::Node;
use crate::engine::vector::Vector;
use crate::engine::{Batch, Cancel, Outcome, Question, Search, dlx};
use crate::grid::Shape;

pub(super) struct InFlight {
    pub question: Question,
    pub cancel: Cancel,
    batches: VecDeque<Batch>,
    oldest: u32,
    /// For the puzzles that are handed over. Most runs have none.
    dlx: Option<Box<dyn Search>>,
}

/// A puzzle's place among the batches in flight.
#[derive(Clone, Copy, Default)]
pub(super) struct PuzzleId {
    /// The batch's serial number, which wraps.
    pub batch: u32,
    pub index: u32,
}

impl InFlight {
    pub fn new(question: Question, cancel: Cancel) -> InFlight {
        InFlight { question, cancel, batches: VecDeque::new(), oldest: 0, dlx: None }
    }

    /// Takes a batch, and returns its serial number.
    pub fn open(&mut self, mut batch: Batch) -> u32 {
        assert_eq!(batch.shape(), Shape::CLASSIC);
        batch.prepare(self.question);
        let serial = self.oldest.wrapping_add(self.batches.len() as u32);
        self.batches.push_back(batch);
        serial
    }

    #[inline(always)]
    pub fn batch(&mut self, serial: u32) -> &mut Batch {
        &mut self.batches[serial.wrapping_sub(self.oldest) as usize]
    }

    #[inline(always)]
    pub fn keep_solution<V: Vector>(&mut self, id: PuzzleId, nth: u64, solved: &Node) {
        let batch = self.batch(id.batch);
        solved.write_solution::<V>(batch.classic_solution(id.index as usize, nth));
    }

    #[inline(always)]
    pub fn close(&mut self, id: PuzzleId, counts: Counts, stop: Stop) {
        let Counts { solutions, guesses } = counts;
        match stop {
            Stop::Ended(end) => self.set_outcome(id, Outcome { solutions, guesses, end }),
            Stop::HandOver => self.hand_over(id, guesses),
        }
    }

    #[inline(always)]
    fn set_outcome(&mut self, id: PuzzleId, outcome: Outcome) {
        self.batch(id.batch).set_outcome(id.index as usize, outcome);
    }

    /// Searches a puzzle afresh on dancing links, with what is left of its budget.
    #[cold]
    fn hand_over(&mut self, id: PuzzleId, spent: u64) {
        let question = Question { max_guesses: self.question.max_guesses - spent, ..self.question };
        let cancel = self.cancel.clone();
        let mut dlx = self.dlx.take().unwrap_or_else(|| dlx::search_for(Shape::CLASSIC));
        let outcome = {
            let (puzzle, mut keep) = self.batch(id.batch).entry(id.index as usize);
            dlx.search(puzzle, question, &cancel, &mut keep)
        };
        self.dlx = Some(dlx);
        self.set_outcome(id, Outcome { guesses: spent + outcome.guesses, ..outcome });
    }

    /// The serial number of the oldest batch.
    pub fn oldest(&self) -> u32 {
        self.oldest
    }

    pub fn take_oldest(&mut self) -> Option<Batch> {
        let batch = self.batches.pop_front()?;
        self.oldest = self.oldest.wrapping_add(1);
        Some(batch)
    }
}
