//! Exact cover by dancing links.
//!
//! A [`Problem`] has *items*, and *options* that each contain some of them. A solution is a set of
//! options that contains each *primary* item exactly once and each *secondary* item at most once.
//! An option may give a secondary item a *colour*, and options that agree on the colour may share
//! the item.
//!
//! ```
//! use ninefold::exact_cover::{End, Problem};
//!
//! let mut problem = Problem::new(4, 0);
//! for option in [[0, 1], [1, 2], [2, 3], [0, 2]] {
//!     problem.add_option(&option)?;
//! }
//!
//! let mut solutions = Vec::new();
//! let report = problem.search().for_each(|options| solutions.push(options.to_vec()));
//! assert_eq!(solutions, [[0, 2]]);
//! assert_eq!(report.end, End::Exhausted);
//! # Ok::<(), ninefold::exact_cover::OptionError>(())
//! ```

// To learn how it works, read `links`, then `depth_first`, `branching` and `learning`.
mod branching;
mod depth_first;
mod learning;
mod links;
mod problem;
mod pruning;
mod report;
mod schedule;
mod search;
mod split;
mod stack;

pub(crate) use problem::Possible;
pub use problem::{OptionError, Problem};
pub use report::{End, Report};
pub use search::Search;

#[cfg(test)]
mod tests;
