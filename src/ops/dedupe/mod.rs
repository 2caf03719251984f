//! Finding the puzzles that repeat an earlier one.
//!
//! [`Dedupe`] gives each puzzle a key, in parallel. A [`Filter`] then takes the keys in input order.

mod seen;

use strum::{Display, EnumMessage, VariantArray};

use self::seen::{Seen, pack};
use super::solutions::Solutions;
use super::{Canon, Failure, Item, Operation, Search, Unsupported};
use crate::engine::{Batch, Cancel, ResolvedEngine};
use crate::grid::canon::write_minlex;
use crate::grid::{Puzzle, Shape};

/// What two puzzles are compared by, to tell whether one repeats the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum DedupeBy {
    /// The clues.
    #[default]
    Puzzle,
    /// The full grid that the clues lead to.
    Solution,
}

pub(crate) struct Dedupe {
    pub by: DedupeBy,
    /// Whether only identical grids share a key, and not all equivalent ones.
    pub exact: bool,
    /// For a solution that is needed and not stored. It must keep one, and count up to two.
    pub search: Search,
}

#[derive(Default)]
pub(crate) struct State {
    solutions: Solutions,
    form: Vec<u8>,
    key: Vec<u8>,
}

impl Operation for Dedupe {
    type State = State;
    type Output<'a> = &'a [u8];

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if self.by == DedupeBy::Solution {
            ResolvedEngine::new(self.search.engine, shape)?;
        }
        let compares_marks = has_marks && self.by == DedupeBy::Puzzle;
        if self.exact { Ok(()) } else { Canon.accept(shape, compares_marks) }
    }

    fn prepare(&self, state: &mut State, _: &Batch, _: &Cancel) {
        state.solutions.next_batch();
    }

    fn apply<'a>(&self, state: &'a mut State, item: Item<'a>) -> Result<&'a [u8], Failure> {
        let (State { solutions, form, key }, shape) = (state, item.batch.shape());
        let mut grid = match self.by {
            DedupeBy::Puzzle => item.valid_puzzle()?,
            DedupeBy::Solution => {
                let stored = |cells: &mut [u8]| item.details.stored_answer(cells).is_ok();
                Puzzle::new(shape, solutions.stored_or_only(self.search, item, stored)?)
            }
        };
        if !self.exact {
            form.resize(shape.cells(), 0);
            write_minlex(grid, form).map_err(Failure::Clash)?;
            grid = Puzzle::new(shape, form);
        }
        key.clear();
        pack(grid, key);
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
