//! Listing solutions: consecutive puzzles share the lanes, as they do in a drain.
//!
//! The solutions of the first are visited as they reach its front. The others hold theirs, and
//! stand still while they hold too many.

use std::collections::{HashSet, VecDeque};

use super::counts::{Counts, Stop};
use super::drain::{self, Unfinished};
use super::frontier::Frontier;
use super::in_flight::PuzzleId;
use super::kernel::Kernel;
use super::node::Node;
use crate::engine::vector::{LANES, Vector};
use crate::engine::{Batch, Cancel, End, Lister, Outcome, Question, Visit, dlx};
use crate::grid::{Puzzle, Shape};

/// The most solutions that are held.
const MAX_HELD: usize = 32 << 10;

/// With fewer searches, those that stop at a limit would waste many lanes.
const MIN_SEARCHES: usize = 32;

pub(in crate::engine) struct LaneLister<V> {
    kernel: Box<Kernel<V>>,
    question: Question,
    cancel: Cancel,
    searches: Vec<Unfinished>,
    /// One for each puzzle that has started, from the slot `first` on.
    results: VecDeque<Held>,
    first: usize,
    /// The number of solutions in `results`.
    held: usize,
    /// Memory to use again.
    spare: Vec<Vec<[u8; 81]>>,
    spare_frontiers: Vec<Frontier>,
}

struct Held {
    solutions: Vec<[u8; 81]>,
    end: Option<(Counts, Stop)>,
}

impl<V: Vector> Lister for LaneLister<V> {
    fn begin_batch(&mut self) {
        self.pass_over(usize::MAX);
        self.first = 0;
    }

    fn list(&mut self, batch: &Batch, slot: usize, visit: Visit<'_>) -> Outcome {
        self.pass_over(slot);
        while !self.cancel.is_set() {
            if let Some(Held { solutions, end }) = self.results.front_mut() {
                self.held -= solutions.len();
                solutions.iter().for_each(|solution| visit(solution));
                solutions.clear();
                match *end {
                    Some((Counts { solutions, guesses }, Stop::Ended(end))) => {
                        return Outcome { solutions, guesses, end };
                    }
                    Some((counts, Stop::HandOver)) => {
                        return self.hand_over(batch.puzzle(slot), counts, visit);
                    }
                    None => {}
                }
            }
            V::enabled(
                #[inline(always)]
                || self.advance(batch),
            );
        }
        Outcome::default()
    }
}

impl<V: Vector> LaneLister<V> {
    pub fn new(question: Question, cancel: Cancel) -> Self {
        let (searches, results, spare, spare_frontiers) = Default::default();
        LaneLister {
            kernel: Box::new(Kernel::new()),
            question,
            cancel,
            searches,
            results,
            first: 0,
            held: 0,
            spare,
            spare_frontiers,
        }
    }

    /// Forgets the puzzles before `slot`.
    fn pass_over(&mut self, slot: usize) {
        let passed = self.results.drain(..(slot - self.first).min(self.results.len()));
        for Held { mut solutions, .. } in passed {
            self.held -= solutions.len();
            solutions.clear();
            self.spare.extend(Some(solutions).filter(|it| it.capacity() <= 1024));
        }
        self.searches.retain(|search| search.id.index as usize >= slot);
        self.first = slot;
    }

    #[inline(always)]
    fn advance(&mut self, batch: &Batch) {
        let has_room = self.held < MAX_HELD;
        let nodes: usize = self.searches.iter().map(|search| search.frontier.nodes()).sum();
        for (slot, nodes) in (self.first + self.results.len()..batch.len()).zip(nodes..) {
            let is_wanted = nodes < LANES || self.searches.len() < MIN_SEARCHES;
            if !(has_room && is_wanted || self.searches.is_empty()) {
                break;
            }
            let frontier = self.spare_frontiers.pop().unwrap_or_default();
            let frontier = frontier.restarted([Node::root::<V>(batch.puzzle(slot))]);
            let id = PuzzleId { batch: 0, index: slot as u32 };
            self.searches.push(Unfinished::new(id, Counts::default(), frontier));
            self.results
                .push_back(Held { solutions: self.spare.pop().unwrap_or_default(), end: None });
        }
        let eligible = if has_room { self.searches.len() } else { 1 };
        let advanced = drain::advance(&mut self.searches[..eligible], &mut self.kernel, u64::MAX);
        for search in &mut self.searches[..advanced] {
            let Held { solutions, end } = &mut self.results[search.id.index as usize - self.first];
            let flow = search.count(
                &self.question,
                #[inline(always)]
                |_, solved| {
                    solutions.push([0; 81]);
                    solved.write_solution::<V>(solutions.last_mut().expect("it was just pushed"));
                    self.held += 1;
                },
            );
            *end = flow.break_value().map(|stop| (search.counts, stop));
        }
        drain::remove_ended(&mut self.searches, advanced, &mut self.spare_frontiers);
    }

    /// Dancing links starts afresh, so the few solutions that were visited already are found again,
    /// in order to pass them over.
    #[cold]
    fn hand_over(&self, puzzle: Puzzle<'_>, spent: Counts, visit: Visit<'_>) -> Outcome {
        let (mut visited, mut alone) = (HashSet::new(), Batch::new(Shape::CLASSIC));
        if spent.solutions > 0 {
            alone.push(puzzle);
            let mut again = Self::new(
                Question { limit: spent.solutions, ..self.question },
                self.cancel.clone(),
            );
            again.list(&alone, 0, &mut |solution| visited.extend([solution.to_vec()]));
        }
        let mut room = spent.solutions..self.question.limit;
        let visit_new = &mut |solution: &[u8]| {
            if !visited.contains(solution) && !self.cancel.is_set() && room.next().is_some() {
                visit(solution);
            }
        };
        let outcome =
            dlx::search_for(Shape::CLASSIC).search(puzzle, self.question, &self.cancel, visit_new);
        let end = if self.cancel.is_set() { End::Cancelled } else { outcome.end };
        Outcome { guesses: spent.guesses + outcome.guesses, end, ..outcome }
    }
}
