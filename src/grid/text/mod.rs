//! Grids as text. Everything here works on bytes.
//!
//! [`read`] is the one function from a text to a grid. It serves a line, a block, a field, a JSON
//! string, an answer, an argument and [`Grid`](super::Grid)'s `FromStr`. It splits the text into
//! cells, and then looks each one up in an [`Alphabet`]. [`judge`] says whether a text that cannot be
//! read is a damaged grid or something else.

mod alphabet;
pub(crate) mod decimal;
mod error;
mod judge;
mod labels;
mod line;
mod marks;
mod read;
mod split;
#[cfg(test)]
mod tests;
mod unwritten;
mod words;

pub(crate) use alphabet::Alphabet;
pub(crate) use error::ParseError;
pub(crate) use judge::{Likeness, has_date, holds_grid, judge};
pub(crate) use labels::are_column_labels;
pub(crate) use line::{Line, RowStyle, UNWRITTEN};
pub(crate) use marks::{MARKS, Marked, library_line, write_marks};
pub(crate) use read::{Spelling, count_cells, possible_sides, read};
pub(crate) use words::{is_scientific, number};
