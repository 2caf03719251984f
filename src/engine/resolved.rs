//! Which engine serves which shape.

use strum::{Display, EnumMessage, VariantArray, VariantNames};

use super::backend::{Backend, UnknownBackend};
use super::backtrack::Backtrack;
use super::quick::QuickSearch;
use super::stream::OneByOne;
use super::{Cancel, Lister, Question, Search, Stream, dlx};
use crate::grid::Shape;

/// A way to search. All of them give the same verdicts and counts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumMessage,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The fastest for the shape: lanes for 9x9, dancing links for the rest.
    #[default]
    Auto,
    /// Exact cover by dancing links, for any shape.
    Dlx,
    /// The same exact cover, bit-sliced over many puzzles at once, for 9x9 only.
    Lanes,
    /// The plain row-major backtracker, as a reference.
    Backtrack,
    /// One puzzle at a time in vectors, then dancing links if it is stubborn or not 9x9.
    Quick,
}

/// Why an engine cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum EngineError {
    #[error("the lanes engine serves only 3x3 boxes, not {0}; use the auto or dlx engine")]
    Shape(Shape),
    #[error(transparent)]
    Backend(#[from] UnknownBackend),
}

/// An engine that is known to serve a shape on this processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ResolvedEngine {
    pub shape: Shape,
    engine: Engine,
    /// Only the lanes and the quick search have one.
    backend: Option<&'static Backend>,
}

impl ResolvedEngine {
    pub fn new(engine: Engine, shape: Shape) -> Result<ResolvedEngine, EngineError> {
        let engine = match (engine, shape) {
            (Engine::Auto | Engine::Lanes, Shape::CLASSIC) => Engine::Lanes,
            (Engine::Lanes, _) => return Err(EngineError::Shape(shape)),
            (Engine::Quick, Shape::CLASSIC) => Engine::Quick,
            (Engine::Auto | Engine::Quick, _) => Engine::Dlx,
            _ => engine,
        };
        let backend = matches!(engine, Engine::Lanes | Engine::Quick).then(Backend::chosen);
        let backend = backend.transpose().map_err(UnknownBackend::clone)?;
        Ok(ResolvedEngine { shape, engine, backend })
    }

    /// Never [`Engine::Auto`].
    pub fn engine(self) -> Engine {
        self.engine
    }

    /// The engine's name, as `--engine` takes it.
    pub fn name(self) -> &'static str {
        <Engine as VariantNames>::VARIANTS[self.engine() as usize]
    }

    /// Whether the engine is fast only when it has many puzzles at once.
    pub fn is_wide(self) -> bool {
        self.engine == Engine::Lanes
    }

    pub fn instruction_set(self) -> &'static str {
        self.backend.map_or("scalar", |backend| backend.name())
    }

    /// A stream for one thread. The lanes engine may lend work to idle threads of the current
    /// rayon pool while it drains.
    pub fn start(self, question: Question, cancel: &Cancel) -> Box<dyn Stream> {
        match self.backend.filter(|_| self.is_wide()) {
            Some(backend) => (backend.start)(question, cancel.clone()),
            None => Box::new(self.one_by_one(question, cancel)),
        }
    }

    /// A lister of up to `limit` solutions of each puzzle.
    pub fn lister(self, limit: u64, cancel: &Cancel) -> Box<dyn Lister> {
        let question = Question { kept: u64::MAX, ..Question::count(limit) };
        match self.backend.filter(|_| self.is_wide()) {
            Some(backend) => (backend.lister)(question, cancel.clone()),
            None => Box::new(self.one_by_one(question, cancel)),
        }
    }

    fn one_by_one(self, question: Question, cancel: &Cancel) -> OneByOne {
        let search: Box<dyn Search> = match self.engine {
            Engine::Backtrack => Box::new(Backtrack),
            Engine::Quick => Box::new(QuickSearch::default()),
            _ => dlx::search_for(self.shape),
        };
        OneByOne::new(search, question, cancel.clone())
    }
}
