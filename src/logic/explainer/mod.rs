//! The scale of Sudoku Explainer 1.2.1.
//!
//! Explainer tries its techniques in a fixed order, applies one [`hint::Hint`] of the first that
//! has any, and starts again. Which hint it takes changes the steps that follow, and so the rating.
//! Each search here therefore breaks ties as Explainer does, and misses what Explainer misses.

mod aligned;
mod basic;
mod chains;
mod direct;
mod grave;
mod hint;
mod loops;
mod order;
mod rate;
mod wings;

pub use rate::ExplainerRating;
pub(crate) use rate::rate;
