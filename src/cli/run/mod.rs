//! The life of a run, which every command that reads or makes puzzles shares.
//!
//! A command states what is constant in a [`Plan`], picks an operation, and says how its results
//! print in a [`Presenter`]. Files, threads, formats, `--only`, bad records, signals, resuming, the
//! summary and the exit code then work. `command/canon.rs` is the shortest example.

mod destination;
mod life;
mod lists;
pub(super) mod output_file;
pub(super) mod output_path;
mod part;
mod plan;
mod presenter;
mod progress;
mod records;
mod reply;
mod resume;
mod signals;
mod sink;
mod summary;
mod supervise;
mod totals;

pub(super) use destination::Destination;
pub(super) use life::Run;
pub(super) use lists::Lists;
pub(super) use part::Part;
pub(super) use plan::{Only, Plan};
pub(super) use presenter::{Aggregate, Figures, Plain, Presenter};
pub(super) use progress::say;
pub(super) use records::drive;
pub(super) use reply::Reply;
pub(super) use resume::remember_arguments;
pub(super) use signals::end_process;
pub(super) use sink::{Sink, Summary};
pub(super) use supervise::watch;
pub(super) use totals::Totals;
