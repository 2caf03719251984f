//! The operations: batches of puzzles in, typed results out. They know no text and no files.
//!
//! An [`Operation`] says what to do with one puzzle. [`OperationWorker`] runs it on the driver for
//! a [`Client`], which is either the command's reader and printer or [`InMemory`].

mod canon;
pub(crate) mod cross_check;
pub(crate) mod dedupe;
pub(crate) mod explain;
pub(crate) mod generate;
mod listing;
mod memory;
pub(crate) mod minimize;
mod neighbors;
mod operation;
mod queries;
pub(crate) mod rate;
pub(crate) mod score;
pub(crate) mod shuffle;
mod singles;
mod solutions;
mod solve;
mod solve_all;
mod verdict;
pub(crate) mod verify;
mod worker;

pub(crate) use canon::Canon;
pub(crate) use listing::{Listed, Listing};
pub(crate) use memory::{Answered, InMemory, Puzzles, apply_to_one};
pub(crate) use neighbors::Neighbors;
pub(crate) use operation::{Details, Failure, Item, NoAnswer, Operation, Unsupported};
pub(crate) use operation::{Search, SecondEngine};
pub(crate) use singles::Singles;
pub(crate) use solve::{Count, Solve};
pub(crate) use solve_all::SolveAll;
pub use verdict::Verdict;
pub(crate) use worker::{Client, OperationWorker, Results};
