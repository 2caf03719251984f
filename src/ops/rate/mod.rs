//! How hard a 9x9 puzzle is, on each scale.

mod own;

pub use own::{Level, Rating};
pub(crate) use own::{Rate, rate};
