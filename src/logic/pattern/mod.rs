//! The patterns that more than one scale looks for. Each scale orders and scores them itself.

mod locks;
mod templates;
mod tight;
mod wings;

pub(super) use locks::{Lock, locks};
pub(super) use templates::reducible;
pub(super) use tight::each_tight_choice;
pub(super) use wings::{PivotedWing, each_pivoted_wing};
