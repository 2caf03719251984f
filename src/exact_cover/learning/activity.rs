//! Which option to decide on: one that took part in many recent conflicts (VSIDS), and that has few
//! alternatives, so that ruling it out would force the most.

use std::hint::select_unpredictable;

use super::matrix::Matrix;
use super::trail::Trail;

/// Each conflict makes all those before it count for so much less.
const DECAY: f32 = 0.997;

/// Before scores can overflow, all are divided by this.
const RESCALE: f32 = 1e20;

/// No score falls below this, so that each stays positive when it is divided by a size.
const LEAST: f32 = 1e-15;

#[derive(Clone, Debug)]
pub(super) struct Activity {
    /// One for each option.
    scores: Vec<f32>,
    increment: f32,
}

impl Activity {
    pub fn new(options: usize) -> Activity {
        Activity { scores: vec![1e-3; options], increment: 1.0 }
    }

    pub fn of(&self, option: usize) -> f32 {
        self.scores[option]
    }

    #[inline]
    pub fn bump(&mut self, option: usize) {
        self.scores[option] += self.increment;
    }

    /// Makes all conflicts so far count for less, by making later ones count for more.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE {
            self.increment /= RESCALE;
            self.scores.iter_mut().for_each(|score| *score = (*score / RESCALE).max(LEAST));
        }
    }

    /// The open option with the highest score for the square of the size of its smallest item.
    ///
    /// Far more scores change than decisions are made, so a scan is cheaper than a heap.
    pub fn decide(&self, trail: &Trail, matrix: &Matrix) -> Option<usize> {
        let (mut best, mut bar) = (None, 0.0);
        for (option, (&score, &[taken, ruled_out])) in
            self.scores.iter().zip(trail.by_option()).enumerate()
        {
            // An open item has two options or more, so most scores are too low whatever their items.
            let open_score = select_unpredictable(taken | ruled_out, 0, score.to_bits());
            if open_score > f32::to_bits(bar) {
                let items = matrix.primary_items.get(option).iter();
                let size = items.map(|&item| trail.size(item)).min().unwrap_or(2);
                let weighted = score / (size as f32 / 2.0).powi(2);
                if weighted > bar {
                    (best, bar) = (Some(option), weighted);
                }
            }
        }
        best
    }
}
