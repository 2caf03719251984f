//! Writing: results and source records, as text, Parquet or .npy.
//!
//! ```text
//! Answer --Printer--> Draft --> Printed --Encoder--> the file
//! \_________ every worker __________/    \_ in order _/
//! ```
//!
//! A command's [`Schema`] names its columns, and each [`Answer`] fills them with [`Value`]s. The
//! [`Encoder`] only gathers and writes: it hands compression and Parquet encoding back to the workers.

mod compress;
mod encoder;
mod encoding;
mod grid;
mod keep;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod printed;
mod printer;
mod puzzle;
mod schema;
mod text;

pub(crate) use compress::TextWriter;
pub(crate) use encoder::Encoder;
pub(crate) use encoding::Encoding;
pub(crate) use printed::{Draft, Printed};
pub(crate) use printer::{Format, Printer};
pub(crate) use puzzle::puzzle_as_typed;
pub(crate) use schema::{Answer, ResultColumn, Schema, Value, ValueType};
