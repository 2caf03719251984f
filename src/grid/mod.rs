//! Shapes, grids, their text, random full grids, symmetry and the canonical form. No I/O.
//!
//! Cells are numbered in row-major order from 0. A cell holds a digit from 1, or 0 for a blank. In
//! a set of digits, bit `d - 1` stands for digit `d`.

mod answer;
mod bits;
pub(crate) mod canon;
mod fill;
mod owned;
mod puzzle;
mod shape;
pub(crate) mod symmetry;
pub(crate) mod text;

pub(crate) use answer::read_answer;
pub(crate) use bits::bits;
pub(crate) use fill::full_grid;
pub use owned::{Grid, GridError};
pub(crate) use puzzle::{Clash, Puzzle};
pub(crate) use shape::{House, HouseKind};
pub use shape::{Shape, ShapeError};
