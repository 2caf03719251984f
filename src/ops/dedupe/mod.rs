//! Finding the puzzles that repeat an earlier one.
//!
//! [`Dedupe`] gives each puzzle one or two keys, in parallel. A [`Filter`] then takes them in input
//! order. Two puzzles match if they share a key.

mod seen;

use strum::{Display, EnumMessage, VariantArray};

use self::seen::{Seen, pack, split};
use super::solutions::Solutions;
use super::{Canon, Failure, Item, Operation, Search, Unsupported, Verdict};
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
    /// The full grid that the clues lead to, or the clues if there is not just one.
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
pub(crate) struct DedupeState {
    solutions: Solutions,
    form: Vec<u8>,
    keys: Vec<u8>,
}

impl Operation for Dedupe {
    type State = DedupeState;
    type Output<'a> = &'a [u8];

    fn accept(&self, shape: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if self.by == DedupeBy::Solution {
            ResolvedEngine::new(self.search.engine, shape)?;
        }
        let compares_marks = has_marks && self.by == DedupeBy::Puzzle;
        if self.exact { Ok(()) } else { Canon.accept(shape, compares_marks) }
    }

    fn prepare(&self, state: &mut DedupeState, _: &Batch, _: &Cancel) {
        state.solutions.next_batch();
    }

    fn apply<'a>(&self, state: &'a mut DedupeState, item: Item<'a>) -> Result<&'a [u8], Failure> {
        let DedupeState { solutions, form, keys } = state;
        keys.clear();
        let mut add_key = |grid: Puzzle<'_>| {
            // Pencil marks have no minlex form, so only identical ones match.
            if self.exact || grid.marks.is_some() {
                pack(grid, keys);
            } else {
                form.resize(grid.givens.len(), 0);
                write_minlex(grid, form).map_err(Failure::Clash)?;
                pack(Puzzle::new(grid.shape, form), keys);
            }
            Ok::<(), Failure>(())
        };
        let mut is_unique = false;
        if self.by == DedupeBy::Solution {
            // A stored solution does not show that it is the only one. A search does, and is quick on
            // the grids that have a minlex form.
            let mut is_stored = false;
            let is_proven = !self.exact && solutions.only(self.search, item).is_ok();
            let stored = |cells: &mut [u8]| {
                is_stored = !is_proven && item.details.stored_answer(cells).is_ok();
                is_stored
            };
            match solutions.stored_or_only(self.search, item, stored) {
                Ok(solution) => {
                    add_key(Puzzle::new(item.batch.shape(), solution))?;
                    is_unique = !is_stored;
                }
                Err(Failure::Verdict(Verdict::Multiple | Verdict::Unsolvable)) => {}
                Err(failure) => return Err(failure),
            }
        }
        if !is_unique {
            add_key(item.valid_puzzle()?)?;
        }
        Ok(keys)
    }
}

#[derive(Default)]
pub(crate) struct Filter {
    excluded: Seen,
    seen: Seen,
}

/// What a puzzle matches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Match {
    None,
    Excluded,
    Earlier,
}

impl Filter {
    /// Refuses whatever matches the puzzle with these keys, from now on.
    pub fn exclude(&mut self, keys: &[u8]) {
        split(keys).for_each(|key| _ = self.excluded.insert(key));
    }

    /// Says what the puzzle with these keys matches. If that is nothing, it is remembered.
    pub fn admit(&mut self, keys: &[u8]) -> Match {
        if split(keys).any(|key| self.excluded.contains(key)) {
            return Match::Excluded;
        }
        let mut keys = split(keys);
        let (first, second) = (keys.next().unwrap_or_default(), keys.next());
        if second.is_some_and(|key| self.seen.contains(key)) || !self.seen.insert(first) {
            return Match::Earlier;
        }
        second.inspect(|key| _ = self.seen.insert(key));
        Match::None
    }

    pub fn keeps(&mut self, keys: &[u8]) -> bool {
        self.admit(keys) == Match::None
    }
}
