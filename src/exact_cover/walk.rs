//! The depth-first search.
//!
//! Take every forced option. Then guess: choose an item, and take its first option. At a dead end,
//! or after a solution, undo the latest guess and reject its option.

use std::sync::atomic::Ordering;

use super::learning::Learning;
use super::links::{DeadEnd, ItemId, Links, Mark, NodeId};
use super::search::{End, Report, Rules};

#[derive(Clone, Copy, Debug)]
struct Guess {
    option: NodeId,
    before: Mark,
}

/// The memory of a search, kept from one to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    /// The guesses in force, oldest first.
    guesses: Vec<Guess>,
    learning: Learning,
}

impl Walk {
    /// Calls `visit` with the links at each solution.
    pub fn run(
        &mut self,
        links: &mut Links,
        primary: usize,
        rules: Rules<'_>,
        mut visit: impl FnMut(&Links),
    ) -> Report {
        self.guesses.clear();
        self.guesses.reserve(primary);
        self.learning.reset(primary);
        let mut report = Report { solutions: 0, guesses: 0, end: End::Exhausted };
        // So many of the oldest guesses have led to a solution. A restart leaves them in force,
        // which is why no solution is found twice.
        let mut fruitful = 0;
        let mut step = links.start();
        report.end = loop {
            if rules.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                break End::Cancelled;
            }
            match step.and_then(|()| links.propagate()) {
                Err(dead_end) => self.learning.note_dead_end(dead_end),
                Ok(()) => {
                    if rules.restarts && self.learning.restart_is_due() {
                        self.withdraw_guesses(links, fruitful);
                    }
                    if let Some(item) = self.choose(links, rules) {
                        if report.guesses == rules.max_guesses {
                            break End::GaveUp;
                        }
                        report.guesses += 1;
                        step = self.guess(links, item);
                        continue;
                    }
                    visit(links);
                    report.solutions += 1;
                    if report.solutions == rules.limit {
                        break End::Limit;
                    }
                    self.learning.note_solution();
                    fruitful = self.guesses.len();
                }
            }
            let Some(guess) = self.guesses.pop() else { break End::Exhausted };
            fruitful = fruitful.min(self.guesses.len());
            links.undo(guess.before);
            step = links.reject(guess.option);
        };
        report
    }

    fn choose(&self, links: &Links, rules: Rules<'_>) -> Option<ItemId> {
        if rules.restarts { self.learning.choose(links) } else { fewest_options(links) }
    }

    fn guess(&mut self, links: &mut Links, item: ItemId) -> Result<(), DeadEnd> {
        let option = links.first_option(item);
        self.guesses.push(Guess { option, before: links.mark() });
        links.take(option)
    }

    fn withdraw_guesses(&mut self, links: &mut Links, keep: usize) {
        if let Some(oldest) = self.guesses.drain(keep..).next() {
            links.undo(oldest.before);
        }
    }
}

/// The first of the open items with the fewest options. After propagation none has fewer than two.
fn fewest_options(links: &Links) -> Option<ItemId> {
    let (mut best, mut best_size) = (None, u32::MAX);
    for (item, size) in links.open_items() {
        if size == 2 {
            return Some(item);
        }
        if size < best_size {
            (best, best_size) = (Some(item), size);
        }
    }
    best
}
