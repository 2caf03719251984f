//! A batch Sudoku solver.

mod engine;
pub mod exact_cover;
mod grid;
mod job;
mod logic;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod format;

pub use engine::Engine;
pub use grid::{Grid, GridError, Shape, ShapeError};
