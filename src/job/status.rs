//! The word that says how a record fared.

use std::fmt;

use super::solve::Ask;
use super::verdict::Verdict;
use crate::engine::Outcome;

/// How a record fared under any command: a [`Verdict`], or a word that the library has no use for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Status {
    /// A solution was found.
    Solved,
    /// There is exactly one solution.
    Unique,
    /// The solutions were counted, up to the limit.
    Counted,
    /// The puzzle was rated.
    Rated,
    /// The stored answer solves the puzzle.
    Correct,
    /// No given can be removed.
    Minimal,
    /// The success of a command that has no word of its own.
    Ok,
    /// More than one solution, where one was required.
    Multiple,
    /// There is no solution.
    Unsolvable,
    /// The stored answer breaks a rule or a given.
    Wrong,
    /// The stored answer has blanks.
    Incomplete,
    /// Some given can be removed.
    Redundant,
    /// Two givens clash.
    Invalid,
    /// Not a puzzle.
    Malformed,
    /// Out of budget.
    GaveUp,
}

impl Status {
    /// Every status, in the order of declaration.
    pub const ALL: [Status; 15] = [
        Status::Solved,
        Status::Unique,
        Status::Counted,
        Status::Rated,
        Status::Correct,
        Status::Minimal,
        Status::Ok,
        Status::Multiple,
        Status::Unsolvable,
        Status::Wrong,
        Status::Incomplete,
        Status::Redundant,
        Status::Invalid,
        Status::Malformed,
        Status::GaveUp,
    ];

    /// The word that the command prints.
    #[inline]
    pub const fn word(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unique => "unique",
            Status::Counted => "counted",
            Status::Rated => "rated",
            Status::Correct => "correct",
            Status::Minimal => "minimal",
            Status::Ok => "ok",
            Status::Multiple => "multiple",
            Status::Unsolvable => "unsolvable",
            Status::Wrong => "wrong",
            Status::Incomplete => "incomplete",
            Status::Redundant => "redundant",
            Status::Invalid => "invalid",
            Status::Malformed => "malformed",
            Status::GaveUp => "gave-up",
        }
    }

    /// Whether the puzzle passed the question that was asked of it.
    pub const fn passed(self) -> bool {
        use Status::*;
        matches!(self, Solved | Unique | Counted | Rated | Correct | Minimal | Ok)
    }
}

impl From<Verdict> for Status {
    #[inline]
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Solved => Status::Solved,
            Verdict::Unique => Status::Unique,
            Verdict::Counted => Status::Counted,
            Verdict::Multiple => Status::Multiple,
            Verdict::Unsolvable => Status::Unsolvable,
            Verdict::Invalid => Status::Invalid,
            Verdict::GaveUp => Status::GaveUp,
        }
    }
}

impl Ask {
    /// The [verdict](Ask::verdict), as a record's status.
    #[inline]
    pub fn status(self, outcome: Outcome) -> Status {
        self.verdict(outcome).into()
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

#[cfg(test)]
mod tests {
    use super::{Status, Verdict::*};

    #[test]
    fn the_library_and_the_command_use_the_same_words() {
        for verdict in [Solved, Unique, Counted, Multiple, Unsolvable, Invalid, GaveUp] {
            assert_eq!(verdict.to_string(), Status::from(verdict).word());
        }
    }
}
