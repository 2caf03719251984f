//! ninefold's own scale, and the steps that `explain` shows.
//!
//! A [`Walk`] tries each [`Technique`] in order of difficulty, and takes a [`Step`] of the first
//! that makes progress. A technique sees only the board of candidates; only `guess` searches for
//! the solution. The *effort* of a step is how much longer it is than the technique's shortest.
//!
//! Two rules make the walk's hardest step the same for every symmetric image of a puzzle:
//! - A technique offers *all* of its easiest instances, each with an effort that does not depend
//!   on the order of cells or digits.
//! - Ties go to a fingerprint that every symmetry preserves. Only singles are taken as they come,
//!   since any order of them leads to the same board.

mod bound;
mod family;
mod finding;
mod fingerprint;
mod graph;
mod survey;
mod technique;
#[cfg(test)]
mod tests;
mod walk;
mod words;

pub(crate) use bound::side;
pub(crate) use finding::Reason;
pub(crate) use technique::Technique;
pub(crate) use walk::{Step, Walk};
