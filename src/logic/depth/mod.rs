//! Denis Berthier's trial-and-error depth.
//!
//! T&E(0) is naked and hidden singles. T&E(n) assumes a candidate, applies T&E(n-1), and removes
//! the candidate if that ends in a contradiction; it repeats this until nothing changes. A puzzle's
//! depth is the least n that solves it. The order of trials does not change the result.

mod rate;
mod trials;

pub(crate) use rate::rate;
