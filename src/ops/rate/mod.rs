//! How hard a 9x9 puzzle is, on each scale.

mod depth;
mod explainer;
mod own;
mod side;

pub(crate) use depth::RateDepth;
pub(crate) use explainer::RateExplainer;
pub use own::{Level, Rating};
pub(crate) use own::{Rate, rate};
pub(crate) use side::{Scale, Side};
