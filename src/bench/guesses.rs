//! What a search of a set found, and how many guesses it took. All of it is exact.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::Set;
use crate::engine::{End, Outcome};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Guesses {
    pub total: u64,
    pub mean: f64,
    pub p99: u64,
    pub worst: u64,
    /// The first line that needed `worst` guesses.
    pub worst_line: u64,
    /// The share of puzzles that were solved or refuted with no guess. The summary of a command
    /// counts only those that were solved.
    pub no_guess: f64,
    /// The number of puzzles with 0 guesses, 1, 2 to 3, 4 to 7, and so on.
    pub histogram: Vec<u64>,
}

impl Guesses {
    /// The summary of one outcome for each puzzle of a set that is not empty.
    pub fn of(set: &Set, outcomes: &[Outcome]) -> Guesses {
        let len = outcomes.len();
        let mut counts: Vec<u64> = outcomes.iter().map(|outcome| outcome.guesses).collect();
        let worst = (0..len).min_by_key(|&index| Reverse(counts[index])).expect("a puzzle");
        let mut histogram = vec![0; bucket(counts[worst]) + 1];
        counts.iter().for_each(|&count| histogram[bucket(count)] += 1);
        let total = counts.iter().sum();
        let unguessed = outcomes.iter().filter(|o| o.guesses == 0 && o.end != End::GaveUp).count();
        Guesses {
            total,
            mean: total as f64 / len as f64,
            worst: counts[worst],
            worst_line: set.line(worst),
            p99: *counts.select_nth_unstable((99 * len).div_ceil(100) - 1).1,
            no_guess: unguessed as f64 / len as f64,
            histogram,
        }
    }
}

fn bucket(guesses: u64) -> usize {
    guesses.checked_ilog2().map_or(0, |log| log as usize + 1)
}

/// How many puzzles got each answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AnswerCounts {
    /// The puzzles that were solved, for `solve`, or found to be unique, for `check`.
    pub passed: u64,
    pub multiple: u64,
    pub unsolvable: u64,
    pub gave_up: u64,
}

impl AnswerCounts {
    pub fn of(outcomes: &[Outcome]) -> AnswerCounts {
        let mut answers = AnswerCounts::default();
        for outcome in outcomes {
            *match (outcome.end, outcome.solutions) {
                (End::GaveUp, _) => &mut answers.gave_up,
                (_, 0) => &mut answers.unsolvable,
                (_, 1) => &mut answers.passed,
                _ => &mut answers.multiple,
            } += 1;
        }
        answers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_hundred_counts_are_summed_up() {
        let set = Set::from_lines("ramp", &"................\n".repeat(200));
        let outcome = |guesses| Outcome { solutions: 1, guesses, end: End::Exhausted };
        let outcomes: Vec<_> = (0..100).chain((100..200).rev()).map(outcome).collect();
        let expected = Guesses {
            total: 19900,
            mean: 99.5,
            p99: 197,
            worst: 199,
            worst_line: 101,
            no_guess: 0.005,
            histogram: vec![1, 1, 2, 4, 8, 16, 32, 64, 72],
        };
        assert_eq!(Guesses::of(&set, &outcomes), expected);
    }
}
