//! The one ordered driver: chunks from a source, through workers on every thread, to a sink.
//!
//! ```text
//!          +-> worker -+
//! source --+-> worker -+-> reorder window -> sink
//! ```
//!
//! Only the source and the sink are serial, and the workers take turns at them. Both hand their slow
//! work back to the workers as tasks. The driver knows nothing of puzzles or files.

mod backlog;
mod chunk_size;
mod driver;
mod monitor;
mod source;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use backlog::{Backlog, InOrder};
pub(crate) use chunk_size::{CHUNK_OUTPUT, CHUNK_TIME, ChunkSize, MAX_CHUNK};
pub(crate) use driver::{Outlet, Worker, run};
pub(crate) use monitor::{Monitor, POLL, Stopwatch};
pub(crate) use source::{Indices, Next, Source, Task};
