//! ninefold's own scale.

use std::fmt;

use strum::{Display, EnumMessage, VariantArray, VariantNames};

use crate::grid::{Puzzle, Shape};
use crate::logic::{Bounds, Score, Technique, Walk};
use crate::ops::{Failure, Item, Operation, Search, Unsupported};

/// Its search must count up to two solutions.
pub(crate) struct Rate(pub Search);

impl Operation for Rate {
    type State = ();
    type Output<'a> = Rating;

    fn search(&self) -> Option<Search> {
        Some(self.0)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<Rating, Failure> {
        Ok(rate(item.unless_cancelled()?.unique_puzzle()?))
    }
}

/// Rates a 9x9 puzzle that is known to have exactly one solution.
///
/// It panics on another shape. For a puzzle that is not unique, the rating means nothing.
pub(crate) fn rate(puzzle: Puzzle<'_>) -> Rating {
    let mut walk = Walk::new(puzzle, |_| true);
    Rating::of(std::iter::from_fn(|| walk.next_scored()))
}

/// How hard a 9x9 puzzle is for a person who always takes the easiest step.
///
/// It is shown as its score, level and technique: `4.4 hard xy-wing`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    score: Score,
    counts: [u16; Technique::COUNT],
}

/// A band of scores. Harder levels compare greater.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Display,
    EnumMessage,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Singles are enough.
    Easy,
    /// Needs locked candidates, pairs or triples.
    Medium,
    /// Needs fish, small wings, quads or uniqueness.
    Hard,
    /// Needs chains, WXYZ-Wings or colouring.
    Expert,
    /// Needs forcing chains, a contradiction or a guess.
    Extreme,
}

impl Rating {
    /// The version of the scale. While it stays the same, so does every puzzle's score.
    pub const SCALE: u32 = 1;

    /// The difficulty of the hardest step, in whole tenths from 1.0 to 12.0, or 0.0 for a full
    /// grid. The scale is ninefold's own, and no symmetry of the puzzle changes the score.
    pub fn score(&self) -> f64 {
        self.score.into()
    }

    /// The band in which the score lies.
    pub fn level(&self) -> Level {
        let has_it = |level: &Level| self.score <= level.bounds().highest;
        <Level as VariantArray>::VARIANTS.iter().copied().find(has_it).unwrap_or(Level::Extreme)
    }

    /// The name of the hardest technique needed, such as `x-wing`, or `none` for a full grid.
    pub fn technique(&self) -> &'static str {
        self.hardest().map_or("none", Technique::name)
    }

    /// The name of every technique, easiest first, with the number of steps that used it. Later
    /// versions may add techniques.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        Technique::all().map(|technique| (technique.name(), self.counts[technique.index()].into()))
    }

    /// The rating of a whole walk.
    pub(crate) fn of(steps: impl Iterator<Item = (Technique, Score)>) -> Rating {
        let mut rating = Rating { score: Score::default(), counts: [0; Technique::COUNT] };
        for (technique, score) in steps {
            rating.score = rating.score.max(score);
            rating.counts[technique.index()] += 1;
        }
        rating
    }

    pub(crate) fn hardest(&self) -> Option<Technique> {
        Technique::all().rfind(|technique| self.counts[technique.index()] > 0)
    }

    pub(crate) fn tenths(&self) -> u8 {
        self.score.0
    }
}

impl Level {
    /// The level's name in lower case, such as `easy`.
    pub const fn name(self) -> &'static str {
        <Level as VariantNames>::VARIANTS[self as usize]
    }

    pub(crate) fn bounds(self) -> Bounds {
        let (lowest, highest) = match self {
            Level::Easy => (0, 19),
            Level::Medium => (20, 39),
            Level::Hard => (40, 59),
            Level::Expert => (60, 89),
            Level::Extreme => (90, Score::MAX.0),
        };
        Bounds { lowest: Score(lowest), highest: Score(highest) }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.score, self.level(), self.technique())
    }
}
