//! Finding the puzzles that repeat an earlier one.
//!
//! [`Dedupe`] gives each puzzle a key, in parallel. A [`Filter`] then takes the keys in input order.

mod seen;

use self::seen::{Seen, pack};
use super::{Canon, Failure, Item, Operation, Unsupported};
use crate::grid::{Puzzle, Shape};

pub(crate) struct Dedupe {
    /// Whether only identical puzzles share a key, and not all equivalent ones.
    pub exact: bool,
}

impl Operation for Dedupe {
    type State = Vec<u8>;
    type Output<'a> = &'a [u8];

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if self.exact { Ok(()) } else { Canon.accept(shape, has_marks) }
    }

    fn apply<'a>(&self, key: &'a mut Vec<u8>, item: Item<'a>) -> Result<&'a [u8], Failure> {
        key.clear();
        if self.exact {
            pack(item.valid_puzzle()?, key);
        } else {
            pack(Puzzle::new(Shape::CLASSIC, &Canon.apply(&mut (), item)?), key);
        }
        Ok(key)
    }
}

#[derive(Default)]
pub(crate) struct Filter {
    excluded: Seen,
    seen: Seen,
    /// The keys that were refused for being excluded.
    pub overlap: u64,
    /// The others that were refused.
    pub duplicates: u64,
}

impl Filter {
    /// Refuses this key from now on.
    pub fn exclude(&mut self, key: &[u8]) {
        self.excluded.insert(key);
    }

    /// Whether this key is new, and not excluded.
    pub fn keeps(&mut self, key: &[u8]) -> bool {
        let overlaps = self.excluded.contains(key);
        let is_duplicate = !overlaps && !self.seen.insert(key);
        self.overlap += u64::from(overlaps);
        self.duplicates += u64::from(is_duplicate);
        !(overlaps || is_duplicate)
    }
}
