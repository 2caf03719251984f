//! Continuing FILE.partial after an interruption or a crash.
//!
//! A run keeps a note beside the file: what it is, and its latest checkpoints. A checkpoint has
//! checksums of the records that were read and of the bytes that were written, so a later run
//! continues only its own results, undamaged, for the same input.

mod checkpoints;
mod count;
mod identity;
mod narrow;
mod note;
mod start;

pub(super) use checkpoints::Checkpoints;
pub(super) use identity::Identity;
pub(crate) use identity::remember_arguments;
pub(super) use narrow::Width;
pub(super) use start::Start;
