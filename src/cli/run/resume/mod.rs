//! Continuing FILE.partial after an interruption or a crash.
//!
//! A run keeps a note beside the file: what it is, and its latest checkpoints. A checkpoint has
//! checksums of the records that were read and of the bytes that were written, and the totals so
//! far. A later run goes on only from a checkpoint that it can prove to be its own.
//!
//! Some checkpoints lack totals that serve the later run. That run then *replays*: it answers the
//! same records again, and compares its results with the file in place of writing them.

mod checkpoints;
mod identity;
mod note;

pub(super) use checkpoints::{Checkpoints, Checksums};
pub(crate) use identity::{Identity, remember_arguments};
pub(super) use note::Note;
