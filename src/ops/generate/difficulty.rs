//! How hard a generated puzzle must be.

use std::ops::RangeInclusive;

use itertools::Itertools;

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

    /// Numbers that tell these demands from all others, in whatever order they were listed.
    pub(super) fn labels(&self) -> Vec<u64> {
        let levels = self.levels.iter().map(|level| level.bounds()).collect_vec();
        let techniques = self.techniques.iter().map(|technique| technique.bounds()).collect_vec();
        let mut labels = Vec::new();
        for list in [levels, techniques] {
            let scores =
                list.iter().map(|it| u64::from(it.lowest.0)).sorted().dedup().collect_vec();
            labels.push(scores.len() as u64);
            labels.extend(scores);
        }
        if let Some(scores) = &self.scores {
            labels.extend([scores.start().to_bits(), scores.end().to_bits()]);
        }
        labels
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
