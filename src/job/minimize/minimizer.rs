//! Making given puzzles minimal, or finding out whether they are.

use super::{Dig, Digger};
use crate::engine::{Cancel, End, Setup};
use crate::grid::Shape;
use crate::grid::symmetry::Random;

/// What to do about a clue that is not needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Remove,
    Report,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Minimized {
    /// The clues that are left, all of them needed.
    Minimal(Vec<u8>),
    /// Some clue is not needed, and the goal was to report it.
    Redundant,
    /// The search ran out of guesses or was cancelled.
    Unfinished,
}

/// One thread's minimizer for one shape.
pub(crate) struct Minimizer {
    digger: Digger,
    /// Every cell, in a fixed but scattered order. Row by row, the top would be left bare.
    order: Vec<u16>,
}

impl Minimizer {
    /// `max_guesses` is the budget for each clue.
    pub fn new(shape: Shape, setup: Setup, max_guesses: u64, cancel: &Cancel) -> Minimizer {
        let single_cells = (0..shape.cells()).map(|cell| vec![cell]).collect();
        let digger = Digger::new(shape, single_cells, setup, max_guesses, cancel);
        let mut order = digger.all_orbits();
        Random::new(0, 0).shuffle(&mut order);
        Minimizer { digger, order }
    }

    /// A result for each of `puzzles`, which must have one solution each.
    pub fn run<'a>(
        &mut self,
        puzzles: impl Iterator<Item = &'a [u8]>,
        goal: Goal,
    ) -> Vec<Minimized> {
        let begin = |cells: &[u8]| {
            let mut clues = self.order.clone();
            clues.retain(|&cell| cells[usize::from(cell)] != 0);
            let floor = if goal == Goal::Report { clues.len() } else { 0 };
            self.digger.begin(cells, clues, floor)
        };
        let mut digs: Vec<_> = puzzles.map(begin).collect();
        self.digger.dig(&mut digs);
        let result = |dig: Dig| match dig.end() {
            End::Exhausted => Minimized::Minimal(dig.into_cells()),
            End::Limit => Minimized::Redundant,
            End::GaveUp | End::Cancelled => Minimized::Unfinished,
        };
        digs.into_iter().map(result).collect()
    }
}
