//! What a search says of a puzzle.

use std::fmt;

/// What a search says of a puzzle. It is shown as the command's status word, such as `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution was asked for, and found.
    Solved,
    /// A check found exactly one solution.
    Unique,
    /// The solutions were counted, up to the limit. There may be none.
    Counted,
    /// There is more than one solution, where one was required.
    Multiple,
    /// There is no solution, though no two givens clash.
    Unsolvable,
    /// Two givens clash.
    Invalid,
    /// The budget of guesses ran out.
    GaveUp,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Verdict::Solved => "solved",
            Verdict::Unique => "unique",
            Verdict::Counted => "counted",
            Verdict::Multiple => "multiple",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Invalid => "invalid",
            Verdict::GaveUp => "gave-up",
        })
    }
}
