//! Reading: containers, then a text layout or a table, to batches of puzzles with their source records.
//!
//! A [`Feed`] opens the [`Inputs`] in turn and cuts them into [`Chunk`]s, serially. Workers read
//! those into [`Records`], in parallel.

mod answers;
mod chunk;
mod columns;
mod container;
mod feed;
mod folder;
mod hints;
mod inputs;
mod line_index;
mod read_ahead;
mod recognizer;
mod record;
pub(crate) mod rules;
mod shared_file;
mod source;
pub(crate) mod table;
pub(crate) mod text;
mod visit;

pub(crate) use crate::grid::text::Alphabet;
pub(crate) use answers::AnswerFile;
pub(crate) use chunk::{Chunk, Content, File};
#[cfg(feature = "parquet")]
pub(crate) use columns::MAX_COLUMNS;
pub(crate) use columns::{Columns, Role};
pub(crate) use container::open_text;
#[cfg(unix)]
pub(crate) use container::report_bus_errors;
pub(crate) use feed::Feed;
pub(crate) use folder::LeftOut;
pub(crate) use hints::{Column, Hints};
pub(crate) use inputs::{Inputs, Shard};
pub(crate) use record::{Record, Records};
pub(crate) use source::Input;
pub(crate) use text::{Fault, PassedOver, printable, printable_path};
