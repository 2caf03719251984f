//! The order of preference among chains.

use crate::logic::explainer::hint::RawRating;

/// The kinds of chain, in order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChainKind {
    /// A candidate leads to the same literal whether it is true or false.
    Double,
    OneDigit,
    Bivalue,
    Mixed,
    Cell,
    House,
    Contradiction,
}

/// The lowest rank is the best. Fields are compared in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub difficulty: RawRating,
    pub complexity: u32,
    kind: ChainKind,
    /// The chain's place in the order in which Explainer finds those of its kind.
    turn: u32,
}

/// The bonus for length: a tenth for each of 4, 6, 8, 12, 16, 24, ... that the length exceeds.
fn bonus(complexity: u32) -> f64 {
    let (mut bonus, mut threshold) = (0.0, 4u32);
    while complexity > threshold + 2 {
        bonus += 0.1;
        threshold += threshold / if threshold.is_power_of_two() { 2 } else { 3 };
    }
    bonus
}

impl Rank {
    /// Worse than any chain.
    pub const NONE: Rank =
        Rank { difficulty: RawRating::MAX, complexity: u32::MAX, kind: ChainKind::Double, turn: 0 };

    /// The highest complexity with which a chain of this base rating could beat this one.
    pub fn most_complexity(self, base: f64) -> u32 {
        if self == Rank::NONE {
            return u32::MAX;
        }
        let mut most = self.complexity;
        while RawRating::new(base + bonus(most + 1)) < self.difficulty {
            most += 1;
        }
        most
    }

    /// `base` is the rating of the technique's shortest chains.
    pub fn new(base: f64, complexity: u32, kind: ChainKind, turn: u32) -> Rank {
        Rank { difficulty: RawRating::new(base + bonus(complexity)), complexity, kind, turn }
    }
}
