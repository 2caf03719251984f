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
    batches: VecDeque<Pending>,
    /// The serial number of the oldest batch.
    oldest: u32,
    /// For the puzzles that are handed over. Most runs have none.
    dlx: Option<Box<dyn Search>>,
}

struct Pending {
    batch: Batch,
    unfinished: usize,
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
        self.batches.push_back(Pending { unfinished: batch.len(), batch });
        serial
    }

    #[inline(always)]
    pub fn batch(&mut self, serial: u32) -> &Batch {
        &self.pending(serial).batch
    }

    #[inline(always)]
    fn pending(&mut self, serial: u32) -> &mut Pending {
        &mut self.batches[serial.wrapping_sub(self.oldest) as usize]
    }

    #[inline(always)]
    pub fn keep_solution<V: Vector>(&mut self, id: PuzzleId, nth: u64, solved: &Node) {
        let batch = &mut self.pending(id.batch).batch;
        solved.write_solution::<V>(batch.classic_solution(id.index as usize, nth));
    }

    #[inline(always)]
    pub fn close(&mut self, id: PuzzleId, counts: Counts, stop: Stop) {
        let outcome = match stop {
            Stop::Ended(end) => {
                Outcome { solutions: counts.solutions, guesses: counts.guesses, end }
            }
            Stop::HandOver => self.hand_over(id, counts.guesses),
        };
        let pending = self.pending(id.batch);
        pending.batch.set_outcome(id.index as usize, outcome);
        pending.unfinished -= 1;
    }

    /// Searches a puzzle afresh on dancing links, with what is left of its budget.
    #[cold]
    fn hand_over(&mut self, id: PuzzleId, spent: u64) -> Outcome {
        let question = Question { max_guesses: self.question.max_guesses - spent, ..self.question };
        let cancel = self.cancel.clone();
        let mut dlx = self.dlx.take().unwrap_or_else(|| dlx::search_for(Shape::CLASSIC));
        let outcome = {
            let (puzzle, mut keep) = self.pending(id.batch).batch.entry(id.index as usize);
            dlx.search(puzzle, question, &cancel, &mut keep)
        };
        self.dlx = Some(dlx);
        Outcome { guesses: spent + outcome.guesses, ..outcome }
    }

    /// Stops waiting for the unfinished puzzles, whose outcomes still say that they were cancelled.
    pub fn abandon_unfinished(&mut self) {
        self.batches.iter_mut().for_each(|pending| pending.unfinished = 0);
    }

    pub fn take_finished(&mut self) -> Option<Batch> {
        let pending = self.batches.pop_front_if(|pending| pending.unfinished == 0)?;
        self.oldest = self.oldest.wrapping_add(1);
        Some(pending.batch)
    }
}
