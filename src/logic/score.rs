//! A figure on a scale, and bounds on it.

use std::cmp::Ordering;
use std::fmt;

/// A difficulty, in tenths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Score(pub u8);

impl Score {
    /// Above every score of every scale.
    pub const MAX: Score = Score(u8::MAX);
}

impl From<Score> for f64 {
    fn from(Score(tenths): Score) -> f64 {
        f64::from(tenths) / 10.0
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// The scores from `lowest` to `highest`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub lowest: Score,
    pub highest: Score,
}

impl Bounds {
    /// The narrowest bounds that hold both.
    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }

    /// The score at which a rating can stop, because all scores from there up lie on the same side
    /// of the bounds.
    pub fn stop_at(self) -> Score {
        self.highest.0.checked_add(1).map_or(self.lowest, Score)
    }

    /// Whether a score is below, within or above the bounds.
    pub fn side(self, score: Score) -> Ordering {
        score.cmp(&score.max(self.lowest).min(self.highest))
    }
}
