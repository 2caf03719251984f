//! The batches in flight, and the writing of results into them.

use std::collections::VecDeque;

use super::node::Node;
use super::tally::{Stop, Tally};
use super::vector::Vector;
use crate::engine::{Batch, Cancel, Outcome, Question, Search, dlx};
use crate::grid::Shape;

pub(super) struct Ledger {
    pub question: Question,
    pub cancel: Cancel,
    batches: VecDeque<Account>,
    /// The serial number of the oldest batch.
    oldest: u32,
    /// For stubborn puzzles, which most runs never meet.
    dlx: Option<Box<dyn Search>>,
}

struct Account {
    batch: Batch,
    unfinished: usize,
}

/// A puzzle's place in the ledger.
#[derive(Clone, Copy, Default)]
pub(super) struct Ticket {
    /// The batch's serial number, which wraps.
    pub batch: u32,
    pub index: u32,
}

impl Ledger {
    pub fn new(question: Question, cancel: Cancel) -> Ledger {
        Ledger { question, cancel, batches: VecDeque::new(), oldest: 0, dlx: None }
    }

    /// Takes a batch, and returns its serial number.
    pub fn open(&mut self, mut batch: Batch) -> u32 {
        assert_eq!(batch.shape(), Shape::CLASSIC);
        batch.prepare(self.question);
        let serial = self.oldest.wrapping_add(self.batches.len() as u32);
        self.batches.push_back(Account { unfinished: batch.len(), batch });
        serial
    }

    #[inline(always)]
    pub fn batch(&mut self, serial: u32) -> &Batch {
        &self.account(serial).batch
    }

    #[inline(always)]
    fn account(&mut self, serial: u32) -> &mut Account {
        &mut self.batches[serial.wrapping_sub(self.oldest) as usize]
    }

    #[inline(always)]
    pub fn keep_solution<V: Vector>(&mut self, ticket: Ticket, solved: &Node) {
        if self.question.keep_solution {
            solved.write_solution::<V>(
                self.account(ticket.batch).batch.classic_solution(ticket.index as usize),
            );
        }
    }

    #[inline(always)]
    pub fn close(&mut self, ticket: Ticket, tally: Tally, stop: Stop) {
        let outcome = match stop {
            Stop::Ended(end) => Outcome { solutions: tally.solutions, guesses: tally.guesses, end },
            Stop::Stubborn => self.hand_over(ticket, tally.guesses),
        };
        let account = self.account(ticket.batch);
        account.batch.set_outcome(ticket.index as usize, outcome);
        account.unfinished -= 1;
    }

    /// Searches a puzzle afresh on dancing links, with what is left of its budget.
    #[cold]
    fn hand_over(&mut self, ticket: Ticket, spent: u64) -> Outcome {
        let question = Question { max_guesses: self.question.max_guesses - spent, ..self.question };
        let cancel = self.cancel.clone();
        let mut dlx = self.dlx.take().unwrap_or_else(|| dlx::search_for(Shape::CLASSIC));
        let (puzzle, _, solution) = self.account(ticket.batch).batch.entry(ticket.index as usize);
        let outcome = dlx.search(puzzle, question, &cancel, solution);
        self.dlx = Some(dlx);
        Outcome { guesses: spent + outcome.guesses, ..outcome }
    }

    /// Stops waiting for the unfinished puzzles, whose outcomes still say that they were cancelled.
    pub fn write_off(&mut self) {
        self.batches.iter_mut().for_each(|account| account.unfinished = 0);
    }

    pub fn take_finished(&mut self) -> Option<Batch> {
        let account = self.batches.pop_front_if(|account| account.unfinished == 0)?;
        self.oldest = self.oldest.wrapping_add(1);
        Some(account.batch)
    }
}
