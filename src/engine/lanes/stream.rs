//! While puzzles keep coming, each has one lane and searches depth first with its own stack.

use std::ops::ControlFlow::{self, Break};

use super::counts::{Counts, Stop};
use super::drain::{self, Unfinished};
use super::events::Events;
use super::frontier::Frontier;
use super::in_flight::{InFlight, PuzzleId};
use super::kernel::{Guess, Kernel, LaneSet, Pace};
use super::node::Node;
use super::stacks::Stacks;
use crate::engine::vector::{LANES, Vector};
use crate::engine::{Batch, Cancel, End, Question, Stream};
use crate::grid::Puzzle;

/// Found by timing. Scoring the triads costs about as much as 20 idle lanes.
const PACE: Pace = Pace { max_moving: 57, max_waiting: 20 };

pub(in crate::engine) struct LaneStream<V> {
    kernel: Kernel<V>,
    in_flight: InFlight,
    /// The lanes without a puzzle. A round runs only when there is none.
    vacant: LaneSet,
    ids: [PuzzleId; LANES],
    counts: [Counts; LANES],
    stacks: Stacks,
    /// Memory for the next drain.
    spare_frontiers: Vec<Frontier>,
}

impl<V: Vector> LaneStream<V> {
    pub fn new(question: Question, cancel: Cancel) -> Self {
        LaneStream {
            kernel: Kernel::new(),
            in_flight: InFlight::new(question, cancel),
            vacant: LaneSet::range(0..LANES),
            ids: [PuzzleId::default(); LANES],
            counts: [Counts::default(); LANES],
            stacks: Stacks::new(),
            spare_frontiers: Vec::new(),
        }
    }

    /// Starts each puzzle of a batch as a lane falls vacant.
    #[inline(always)]
    fn start_all(&mut self, serial: u32, len: usize) {
        let mut next = 0;
        while next < len && !self.in_flight.cancel.is_set() {
            if self.vacant.is_empty() {
                self.round();
            }
            let puzzles = self.in_flight.batch(serial).classic_puzzles();
            self.vacant.take(len - next).for_each(
                #[inline(always)]
                |lane| {
                    self.ids[lane] = PuzzleId { batch: serial, index: next as u32 };
                    self.counts[lane] = Counts::default();
                    self.stacks.clear(lane);
                    // Apart, a node without pencil marks goes straight from registers to its lane.
                    match puzzles(next) {
                        Puzzle { givens, marks: None, .. } => {
                            self.kernel.write(lane, &Node::of_givens::<V>(givens))
                        }
                        marked => self.kernel.write(lane, &Node::root::<V>(marked)),
                    }
                    next += 1;
                },
            );
        }
    }

    /// No processor could predict what becomes of a lane, so each verdict has a loop of its own.
    #[inline(always)]
    fn round(&mut self) {
        let verdicts = self.kernel.round(PACE);
        let twins = verdicts.twins;
        twins.for_each(
            #[inline(always)]
            |lane| self.count_twins(lane),
        );
        let thrice = verdicts.cells[0] & verdicts.cells[1] & verdicts.cells[2];
        self.guess(thrice, None);
        for (slot, lanes) in verdicts.cells.into_iter().enumerate() {
            self.guess(lanes - thrice - twins - self.vacant, Some(Guess::Cell(slot)));
        }
        self.guess(verdicts.triad, Some(Guess::Triad));
        verdicts.solved.for_each(
            #[inline(always)]
            |lane| self.count_solution(lane),
        );
        let at_a_leaf = (verdicts.dead | verdicts.solved | twins) - self.vacant;
        let exhausted = at_a_leaf - self.stacks.occupied::<V>();
        (at_a_leaf - exhausted).for_each(
            #[inline(always)]
            |lane| self.stacks.backtrack(lane, &mut self.kernel),
        );
        exhausted.for_each(
            #[inline(always)]
            |lane| self.close(lane, Stop::Ended(End::Exhausted)),
        );
        self.vacant = self.vacant | exhausted;
    }

    /// Makes one guess in each of `lanes`, or with `None`, all three that it names.
    #[inline(always)]
    fn guess(&mut self, lanes: LaneSet, guess: Option<Guess>) {
        // The stacks outgrow the first-level cache, and a store waits for its line in turn.
        lanes.for_each(
            #[inline(always)]
            |lane| self.stacks.prefetch(lane),
        );
        let question = self.in_flight.question;
        lanes.for_each(
            #[inline(always)]
            |lane| {
                match guess {
                    Some(guess) => self.stacks.fork(lane, guess, &mut self.kernel),
                    None => self.stacks.fork_thrice(lane, &mut self.kernel),
                }
                let flow = self.counts[lane].add_guesses(guess.map_or(3, |_| 1), &question);
                self.vacate_on_break(lane, flow);
            },
        );
    }

    #[inline(always)]
    fn count_twins(&mut self, lane: usize) {
        let (before, question) = (self.counts[lane].solutions, &self.in_flight.question);
        let flow = self.counts[lane].add(Events::TWINS, question);
        if before < question.kept {
            let kept = before..self.counts[lane].solutions.min(question.kept);
            let mut twins = [Node::EMPTY; 2];
            self.kernel.read_twins(lane, twins.each_mut());
            for (nth, solved) in kept.zip(&twins) {
                self.in_flight.keep_solution::<V>(self.ids[lane], nth, solved);
            }
        }
        self.vacate_on_break(lane, flow);
    }

    #[inline(always)]
    fn count_solution(&mut self, lane: usize) {
        let nth = self.counts[lane].solutions;
        if nth < self.in_flight.question.kept {
            self.in_flight.keep_solution::<V>(self.ids[lane], nth, &self.kernel.node(lane));
        }
        let flow = self.counts[lane].add_solution(&self.in_flight.question);
        self.vacate_on_break(lane, flow);
    }

    #[inline(always)]
    fn vacate_on_break(&mut self, lane: usize, flow: ControlFlow<Stop>) {
        if let Break(stop) = flow {
            self.close(lane, stop);
            self.vacant.insert(lane);
        }
    }

    #[inline(always)]
    fn close(&mut self, lane: usize, stop: Stop) {
        self.in_flight.close(self.ids[lane], self.counts[lane], stop);
    }

    /// Takes every search out of its lane.
    fn evict(&mut self) -> Vec<Unfinished> {
        let vacant = std::mem::replace(&mut self.vacant, LaneSet::range(0..LANES));
        let mut nodes = Vec::new();
        let evict = |lane: usize| {
            self.stacks.unload(lane, &mut self.kernel, &mut nodes);
            let nodes = nodes.iter().copied();
            let frontier = self.spare_frontiers.pop().unwrap_or_default().restarted(nodes);
            Unfinished::new(self.ids[lane], self.counts[lane], frontier)
        };
        (0..LANES).filter(|&lane| !vacant.contains(lane)).map(evict).collect()
    }
}

impl<V: Vector> Stream for LaneStream<V> {
    fn feed(&mut self, batch: Batch) {
        let len = batch.len();
        let serial = self.in_flight.open(batch);
        V::enabled(
            #[inline(always)]
            || self.start_all(serial, len),
        );
        if self.in_flight.cancel.is_set() {
            self.drain();
        }
    }

    fn drain(&mut self) {
        let searches = self.evict();
        let Self { kernel, in_flight, spare_frontiers, .. } = self;
        V::enabled(
            #[inline(always)]
            || drain::finish(searches, spare_frontiers, kernel, in_flight),
        );
    }

    fn finished(&mut self) -> Option<Batch> {
        // Every puzzle that was fed has started, so one that is unfinished has a lane.
        let oldest = self.in_flight.oldest();
        let is_at_work =
            |lane: usize| self.ids[lane].batch == oldest && !self.vacant.contains(lane);
        if (0..LANES).any(is_at_work) { None } else { self.in_flight.take_oldest() }
    }
}
