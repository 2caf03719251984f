//! Cutting the plain search into parts, for threads to share.
//!
//! The parts are subtrees of the very tree that one search would walk, and come in its order. So
//! each thread can cut up its own copy of the problem, and search only the parts that fall to it.

use std::ops::ControlFlow::{self, Continue};

use super::links::Mark;
use super::{Problem, Search};

type Visit<'a> = dyn FnMut(Search<'_>) -> ControlFlow<()> + 'a;

impl Problem {
    /// Calls `visit` with the search of each of roughly `parts` parts, until it breaks. If it never
    /// does, returns the number of guesses that lie above the parts.
    pub(crate) fn split(&mut self, parts: usize, visit: &mut Visit<'_>) -> ControlFlow<(), u64> {
        self.links.undo(Mark::default());
        self.links.make_room();
        if self.links.find_forced().is_err() {
            return Continue(0);
        }
        self.split_here(parts as f64, visit)
    }

    /// Leaves the links for the caller to undo. Each level of recursion at least halves `parts`.
    fn split_here(&mut self, mut parts: f64, visit: &mut Visit<'_>) -> ControlFlow<(), u64> {
        let mut guesses = 0;
        while self.links.propagate().is_ok() {
            let Some((item, size)) = self.links.smallest_item().filter(|_| parts > 1.0) else {
                visit(Search::new(self))?;
                break;
            };
            let (option, before) = (self.links.first_option(item), self.links.mark());
            let parts_below = parts / f64::from(size);
            parts -= parts_below;
            guesses += 1;
            if self.links.take(option).is_ok() {
                guesses += self.split_here(parts_below, visit)?;
            }
            self.links.undo(before);
            if self.links.reject(option).is_err() {
                break;
            }
        }
        Continue(guesses)
    }
}
