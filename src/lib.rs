//! A batch Sudoku solver, for grids up to 25x25.
//!
//! | to | use |
//! | --- | --- |
//! | solve, rate, explain or transform one puzzle, or judge an answer to it | [`Grid`] |
//! | do the same to many puzzles at full speed, or drop repeated ones | [`Solver`] |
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

// The layers below the command also hold what only the command uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
mod engine;
pub mod exact_cover;
mod grid;
mod logic;
mod ops;
mod parallel;

#[cfg(feature = "cli")]
mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod invocation;
#[cfg(feature = "cli")]
mod output;

pub use api::{Answers, Error, Generator, Solver};
pub use engine::Engine;
pub use grid::{Grid, GridError, Shape, ShapeError};
pub use logic::explainer::ExplainerRating;
pub use ops::Verdict;
pub use ops::dedupe::DedupeBy;
pub use ops::explain::Step;
pub use ops::generate::Symmetry;
pub use ops::rate::{Level, Rating};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/exact-cover.md")]
struct Manual;
