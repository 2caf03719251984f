//! The library's face: thin, checked wrappers over the engines and the jobs.

mod error;
mod generator;
mod one;
mod solver;

pub use error::Error;
pub use generator::Generator;
pub use solver::{Answers, Solver};
