//! When to ask the caller whether a partial solution is worth going on with.
//!
//! The caller may know a reason why no solution is left, long before any item runs out of options.
//! Its test costs as much as several guesses, so a search that meets few dead ends never asks.

use super::links::Links;

/// The dead ends before the first test, and the most between two.
const LONGEST_PAUSE: u32 = 256;

/// Says whether a solution may be left. It must not say no if one is.
pub(super) type Test<'a> = &'a mut dyn FnMut(&Links) -> bool;

pub(super) struct Pruning<'a> {
    test: Option<Test<'a>>,
    /// The dead ends that must pass before the next test, and those that have.
    pause: u32,
    dead_ends: u32,
}

impl<'a> Pruning<'a> {
    pub fn new(test: Option<Test<'a>>) -> Self {
        Pruning { test, pause: LONGEST_PAUSE, dead_ends: 0 }
    }

    pub fn note_dead_end(&mut self) {
        self.dead_ends = self.dead_ends.saturating_add(1);
    }

    /// Whether a test is due, and fails. The next state is then tested too, so that the search
    /// backs all the way out of a hopeless subtree. Each test that passes doubles the pause.
    #[inline]
    pub fn rules_out(&mut self, links: &Links) -> bool {
        let Some(test) = self.test.as_mut().filter(|_| self.dead_ends >= self.pause) else {
            return false;
        };
        let passes = test(links);
        self.pause = if passes { (2 * self.pause).clamp(1, LONGEST_PAUSE) } else { 0 };
        self.dead_ends = 0;
        !passes
    }
}
