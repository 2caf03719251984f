//! While puzzles keep coming, each has one lane and searches depth first with its own stack.

use std::ops::ControlFlow::Break;

use super::LANES;
use super::drain::{self, Unfinished};
use super::events::Events;
use super::frontier::Frontier;
use super::kernel::{Kernel, LaneSet};
use super::ledger::{Ledger, Ticket};
use super::node::Node;
use super::tally::{Stop, Tally};
use super::vector::Vector;
use crate::engine::{Batch, Cancel, End, Question, Stream};

pub(super) struct Lanes<V> {
    kernel: Box<Kernel<V>>,
    searches: Box<[LaneSearch; LANES]>,
    /// The lanes without a puzzle. A round runs only when there is none.
    vacant: Vec<u8>,
    ledger: Ledger,
}

#[derive(Default)]
struct LaneSearch {
    ticket: Ticket,
    tally: Tally,
    /// The branches not taken yet, the next one last.
    waiting: Vec<Node>,
}

impl<V: Vector> Lanes<V> {
    pub fn new(question: Question, cancel: Cancel) -> Self {
        Lanes {
            kernel: Kernel::new(),
            searches: Box::new(std::array::from_fn(|_| LaneSearch::default())),
            vacant: (0..=u8::MAX).collect(),
            ledger: Ledger::new(question, cancel),
        }
    }

    /// Starts each puzzle of a batch as a lane falls vacant.
    #[inline(always)]
    fn start_all(&mut self, serial: u32, len: usize) {
        let mut next = 0;
        while next < len && !self.ledger.cancel.is_set() {
            if self.vacant.is_empty() {
                self.round();
            }
            let batch = self.ledger.batch(serial);
            let staying = self.vacant.len().saturating_sub(len - next);
            for &lane in &self.vacant[staying..] {
                let search = &mut self.searches[usize::from(lane)];
                search.ticket = Ticket { batch: serial, index: next };
                search.tally = Tally::default();
                self.kernel.nodes[usize::from(lane)].load::<V>(batch.classic_puzzle(next));
                next += 1;
            }
            self.vacant.truncate(staying);
        }
    }

    #[inline(always)]
    fn round(&mut self) {
        let verdicts = self.kernel.round();
        let twins =
            if self.ledger.question.keep_solution { LaneSet::EMPTY } else { verdicts.twins };
        twins.for_each(
            #[inline(always)]
            |lane| self.count_twins(lane),
        );
        (verdicts.stuck - twins).for_each(
            #[inline(always)]
            |lane| self.guess(lane),
        );
        verdicts.solved.for_each(
            #[inline(always)]
            |lane| self.record_solution(lane),
        );
        verdicts.dead.for_each(
            #[inline(always)]
            |lane| self.backtrack(lane),
        );
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let (search, node) = (&mut self.searches[lane], &mut self.kernel.nodes[lane]);
        if let Break(stop) = search.tally.add_guesses(1, &self.ledger.question) {
            return self.vacate(lane, stop);
        }
        search.waiting.push(*node);
        node.guess(search.waiting.last_mut().expect("just pushed"));
    }

    #[inline(always)]
    fn count_twins(&mut self, lane: usize) {
        match self.searches[lane].tally.add(Events::TWINS, &self.ledger.question) {
            Break(stop) => self.vacate(lane, stop),
            _ => self.backtrack(lane),
        }
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let search = &mut self.searches[lane];
        if search.tally.solutions == 0 {
            self.ledger.keep_solution::<V>(search.ticket, &self.kernel.nodes[lane]);
        }
        match search.tally.add_solution(&self.ledger.question) {
            Break(stop) => self.vacate(lane, stop),
            _ => self.backtrack(lane),
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.searches[lane].waiting.pop() {
            Some(node) => self.kernel.nodes[lane] = node,
            None => self.vacate(lane, Stop::Ended(End::Exhausted)),
        }
    }

    #[inline(always)]
    fn vacate(&mut self, lane: usize, stop: Stop) {
        let search = &mut self.searches[lane];
        self.ledger.close(search.ticket, search.tally, stop);
        search.waiting.clear();
        self.vacant.push(lane as u8);
    }

    /// Takes every search out of its lane.
    fn evict(&mut self) -> Vec<Unfinished> {
        let mut busy = [true; LANES];
        self.vacant.iter().for_each(|&lane| busy[usize::from(lane)] = false);
        let evict = |lane: usize| {
            self.vacant.push(lane as u8);
            let LaneSearch { ticket, tally, waiting } = &mut self.searches[lane];
            let frontier =
                Frontier::new(waiting.drain(..).chain([self.kernel.nodes[lane]]).collect());
            Unfinished { ticket: *ticket, tally: *tally, frontier }
        };
        (0..LANES).filter(|&lane| busy[lane]).map(evict).collect()
    }
}

impl<V: Vector> Stream for Lanes<V> {
    fn feed(&mut self, batch: Batch) {
        let len = batch.len();
        let serial = self.ledger.open(batch);
        V::enabled(
            #[inline(always)]
            || self.start_all(serial, len),
        );
        if self.ledger.cancel.is_set() {
            self.drain();
        }
    }

    fn drain(&mut self) {
        let searches = self.evict();
        drain::finish(searches, &mut self.kernel, &mut self.ledger);
    }

    fn finished(&mut self) -> Option<Batch> {
        self.ledger.take_finished()
    }
}
