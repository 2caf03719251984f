//! Detecting how a text is laid out, and reading its records. Everything here works on bytes.
//!
//! [`detect`] looks at the start of a file and gives its [`Dialect`]. The dialect cuts text between
//! records, and reads it into an engine's batch.

mod alternation;
mod cut;
mod detect;
mod dialect;
mod fault;
pub(crate) mod layout;
pub(crate) mod line;
mod passed_over;
mod plain;
mod prose;
mod review;
pub(crate) mod rewrite;
mod sample;

pub(crate) use cut::{Cut, Limits};
pub(crate) use detect::{detect, detect_table, is_puzzle};
pub(crate) use dialect::Dialect;
pub(crate) use fault::Fault;
pub(crate) use layout::{Entry, Nesting, Piece};
pub(crate) use line::{MAX_RECORD, excerpt, printable, printable_path};
pub(crate) use passed_over::PassedOver;
pub(crate) use sample::{Detected, SAMPLE};
