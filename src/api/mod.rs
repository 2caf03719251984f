//! The public library: checked arguments in, typed results out.

mod datasets;
mod error;
mod generator;
mod lists;
mod one;
mod rows;
mod solver;

pub use error::Error;
pub use generator::Generator;
pub use solver::{Answers, Solver};
