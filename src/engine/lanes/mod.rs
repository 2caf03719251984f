//! The exact-cover search for 9x9, bit-sliced: each of 256 searches owns one bit of a vector.
//!
//! The [`kernel`] advances 256 [`node`]s at once and knows nothing of where they belong. Two
//! schedulers keep it full: [`stream`] gives each puzzle a lane while puzzles keep coming, and
//! [`drain`] spreads the last few over all the lanes. Both report to [`counts`] in the order of
//! a plain depth-first search, so results do not depend on which ran. docs/lanes.md has the diagram.

mod counts;
mod drain;
mod events;
mod frontier;
mod in_flight;
mod kernel;
mod lane_result;
mod lend;
mod list;
mod node;
mod stacks;
mod stream;
#[cfg(test)]
mod tests;

pub(super) use {list::LaneLister, stream::LaneStream};
