//! Medians with intervals that assume nothing about the shape of the noise.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The fewest samples whose range holds the true median with 95% confidence.
pub(crate) const MIN_RUNS: usize = 6;

/// A median, and an interval that holds the true median with a stated confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The median of at least [`MIN_RUNS`] samples, with its 95% interval.
    pub fn of(samples: &[f64]) -> Estimate {
        Estimate::with_confidence(samples, 0.95).expect("enough samples for an interval")
    }

    /// `None` if there are too few samples for that confidence.
    pub fn with_confidence(samples: &[f64], confidence: f64) -> Option<Estimate> {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let len = sorted.len();
        let trim = trimmable(len, confidence)?;
        Some(Estimate {
            median: sorted[(len - 1) / 2].midpoint(sorted[len / 2]),
            low: sorted[trim],
            high: sorted[len - 1 - trim],
        })
    }

    /// A value that has no noise.
    pub fn exact(value: f64) -> Estimate {
        Estimate { median: value, low: value, high: value }
    }

    /// The ratio to an independent estimate, with the widest interval that the two allow.
    pub fn over(self, other: Estimate) -> Estimate {
        Estimate {
            median: self.median / other.median,
            low: self.low / other.high,
            high: self.high / other.low,
        }
    }

    /// The width of the interval, as a share of the median.
    pub fn spread(self) -> f64 {
        (self.high - self.low) / self.median
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// How many samples may be dropped from each end, so that the rest still span the median.
///
/// Each sample falls below the true median with probability 1/2, so their number is binomial. The
/// terms are kept as logarithms because 2^-len underflows.
fn trimmable(len: usize, confidence: f64) -> Option<usize> {
    let mut log_term = len as f64 * 0.5f64.ln();
    let mut tail = 0.0;
    let within_risk = |&below: &usize| {
        tail += log_term.exp();
        log_term += ((len - below) as f64 / (below + 1) as f64).ln();
        2.0 * tail <= 1.0 - confidence
    };
    (0..len / 2).take_while(within_risk).last()
}

/// How many copies of a set should last `wanted`, if `copies` of it took `taken`.
///
/// It aims a little high, so that the next try is usually the last. The growth is capped, since the
/// time of one short run is unreliable.
pub(super) fn copies_to_last(wanted: Duration, copies: usize, taken: Duration) -> usize {
    let factor = (1.15 * wanted.div_duration_f64(taken)).min(16.0);
    (copies as f64 * factor).ceil() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::symmetry::Random;

    #[test]
    fn ranks_match_the_sign_test() {
        let trims = [5, MIN_RUNS, 9, 11, 20, 100, 2000].map(|len| trimmable(len, 0.95));
        assert_eq!(trims, [None, Some(0), Some(1), Some(1), Some(5), Some(39), Some(955)]);
        assert_eq!([7, 8, 20].map(|len| trimmable(len, 0.99)), [None, Some(0), Some(3)]);
    }

    #[test]
    fn an_outlier_moves_nothing() {
        let samples = [5.0, 1e9, 3.0, 1.0, 2.0, 8.0, 7.0, 4.0, 6.0, 9.0];
        assert_eq!(Estimate::of(&samples), Estimate { median: 5.5, low: 2.0, high: 9.0 });
    }

    #[test]
    fn intervals_hold_the_median_of_skewed_noise_as_often_as_they_claim() {
        let mut random = Random::new(1, 0);
        let mut draw = || 1000.0 / (1 + random.below(999)) as f64;
        let holds = |_: &u32| Estimate::of(&[(); 17].map(|()| draw())).contains(2.0);
        // With 17 samples the exact confidence is 95.1%.
        assert!((1870..1940).contains(&(0..2000).filter(holds).count()));
    }
}
