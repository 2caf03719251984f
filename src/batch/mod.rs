//! The pipeline: bytes to chunks, to workers, to ordered output, with totals.
//!
//! ```text
//!                     +-> worker: read, search, answer -+
//! files -> Feed (cut) +-> worker: read, search, answer -+-> Order -> Sink (write)
//! ```
//!
//! Only cutting and writing are serial, and the workers take turns at them. Memory is bounded by
//! the chunks that are cut but not yet written. A worker drains its engine before it waits for
//! anything, since the chunk that everybody waits for may be its own.
//!
//! # Adding a command
//!
//! Say what is constant in a [`Plan`], answer one record in a [`Job`], and hand both to the shared
//! options. Files, threads, formats, `--only`, bad records, signals and exit codes then work.
//! `cli/command/canon.rs` is the shortest example, and `cli/ask.rs` the shortest that searches.
//!
//! | to | use |
//! | --- | --- |
//! | add columns, or classes for `--only` and the summary | [`Plan`], `Answer` |
//! | refuse a shape or a layout | [`Job::accept`] |
//! | work on many puzzles at once | [`Job::prepare`] |
//! | know a record's stored answer, line or position | [`Record`] |
//! | print changed source records | `Format::Records`, [`Reply::rewrite`] |
//! | decide in input order what to print | `Format::Records`, [`Reply::offer`], [`Job::sift`] |
//! | go through the records on one thread | [`Inputs::for_each`] |
//! | run the pipeline into any writer | [`run`] |
//! | have `-o`, `-j`, a bar and signals without input | `RunArgs::run` in `cli` |

mod chunk;
mod complaints;
mod control;
mod feed;
mod input;
mod job;
mod ledger;
mod order;
mod pace;
mod reply;
mod searcher;
mod sink;
mod source;
mod totals;
mod worker;

use std::io::Write;
use std::sync::Mutex;

pub(crate) use complaints::Complaints;
pub(crate) use control::Control;
pub(crate) use input::{Input, Inputs, Shard};
pub(crate) use job::{Job, Only, Plan, Search, SecondOpinion};
pub(crate) use reply::Reply;
pub(crate) use sink::Report;
pub(crate) use totals::Totals;

#[cfg(doc)]
use crate::format::Record;

/// Runs a job on every thread of the current rayon pool, and writes its results to `out`.
///
/// Whether it ends well, fails or is cancelled, the output ends on a whole record, and the report
/// covers exactly the records that were written.
pub(crate) fn run<J: Job>(
    inputs: &Inputs,
    plan: &Plan,
    job: &J,
    control: &Control,
    out: &mut (dyn Write + Send),
) -> Report {
    let threads = rayon::current_num_threads();
    let ledger = ledger::Ledger::default();
    let feed = Mutex::new(feed::Feed::new(inputs, plan.printer(), control, &ledger, threads));
    let sift = |keys: &[&[u8]]| job.sift(keys);
    let order = order::Order::new(sink::Sink::new(out, &sift, control), threads);
    // A broadcast task cannot be stolen, so no worker ends up waiting inside another.
    rayon::broadcast(|_| worker::Worker::new(plan, job, control, &ledger, &order).run(&feed));
    order.finish()
}
