//! What every operation implements, and what it is given.

use std::num::NonZeroU64;
use std::time::Duration;

use super::Verdict;
use crate::engine::{Batch, Cancel, End, Engine, EngineError, Outcome, Question};
use crate::grid::{Clash, Puzzle, Shape};
use crate::parallel::{CHUNK_OUTPUT, CHUNK_TIME};

/// Something to do with each puzzle.
pub(crate) trait Operation: Sync {
    /// Scratch space, one for each thread.
    type State: Default;

    /// The result for one puzzle. Where there can be many, this makes them on demand.
    type Output<'a>
    where
        Self: 'a;

    /// How long a batch should take.
    const BATCH_TIME: Duration = CHUNK_TIME;

    /// About how many bytes a batch's results may take.
    const BATCH_OUTPUT: usize = CHUNK_OUTPUT;

    /// Whether its work on one puzzle may be shared among threads.
    const SPLITS_PUZZLES: bool = false;

    /// Whether its work on a 9x9 puzzle, after any search, takes less than a microsecond or so.
    const IS_LIGHT: bool = false;

    /// The search that each puzzle gets before the operation sees it.
    fn search(&self) -> Option<Search> {
        None
    }

    /// Refuses puzzles that it cannot serve, before any of them is searched.
    fn accept(&self, _shape: Shape, _has_marks: bool) -> Result<(), Unsupported> {
        Ok(())
    }

    /// Works on a whole batch, after its search and before its puzzles are answered.
    fn prepare(&self, _state: &mut Self::State, _batch: &Batch, _cancel: &Cancel) {}

    /// Answers one puzzle. If there is a search, it has ended and the givens do not clash.
    fn apply<'a>(
        &'a self,
        state: &'a mut Self::State,
        item: Item<'a>,
    ) -> Result<Self::Output<'a>, Failure>;
}

/// The search that an operation asks for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub engine: Engine,
    pub question: Question,
    pub cross_check: Option<SecondEngine>,
}

/// The engine that checks the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SecondEngine {
    pub engine: Engine,
    pub max_guesses: u64,
    /// It is asked about the first record, and then about one in this many.
    pub every: NonZeroU64,
}

impl Search {
    pub fn new(engine: Engine, question: Question) -> Search {
        Search { engine, question, cross_check: None }
    }

    pub fn keeping_solution(self) -> Search {
        Search { question: Question { kept: 1, ..self.question }, ..self }
    }
}

/// One puzzle of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub batch: &'a Batch,
    pub slot: usize,
    pub details: &'a dyn Details,
    pub cancel: &'a Cancel,
}

/// What the input knows of a puzzle besides its cells. It is worked out only on demand.
pub(crate) trait Details {
    /// The number of records before this one in the whole input.
    fn position(&self) -> u64;

    /// Reads the answer that is stored beside the puzzle, a digit or 0 for each cell.
    fn stored_answer(&self, cells: &mut [u8]) -> Result<(), NoAnswer>;

    /// Reads a solution that is stored besides that answer, and says whether there is one.
    fn stored_solution(&self, _cells: &mut [u8]) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoAnswer {
    Missing,
    Unreadable,
}

/// Why a puzzle has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    Clash(Clash),
    Verdict(Verdict),
    Cancelled,
}

/// Why an operation cannot serve some puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unsupported {
    #[error("only 9x9 puzzles with 3x3 boxes are served, not {side}x{side} with {0} boxes", side = .0.side())]
    Shape(Shape),
    #[error("only 9x9 puzzles with 3x3 boxes, and those up to 6x6, are served, not {side}x{side} with {0} boxes", side = .0.side())]
    Minlex(Shape),
    #[error("this works on givens, and cannot serve pencil marks")]
    Marks,
    #[error("{0} cannot cross-check itself; name another engine with --cross-check=ENGINE")]
    SameEngine(&'static str),
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl Unsupported {
    pub fn unless_classic(shape: Shape) -> Result<(), Unsupported> {
        if shape == Shape::CLASSIC { Ok(()) } else { Err(Unsupported::Shape(shape)) }
    }
}

impl<'a> Item<'a> {
    #[inline]
    pub fn puzzle(self) -> Puzzle<'a> {
        self.batch.puzzle(self.slot)
    }

    /// Call this before slow work.
    pub fn unless_cancelled(self) -> Result<Item<'a>, Failure> {
        if self.cancel.is_set() { Err(Failure::Cancelled) } else { Ok(self) }
    }

    /// The puzzle, unless its givens clash. An operation with a search need not ask.
    #[inline]
    pub fn valid_puzzle(self) -> Result<Puzzle<'a>, Failure> {
        self.puzzle().clash().map_or(Ok(self.puzzle()), |clash| Err(Failure::Clash(clash)))
    }

    /// What the search found, unless it gave up.
    #[inline]
    pub fn outcome(self) -> Result<Outcome, Failure> {
        let outcome = self.batch.outcomes()[self.slot];
        if outcome.end == End::GaveUp { Err(Verdict::GaveUp.into()) } else { Ok(outcome) }
    }

    /// The solution, if there was a search and it found no other. The search must keep solutions.
    #[inline]
    pub fn only_solution(self) -> Option<&'a [u8]> {
        let outcome = self.batch.outcomes().get(self.slot)?;
        let is_unique = outcome.solutions == 1 && outcome.end == End::Exhausted;
        is_unique.then(|| self.batch.solution(self.slot))
    }

    /// The puzzle, if the search found one solution and no more.
    #[inline]
    pub fn unique_puzzle(self) -> Result<Puzzle<'a>, Failure> {
        match self.outcome()?.solutions {
            0 => Err(Verdict::Unsolvable.into()),
            1 => Ok(self.puzzle()),
            _ => Err(Verdict::Multiple.into()),
        }
    }
}

impl Failure {
    #[inline]
    pub fn verdict(self) -> Verdict {
        match self {
            Failure::Clash(_) => Verdict::Invalid,
            Failure::Verdict(verdict) => verdict,
            Failure::Cancelled => Verdict::GaveUp,
        }
    }
}

impl From<Verdict> for Failure {
    #[inline]
    fn from(verdict: Verdict) -> Failure {
        Failure::Verdict(verdict)
    }
}
