//! The neighbours that one base gives.
//!
//! A large grid has tens of thousands for each base, so only their added clues are stored.

use itertools::Itertools;

use super::bases::Clue;
use crate::engine::{End, Visit};
use crate::ops::minimize::Remover;

/// Up to two clues.
pub(super) type Added = [Option<Clue>; 2];

pub(super) struct Completions {
    /// The cells that all of them share.
    pub base: Vec<u8>,
    pub added: Vec<Added>,
}

impl Completions {
    pub fn for_each(&self, visit: Visit<'_>) {
        let mut cells = vec![0; self.base.len()];
        for added in &self.added {
            self.write(added, &mut cells);
            visit(&cells);
        }
    }

    fn write(&self, added: &Added, cells: &mut [u8]) {
        cells.copy_from_slice(&self.base);
        for &(cell, digit) in added.iter().flatten() {
            cells[cell] = digit;
        }
    }

    /// Keeps the puzzles that need every clue. `ends` has the end of each one's check.
    fn retain_minimal(&mut self, ends: &[End]) -> Result<(), End> {
        if let Some(&failed) = ends.iter().find(|end| matches!(end, End::GaveUp | End::Cancelled)) {
            return Err(failed);
        }
        let mut ends = ends.iter();
        self.added.retain(|_| ends.next() == Some(&End::Exhausted));
        Ok(())
    }
}

/// Drops the puzzles that have a clue to spare. A base fails if the check of any of its puzzles does.
pub(super) fn keep_minimal(results: &mut [Result<Completions, End>], mut remover: Remover) {
    let mut ends = Vec::new();
    let mut cells = vec![0; remover.shape().cells()];
    let puzzles = results.iter().flatten().flat_map(|it| it.added.iter().map(move |to| (it, to)));
    for chunk in &puzzles.chunks(remover.width()) {
        let mut removals = Vec::new();
        for (completions, added) in chunk {
            completions.write(added, &mut cells);
            removals.push(remover.begin_check(&cells));
        }
        remover.run(&mut removals);
        ends.extend(removals.iter().map(|removal| removal.end()));
    }
    let mut ends = &ends[..];
    for result in results {
        let Ok(completions) = result else { continue };
        let own = ends.split_off(..completions.added.len()).expect("each puzzle was checked");
        if let Err(end) = completions.retain_minimal(own) {
            *result = Err(end);
        }
    }
}
