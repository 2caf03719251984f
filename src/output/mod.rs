//! Writing: typed results and source records, as text, Parquet or .npy.
//!
//! On every thread, a [`Printer`] turns the [`Answer`] to a record into bytes. One [`Encoder`] takes
//! those in order, and makes the file that the output's name asks for.

// Typed rows have no reader without Parquet.
#![cfg_attr(not(feature = "parquet"), allow(dead_code))]

mod answer;
mod encoder;
mod encoding;
mod grid;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;
mod printer;
mod row;
mod source;
mod table;
mod typed;
mod typed_source;

pub(crate) use answer::{Answer, Value};
pub(crate) use encoder::{Encoder, Origin, TextWriter};
pub(crate) use encoding::Encoding;
pub(crate) use printer::{Format, Printer};
pub(crate) use row::{Cell, Column, ColumnType, RowWriter};
pub(crate) use table::puzzle_as_typed;
