//! A batch Sudoku solver, for grids up to 25x25.
//!
//! | to | use |
//! | --- | --- |
//! | solve, check, count, rate or canonicalise one puzzle | [`Grid`] |
//! | solve, check or count many puzzles at full speed | [`Solver`] |
//! | make new puzzles | [`Generator`] |
//! | solve any exact-cover problem | [`exact_cover`] |
//!
//! ```
//! use ninefold::{Grid, Verdict};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! assert_eq!(puzzle.check(), Verdict::Unique);
//! assert!(puzzle.solve().unwrap().to_string().starts_with("812753649"));
//! # Ok::<(), ninefold::GridError>(())
//! ```
//!
//! The default features build the `ninefold` command. A library user can turn them off.

mod api;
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

pub use api::{Answers, Error, Generator, Solver};
pub use engine::Engine;
pub use grid::{Grid, GridError, Shape, ShapeError};
pub use job::generate::Symmetry;
pub use job::rate::{Level, Rating};
pub use job::verdict::Verdict;

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/exact-cover.md")]
struct Manual;
