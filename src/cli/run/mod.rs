//! The run that every command which reads or makes puzzles shares.
//!
//! A [`Command`] names its operation and its columns, and says how a result fills them. Files,
//! threads, formats, `--only`, bad records, signals, resuming, the summary and the exit code then
//! work. `command/canon.rs` is the shortest example.

mod command;
mod job;
pub(super) mod output_file;
pub(super) mod output_path;
mod records;
mod reply;
mod resume;
mod signals;
mod sink;
mod summary;
mod totals;
mod watch;

pub(super) use command::{Command, Sums};
pub(super) use job::Job;
pub(super) use records::read_silently;
pub(super) use reply::Reply;
pub(super) use resume::{Identity, remember_arguments};
pub(super) use signals::end_process;
pub(super) use sink::{Part, Sink};
pub(super) use summary::{Findings, count_of, percentage};
pub(super) use totals::Totals;
pub(super) use watch::{announce_typing, say, watch};
