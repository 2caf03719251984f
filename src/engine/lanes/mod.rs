//! The exact-cover search for 9x9, bit-sliced: each of 256 searches owns one bit of a vector.
//!
//! The [`kernel`] advances 256 [`node`]s at once and knows nothing of where they belong. Two
//! schedulers keep it full: [`stream`] gives each puzzle a lane while puzzles keep coming, and
//! [`drain`] spreads the last few over all the lanes. Both report to a [`tally`] in the order of
//! a plain depth-first search, so nobody can tell which of them ran. docs/lanes.md has the diagram.

mod drain;
mod events;
mod fate;
mod frontier;
mod kernel;
mod ledger;
mod lend;
mod node;
mod stacks;
mod stream;
mod tally;
mod vector;

use super::{Cancel, Question, Stream};

/// The number of searches that advance together. Every back end has the same.
const LANES: usize = 256;

/// The environment variable that overrides the choice of back end.
const OVERRIDE: &str = "NINEFOLD_BACKEND";

/// An instruction set that this processor runs, and the engine compiled for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backend {
    name: &'static str,
    start: fn(Question, Cancel) -> Box<dyn Stream>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{OVERRIDE} is {name:?}, but this processor runs only: {available}")]
pub(crate) struct UnknownBackend {
    name: String,
    available: String,
}

impl Backend {
    /// The back end that the environment names, or else the fastest.
    pub fn chosen() -> Result<Backend, UnknownBackend> {
        let wanted = std::env::var_os(OVERRIDE).unwrap_or_default();
        let found = vector::backends().find(|backend| wanted.is_empty() || wanted == backend.name);
        found.ok_or_else(|| UnknownBackend {
            name: wanted.to_string_lossy().into_owned(),
            available: vector::backends().map(Backend::name).collect::<Vec<_>>().join(", "),
        })
    }

    fn of<V: vector::Vector>(name: &'static str) -> Backend {
        Backend {
            name,
            start: |question, cancel| Box::new(stream::Lanes::<V>::new(question, cancel)),
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}

pub(super) fn start(backend: Backend, question: Question, cancel: Cancel) -> Box<dyn Stream> {
    (backend.start)(question, cancel)
}

#[cfg(test)]
mod tests;
