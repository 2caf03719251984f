//! The guesses and solutions of one search, counted in depth-first order, and when it must stop.

use std::ops::ControlFlow::{self, Break, Continue};

use super::events::Events;
use crate::engine::{End, Question};

/// The guesses after which a search with no solution yet is handed to dancing links, which is
/// slower at each step but learns where a puzzle fails. Nearly every hard puzzle needs fewer.
pub(super) const HAND_OVER: u64 = 4096;

/// Each solution delays the hand-over by this much, so that a long count stays in the lanes.
const DELAY_PER_SOLUTION: u64 = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub solutions: u64,
    pub guesses: u64,
}

/// Why the lanes are done with a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    Ended(End),
    HandOver,
}

impl Counts {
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
        if self.guesses <= HAND_OVER.min(question.max_guesses) {
            return Continue(());
        }
        let hand_over = HAND_OVER + DELAY_PER_SOLUTION * self.solutions;
        let allowed = hand_over.min(question.max_guesses);
        if self.guesses <= allowed {
            return Continue(());
        }
        self.guesses = allowed;
        Break(if allowed == question.max_guesses {
            Stop::Ended(End::GaveUp)
        } else {
            Stop::HandOver
        })
    }

    #[inline(always)]
    pub fn add_solution(&mut self, question: &Question) -> ControlFlow<Stop> {
        self.solutions += 1;
        if self.solutions == question.limit { Break(Stop::Ended(End::Limit)) } else { Continue(()) }
    }
}
