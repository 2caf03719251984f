//! The depth-first search.
//!
//! Take every forced option. Then guess: choose an item, and take one of its options. At a dead
//! end, or after a solution, undo the latest guess and reject its option.

use std::sync::atomic::Ordering;

use super::learning::Learning;
use super::links::{DeadEnd, Links, Mark, NodeId};
use super::pruning::Pruning;
use super::report::{End, Report, Rules};

#[derive(Clone, Copy, Debug)]
struct Guess {
    option: NodeId,
    before: Mark,
    /// The share of the run's tree on each side of this guess.
    share: f64,
}

/// The state of a search. Only its memory is kept for the next.
#[derive(Clone, Debug, Default)]
pub(super) struct DepthFirst {
    /// The guesses in force, oldest first.
    guesses: Vec<Guess>,
    /// So many of the oldest guesses have led to a solution. A restart leaves them in force, and
    /// withdraws only work that found nothing, which is why each solution is found exactly once.
    with_solution: usize,
    /// The share of the run's tree that lies below the present state.
    share: f64,
    /// The number of options that were taken before the latest step.
    taken_before: usize,
    learning: Option<Learning>,
}

impl DepthFirst {
    /// Searches below the present state of the links, and calls `visit` at each solution.
    pub fn run(
        &mut self,
        links: &mut Links,
        rules: Rules,
        mut pruning: Pruning,
        mut visit: impl FnMut(&Links),
    ) -> Report {
        self.prepare(links, rules.restarts);
        let (mut solutions, mut guesses) = (0, 0);
        let mut step = links.find_forced();
        let end = loop {
            if rules.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                break End::Cancelled;
            }
            let emptied = step.and_then(|()| links.propagate()).err();
            if emptied.is_some() || pruning.rules_out(links) {
                pruning.note_dead_end();
                if let Some(learning) = &mut self.learning {
                    learning.note(links, emptied, self.taken_before, self.share);
                }
            } else if let Some(option) = self.choose(links) {
                if guesses == rules.max_guesses {
                    break End::GaveUp;
                }
                guesses += 1;
                step = self.guess(links, option);
                continue;
            } else {
                visit(links);
                solutions += 1;
                if solutions == rules.limit {
                    break End::Limit;
                }
                self.with_solution = self.guesses.len();
            }
            let Some(guess) = self.guesses.pop() else { break End::Exhausted };
            step = self.reject(links, guess);
        };
        Report { solutions, guesses, end }
    }

    fn prepare(&mut self, links: &Links, restarts: bool) {
        self.guesses.clear();
        self.guesses.reserve(links.item_count());
        (self.with_solution, self.share, self.taken_before) = (0, 1.0, 0);
        if restarts {
            self.learning.get_or_insert_default().reset(links.item_count());
        } else {
            self.learning = None;
        }
    }

    /// The option to guess next, after a restart if one is due. There is none at a solution.
    fn choose(&mut self, links: &mut Links) -> Option<NodeId> {
        let Some(learning) = &mut self.learning else {
            return links.smallest_item().map(|(item, _)| links.first_option(item));
        };
        if learning.restart_is_due() && !links.is_solved() {
            if let Some(oldest) = self.guesses.drain(self.with_solution..).next() {
                links.undo(oldest.before);
            }
            self.share = 1.0;
            learning.begin_run();
        }
        learning.choose(links)
    }

    fn guess(&mut self, links: &mut Links, option: NodeId) -> Result<(), DeadEnd> {
        self.share /= 2.0;
        self.taken_before = links.taken().len();
        self.guesses.push(Guess { option, before: links.mark(), share: self.share });
        links.take(option)
    }

    /// Turns to the other side of a guess that has just been popped.
    fn reject(&mut self, links: &mut Links, guess: Guess) -> Result<(), DeadEnd> {
        links.undo(guess.before);
        self.share = guess.share;
        self.taken_before = links.taken().len();
        if self.guesses.len() < self.with_solution {
            // This is as far back as a restart can go now, so it is the root of a new run.
            (self.with_solution, self.share) = (self.guesses.len(), 1.0);
            self.learning.iter_mut().for_each(Learning::begin_run);
        }
        links.reject(guess.option)
    }
}
