//! Minimal puzzles: those that have one solution, and would have more without any one clue.

mod all;
mod cell_set;
mod clues;
mod remover;
mod subsets;

use std::time::Duration;

pub(crate) use self::all::MinimizeAll;
pub(super) use self::remover::{Removal, Remover};
use super::{Failure, Item, Operation, Search, Unsupported, Verdict};
use crate::engine::{Batch, Cancel, End, ResolvedEngine};
use crate::grid::Shape;
use crate::grid::symmetry::Random;

/// From this side on, the searches for the last clues of a minimal puzzle can take hours.
pub(crate) const SLOW_SIDE: usize = 24;

pub(crate) struct Minimize {
    /// It must count up to two solutions. Its budget holds for each clue too.
    pub search: Search,
    /// Whether a clue that is not needed makes the puzzle `Redundant`, and is not removed.
    pub check_only: bool,
}

#[derive(Default)]
pub(crate) struct Removals {
    /// With every cell, in a fixed but scattered order. Row by row, the top would be left bare.
    remover: Option<(Remover, Vec<u16>)>,
    /// One for each unique puzzle of the batch.
    removals: std::vec::IntoIter<Removal>,
}

impl Operation for Minimize {
    type State = Removals;
    /// The clues that are left, all of them needed.
    type Output<'a> = Vec<u8>;

    /// A batch's puzzles lose their clues in step, and it takes hundreds to fill the lanes.
    const BATCH_TIME: Duration = Duration::from_millis(50);

    fn search(&self) -> Option<Search> {
        Some(self.search)
    }

    fn accept(&self, _: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn prepare(&self, state: &mut Removals, batch: &Batch, cancel: &Cancel) {
        let (shape, Search { engine, question, .. }) = (batch.shape(), self.search);
        let Ok(engine) = ResolvedEngine::new(engine, shape) else { return };
        state.remover.take_if(|(remover, _)| remover.shape() != shape);
        let (remover, order) = state.remover.get_or_insert_with(|| {
            let remover = Remover::of_cells(engine, question.max_guesses, cancel);
            let mut order = remover.all_orbits();
            Random::new(0, 0).shuffle(&mut order);
            (remover, order)
        });
        let begin = |slot| {
            let (cells, mut clues) = (batch.puzzle(slot).givens, order.clone());
            clues.retain(|&cell| cells[usize::from(cell)] != 0);
            let floor = if self.check_only { clues.len() } else { 0 };
            remover.begin(cells, clues, floor)
        };
        let mut removals: Vec<_> = batch.unique_slots().map(begin).collect();
        remover.run(&mut removals);
        state.removals = removals.into_iter();
    }

    fn apply(&self, state: &mut Removals, item: Item<'_>) -> Result<Vec<u8>, Failure> {
        item.unique_puzzle()?;
        let removal = state.removals.next().expect("each unique puzzle was prepared");
        match removal.end() {
            End::Exhausted => Ok(removal.into_cells()),
            End::Limit => Err(Verdict::Redundant.into()),
            End::GaveUp => Err(Verdict::GaveUp.into()),
            End::Cancelled => Err(Failure::Cancelled),
        }
    }
}
