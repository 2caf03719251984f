//! Detecting a layout, reading records and writing results. No I/O: everything works on bytes.
//!
//! [`detect`] looks at the start of a file and gives its [`Dialect`]. The dialect cuts text between
//! records and reads it into an engine's batch. A [`Record`] is a view of one of them, and a
//! [`Printer`] writes the [`Answer`] to it.

mod alphabet;
#[cfg(any(test, fuzzing))]
pub mod audit;
mod detect;
mod dialect;
mod fault;
mod field;
mod layout;
mod plain;
mod record;
mod stored;
mod text;
mod write;

pub(crate) use alphabet::Alphabet;
pub(crate) use detect::{Column, Detected, Hints, detect, is_puzzle};
pub(crate) use dialect::{Dialect, Entry};
pub(crate) use fault::Fault;
pub(crate) use record::{Origin, Record, Records};
pub(crate) use text::printable;
pub(crate) use write::{Answer, Format, Printer, Value};

/// The most bytes that one record may take.
pub(crate) const MAX_RECORD: usize = 1 << 20;
