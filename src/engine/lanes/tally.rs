//! The account of one search, kept in the order of a sequential one.

use std::ops::ControlFlow::{self, Break, Continue};

use super::events::Events;
use crate::engine::{End, Question};

/// The guesses after which a search with no solution yet is handed to dancing links, which is
/// slower at each step but learns where a puzzle fails. Nearly every hard puzzle needs fewer.
pub(super) const PATIENCE: u64 = 4096;

/// The further guesses that each solution earns, so that a fruitful count stays in the lanes.
const PATIENCE_PER_SOLUTION: u64 = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub solutions: u64,
    pub guesses: u64,
}

/// Why the lanes are done with a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Ended(End),
    Stubborn,
}

impl Tally {
    #[inline(always)]
    pub fn add(&mut self, mut events: Events, question: &Question) -> ControlFlow<Stop> {
        loop {
            self.add_guesses(events.leading_guesses(), question)?;
            let Some(rest) = events.after_solution() else { return Continue(()) };
            self.add_solution(question)?;
            events = rest;
        }
    }

    #[inline(always)]
    pub fn add_guesses(&mut self, guesses: u64, question: &Question) -> ControlFlow<Stop> {
        self.guesses += guesses;
        let patience = PATIENCE + PATIENCE_PER_SOLUTION * self.solutions;
        let allowed = patience.min(question.max_guesses);
        if self.guesses <= allowed {
            return Continue(());
        }
        self.guesses = allowed;
        Break(if allowed == question.max_guesses {
            Stop::Ended(End::GaveUp)
        } else {
            Stop::Stubborn
        })
    }

    #[inline(always)]
    pub fn add_solution(&mut self, question: &Question) -> ControlFlow<Stop> {
        self.solutions += 1;
        if self.solutions == question.limit { Break(Stop::Ended(End::Limit)) } else { Continue(()) }
    }
}
