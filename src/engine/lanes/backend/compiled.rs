//! The engine, compiled for one vector type.

use crate::engine::lanes::{list::LaneLister, stream::Lanes, vector::Vector};
use crate::engine::{Cancel, Lister, Question, Stream};

/// An instruction set that this processor runs, and the engine compiled for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend {
    name: &'static str,
    pub start: fn(Question, Cancel) -> Box<dyn Stream>,
    pub lister: fn(Question, Cancel) -> Box<dyn Lister>,
}

impl Backend {
    pub(super) fn of<V: Vector>(name: &'static str) -> Backend {
        Backend {
            name,
            start: |question, cancel| Box::new(Lanes::<V>::new(question, cancel)),
            lister: |question, cancel| Box::new(LaneLister::<V>::new(question, cancel)),
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
