//! The word that says how a puzzle fared.

use strum::{Display, VariantArray, VariantNames};

/// How a puzzle fared. It is shown as the command's status word, such as `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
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
    /// The answer solves the puzzle.
    Correct,
    /// The answer breaks a rule or a given.
    Wrong,
    /// The answer has blanks.
    Incomplete,
    /// No given can be removed.
    Minimal,
    /// Some given can be removed.
    Redundant,
    /// The puzzle was rated.
    Rated,
    /// The success of an operation that has no word of its own.
    // A variant called `Ok` would hide that of `Result` after `use Verdict::*`.
    #[strum(serialize = "ok")]
    Done,
    /// The text is not a puzzle.
    Malformed,
}

impl Verdict {
    pub(crate) const ALL: &[Verdict] = <Verdict as VariantArray>::VARIANTS;

    #[inline]
    pub(crate) const fn word(self) -> &'static str {
        <Verdict as VariantNames>::VARIANTS[self as usize]
    }

    /// Whether the puzzle passed the question that was asked of it.
    pub(crate) const fn passed(self) -> bool {
        use Verdict::*;
        matches!(self, Solved | Unique | Counted | Rated | Correct | Minimal | Done)
    }
}
