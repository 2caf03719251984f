//! How hard a generated puzzle must be.

use std::ops::RangeInclusive;

use crate::grid::Puzzle;
use crate::logic::{Bounds, Score, Technique, own};
use crate::ops::rate::{Level, Rating, rate};

/// Demands on a puzzle's rating, all of which must hold. An empty list demands nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Difficulty {
    pub levels: Vec<Level>,
    /// The hardest step's.
    pub techniques: Vec<Technique>,
    pub scores: Option<RangeInclusive<f64>>,
}

impl Difficulty {
    /// Whether any puzzle will do, so that none need be rated.
    pub fn is_any(&self) -> bool {
        *self == Difficulty::default()
    }

    /// The lowest and the highest score that meet the demands, if any does.
    pub(super) fn bounds(&self) -> Option<Bounds> {
        let of_steps = Technique::all().map(Technique::bounds).reduce(Bounds::hull)?;
        // A full grid takes no step, and scores 0.
        let scores = [0].into_iter().chain(of_steps.lowest.0..=of_steps.highest.0).map(Score);
        let mut allowed = scores.filter(|&score| self.allows(score));
        let lowest = allowed.next()?;
        Some(Bounds { lowest, highest: allowed.next_back().unwrap_or(lowest) })
    }

    /// The rating of a 9x9 puzzle with one solution, if that meets the demands.
    pub(super) fn rating_if_met(&self, puzzle: Puzzle<'_>) -> Option<Rating> {
        // Most puzzles are out of bounds long before their rating is known.
        let rating = own::side(puzzle, self.bounds()?).is_eq().then(|| rate(puzzle));
        rating.filter(|rating| self.allows(Score(rating.tenths())))
    }

    /// Each level and each technique has a range of scores to itself, so the score settles all.
    fn allows(&self, score: Score) -> bool {
        let holds = |bounds: Bounds| bounds.side(score).is_eq();
        (self.levels.is_empty() || self.levels.iter().any(|it| holds(it.bounds())))
            && (self.techniques.is_empty() || self.techniques.iter().any(|it| holds(it.bounds())))
            && self.scores.as_ref().is_none_or(|scores| scores.contains(&score.into()))
    }
}
