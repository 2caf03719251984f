//! Which engine serves which shape.

use super::backtrack::Backtrack;
use super::stream::OneByOne;
use super::{Cancel, Question, Search, Stream, dlx, lanes};
use crate::grid::Shape;

/// A way to search. All of them give the same verdicts and counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

/// Why an engine cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("the lanes engine serves only 3x3 boxes, not {0}; use the auto or dlx engine")]
    Shape(Shape),
    #[error(transparent)]
    Backend(#[from] lanes::UnknownBackend),
}

/// An engine that is known to serve a shape on this processor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    shape: Shape,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Dlx,
    Lanes(lanes::Backend),
    Backtrack,
}

impl Setup {
    pub fn new(engine: Engine, shape: Shape) -> Result<Setup, SetupError> {
        let kind = match (engine, shape) {
            (Engine::Auto | Engine::Lanes, Shape::CLASSIC) => {
                Kind::Lanes(lanes::Backend::chosen()?)
            }
            (Engine::Lanes, _) => return Err(SetupError::Shape(shape)),
            (Engine::Auto | Engine::Dlx, _) => Kind::Dlx,
            (Engine::Backtrack, _) => Kind::Backtrack,
        };
        Ok(Setup { shape, kind })
    }

    /// The engine's name, as `--engine` takes it.
    #[cfg(feature = "cli")]
    pub fn name(self) -> &'static str {
        match self.kind {
            Kind::Dlx => "dlx",
            Kind::Lanes(_) => "lanes",
            Kind::Backtrack => "backtrack",
        }
    }

    /// Whether the engine is fast only when it has many puzzles at once.
    pub fn is_wide(self) -> bool {
        matches!(self.kind, Kind::Lanes(_))
    }

    #[cfg(feature = "cli")]
    pub fn instruction_set(self) -> &'static str {
        match self.kind {
            Kind::Lanes(backend) => backend.name(),
            Kind::Dlx | Kind::Backtrack => "scalar",
        }
    }

    /// A stream for one thread. The lanes engine may lend work to idle threads of the current
    /// rayon pool while it drains.
    pub fn start(self, question: Question, cancel: &Cancel) -> Box<dyn Stream> {
        let search: Box<dyn Search> = match self.kind {
            Kind::Lanes(backend) => return lanes::start(backend, question, cancel.clone()),
            Kind::Dlx => dlx::search_for(self.shape),
            Kind::Backtrack => Box::new(Backtrack),
        };
        Box::new(OneByOne::new(search, question, cancel.clone()))
    }
}
