//! One step on Explainer's scale.

use crate::logic::board::{Candidate, Candidates, Effect};
use crate::logic::score::Score;

#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub score: Score,
    pub effect: Effect,
}

impl Hint {
    pub fn place(tenths: u8, candidate: Candidate) -> Hint {
        Hint { score: Score(tenths), effect: Effect::Place(Candidates::of(candidate)) }
    }

    /// A hint to remove candidates, if there are any.
    pub fn remove(tenths: u8, targets: Candidates) -> Option<Hint> {
        let hint = Hint { score: Score(tenths), effect: Effect::Remove(targets) };
        (!targets.is_empty()).then_some(hint)
    }
}

/// A rating as Explainer computes it, in floating point. Two sums that print alike may differ in
/// their last bit, and Explainer then prefers the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RawRating(u64);

impl RawRating {
    pub const MAX: RawRating = RawRating(u64::MAX);

    /// The bits of positive numbers sort as the numbers do.
    pub fn new(rating: f64) -> RawRating {
        RawRating(rating.to_bits())
    }

    pub fn tenths(self) -> u8 {
        (f64::from_bits(self.0) * 10.0).round() as u8
    }
}
