//! Medians with intervals that assume nothing about the shape of the noise.

use serde::{Deserialize, Serialize};

/// The fewest samples whose range holds the true median with 95% confidence.
pub(crate) const MIN_RUNS: usize = 6;
/// The probability that a reported interval misses the true median.
const RISK: f64 = 0.05;

/// A median, and an interval that holds the true median with a stated confidence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
}

/// The probability that an interval holds the true median.
#[derive(Clone, Copy)]
pub(super) struct Confidence(f64);

/// How many samples to take.
///
/// A measurement that may be extended is looked at after 1, 2, 4 and 8 times `runs` samples. Each
/// look risks a quarter of the 5%, so the interval at which it stops holds the median with 95%
/// confidence, whatever made it stop there.
#[derive(Clone, Copy)]
pub(super) struct StoppingRule {
    pub runs: usize,
    pub may_extend: bool,
}

impl StoppingRule {
    /// The summary of the samples at the first look at which it `is_settled`, or else at the last.
    pub fn run<S, R>(
        self,
        mut take: impl FnMut(usize) -> anyhow::Result<S>,
        summarise: impl Fn(&[S], Confidence) -> R,
        is_settled: impl Fn(&R) -> bool,
    ) -> anyhow::Result<R> {
        let looks = if self.may_extend { 4 } else { 1 };
        let confidence = Confidence(1.0 - RISK / f64::from(looks));
        let first = (self.runs..).find(|&len| trimmable(len, confidence.0).is_some());
        let first = first.expect("enough samples give any confidence");
        let mut samples = Vec::new();
        let mut wanted = first;
        loop {
            for index in samples.len()..wanted {
                samples.push(take(index)?);
            }
            let summary = summarise(&samples, confidence);
            if wanted == first << (looks - 1) || is_settled(&summary) {
                return Ok(summary);
            }
            wanted *= 2;
        }
    }
}

impl Confidence {
    /// For a single sample of something that has no noise.
    pub const EXACT: Confidence = Confidence(1.0);

    pub fn estimate(self, samples: impl Iterator<Item = f64>) -> Estimate {
        let mut sorted: Vec<f64> = samples.collect();
        sorted.sort_by(f64::total_cmp);
        let len = sorted.len();
        let trim = trimmable(len, self.0).unwrap_or(0);
        Estimate {
            median: sorted[(len - 1) / 2].midpoint(sorted[len / 2]),
            low: sorted[trim],
            high: sorted[len - 1 - trim],
        }
    }
}

impl Estimate {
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

    /// The estimate of a rising function of the value.
    pub fn map(self, rising: impl Fn(f64) -> f64) -> Estimate {
        Estimate { median: rising(self.median), low: rising(self.low), high: rising(self.high) }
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

/// How many copies of a set to try next, if a run of `copies` should be `factor` times as long.
///
/// It aims a little high, so that the next try is usually the last. The growth is capped, since the
/// time of one short run is unreliable.
pub(super) fn more_copies(copies: usize, factor: f64) -> usize {
    (copies as f64 * (1.15 * factor).min(16.0)).ceil() as usize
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
        let estimate = Confidence(0.95).estimate(samples.into_iter());
        assert_eq!(estimate, Estimate { median: 5.5, low: 2.0, high: 9.0 });
    }

    /// In how many of 4,000 measurements of skewed noise the interval holds the median.
    fn coverage(rule: StoppingRule, is_settled: fn(&Estimate) -> bool) -> usize {
        let mut random = Random::new(1, 0);
        let summarise = |all: &[f64], it: Confidence| it.estimate(all.iter().copied());
        let holds = |_: &u32| {
            let draw = |_| Ok(1e6 / (1 + random.below(999_999)) as f64);
            holds_median(&rule.run(draw, summarise, is_settled).unwrap())
        };
        (0..4000).filter(holds).count()
    }

    fn holds_median(estimate: &Estimate) -> bool {
        (estimate.low..=estimate.high).contains(&2.0)
    }

    #[test]
    fn intervals_hold_the_median_as_often_as_they_claim() {
        // With 17 samples the exact confidence is 95.1%.
        let fixed = StoppingRule { runs: 17, may_extend: false };
        assert!((3760..3850).contains(&coverage(fixed, |_| false)));
    }

    #[test]
    fn no_reason_to_stop_makes_an_interval_too_narrow() {
        for runs in [MIN_RUNS, 11, 17] {
            let rule = StoppingRule { runs, may_extend: true };
            // The worst possible rule stops as soon as the interval is wrong.
            assert!(coverage(rule, |it| !holds_median(it)) >= 3800);
            assert!(coverage(rule, |it| it.spread() < 0.8) >= 3800);
        }
    }

    #[test]
    fn only_what_is_unsettled_is_extended() {
        let taken = |runs, may_extend, enough| {
            let rule = StoppingRule { runs, may_extend };
            rule.run(Ok, |samples, _| samples.len(), |&len| len >= enough).unwrap()
        };
        assert_eq!([0, 12, 999].map(|enough| taken(11, true, enough)), [11, 22, 88]);
        assert_eq!([taken(6, false, 999), taken(6, true, 0)], [6, 8]);
    }
}
