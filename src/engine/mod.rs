//! The searches, behind one streaming interface.
//!
//! A [`ResolvedEngine`] names the engine for a shape, and starts a [`Stream`] for each thread. A stream is
//! fed [`Batch`]es of puzzles and hands them back, in order, with an [`Outcome`] for each puzzle.
//!
//! Every engine keeps these promises:
//! - An outcome is that of one sequential search of its puzzle. It does not depend on the other
//!   puzzles, on the cuts between batches, on threads or on the instruction set.
//! - A puzzle whose givens clash has no solution and takes no guess, so callers need to look for a
//!   clash only then.

mod backend;
mod backtrack;
mod batch;
mod boxes;
mod digit_bytes;
mod dlx;
mod lanes;
mod question;
mod quick;
mod resolved;
mod singles;
mod stream;
#[cfg(test)]
mod tests;
mod threads;
mod vector;
mod words;

pub(crate) use crate::exact_cover::End;
pub(crate) use backend::prefetch;
pub(crate) use batch::Batch;
pub(crate) use dlx::search_one;
pub(crate) use question::{Cancel, Outcome, Question};
pub(crate) use quick::{answer_briefly, search_briefly};
pub use resolved::Engine;
pub(crate) use resolved::{EngineError, ResolvedEngine};
pub(crate) use singles::SinglesPlacer;
pub(crate) use stream::{Lister, Search, Stream, Visit};
pub(crate) use threads::pool_threads;
