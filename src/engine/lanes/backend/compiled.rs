//! The engine, compiled for one vector type.

use crate::engine::lanes::{stream::Lanes, vector::Vector};
use crate::engine::{Cancel, Question, Stream};

/// An instruction set that this processor runs, and the engine compiled for it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Backend {
    name: &'static str,
    start: fn(Question, Cancel) -> Box<dyn Stream>,
}

impl Backend {
    pub(super) fn of<V: Vector>(name: &'static str) -> Backend {
        Backend { name, start: |question, cancel| Box::new(Lanes::<V>::new(question, cancel)) }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}

pub(crate) fn start(backend: Backend, question: Question, cancel: Cancel) -> Box<dyn Stream> {
    (backend.start)(question, cancel)
}
