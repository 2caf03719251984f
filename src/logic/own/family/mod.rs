//! The techniques, a file for each family or large technique. Each search offers its instances to
//! a sink, with the words that explain them.

pub(super) mod bug;
pub(super) mod chains;
pub(super) mod contradiction;
pub(super) mod fish;
pub(super) mod forcing;
pub(super) mod guess;
pub(super) mod locked;
pub(super) mod medusa;
pub(super) mod rectangles;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod wings;
pub(super) mod wxyz;
