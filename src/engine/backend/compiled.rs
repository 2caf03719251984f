//! The searches, compiled for one vector type.

use super::Words;
use crate::engine::lanes::{LaneLister, LaneStream};
use crate::engine::{Cancel, Lister, Outcome, Question, Stream, Visit, quick};
use crate::grid::Puzzle;

/// An instruction set that this processor runs, and the searches compiled for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend {
    name: &'static str,
    pub start: fn(Question, Cancel) -> Box<dyn Stream>,
    pub lister: fn(Question, Cancel) -> Box<dyn Lister>,
    pub search_one: fn(Puzzle<'_>, Question, Visit<'_>) -> Outcome,
    pub place_singles: fn(Puzzle<'_>, &mut [u8; 81]) -> bool,
}

impl Backend {
    pub(super) fn of<V: Words>(name: &'static str) -> Backend {
        Backend {
            name,
            start: |question, cancel| Box::new(LaneStream::<V>::new(question, cancel)),
            lister: |question, cancel| Box::new(LaneLister::<V>::new(question, cancel)),
            search_one: quick::search::<V>,
            place_singles: quick::place_singles::<V>,
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
