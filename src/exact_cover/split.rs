//! Cutting a search into parts, for threads to share.
//!
//! The parts depend on nothing but the problem and their number, and each is searched afresh. So
//! each thread can cut up its own copy of the problem, and search only the parts that fall to it.

use std::ops::ControlFlow::{self, Continue};

use super::branching::FailureRates;
use super::links::Mark;
use super::{End, Problem, Search};

const SAMPLE_GUESSES: u64 = 4000;
const SAMPLE_SOLUTIONS: u64 = 100;

type Visit<'a> = dyn FnMut(Search<'_>) -> ControlFlow<()> + 'a;

impl Problem {
    /// Calls `visit` with the search of each of roughly `parts` parts, until it breaks. If it never
    /// does, returns the number of guesses that lie above the parts.
    pub(crate) fn split(&mut self, parts: usize, visit: &mut Visit<'_>) -> ControlFlow<(), u64> {
        let rates = self.sample_rates();
        self.links.undo(Mark::default());
        self.links.make_room();
        if self.links.find_forced().is_err() {
            return Continue(0);
        }
        self.split_here(parts as f64, &rates, visit)
    }

    /// The failure rates of a short search. Where solutions are plentiful, they would be mostly
    /// noise, and the order of the items is the better guide.
    fn sample_rates(&mut self) -> FailureRates {
        let sample = self.search().limit(SAMPLE_SOLUTIONS).max_guesses(SAMPLE_GUESSES).count();
        let mut rates = FailureRates::default();
        rates.reset(&self.links, (sample.end == End::GaveUp).then_some(&self.depth_first.rates));
        rates
    }

    /// Leaves the links for the caller to undo. Each level of recursion at least halves `parts`.
    fn split_here(
        &mut self,
        mut parts: f64,
        rates: &FailureRates,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<(), u64> {
        let mut guesses = 0;
        while self.links.propagate().is_ok() {
            let Some(item) = rates.tightest_item(&self.links).filter(|_| parts > 1.0) else {
                let mut part = Search::new(self);
                part.rules.prior = Some(rates);
                visit(part)?;
                break;
            };
            let (option, before) = (self.links.first_option(item), self.links.mark());
            let parts_below = parts / f64::from(self.links.primary_sizes()[item as usize]);
            parts -= parts_below;
            guesses += 1;
            if self.links.take(option).is_ok() {
                guesses += self.split_here(parts_below, rates, visit)?;
            }
            self.links.undo(before);
            if self.links.reject(option).is_err() {
                break;
            }
        }
        Continue(guesses)
    }
}
