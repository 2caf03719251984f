//! Writing: typed results and source records, as text.
//!
//! A [`Printer`] writes the [`Answer`] to a record in one [`Format`].

mod answer;
mod grid;
mod printer;
mod source;
mod table;

pub(crate) use answer::{Answer, Value};
pub(crate) use printer::{Format, Printer};
pub(crate) use source::rewrite;
pub(crate) use table::puzzle_as_typed;
