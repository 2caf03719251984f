//! The search through the subsets of one puzzle's clues for those that are minimal.
//!
//! Each clue that could go is either removed or kept, so no subset is met twice. A clue that is kept
//! by choice must be needed in the end, so a branch dies once its other kept clues force that one.
//!
//! Both tests ask whether some clues allow another digit in one of their cells. Where they do, the
//! cells in which that solution differs form an unavoidable set, which answers later tests for free.

use std::collections::VecDeque;
use std::ops::Range;

use super::cell_set::CellSet;
use super::clues::{IndexedClues, Site};
use crate::engine::{Batch, End};
use crate::grid::Shape;

/// The nodes that are tested at once. It fixes the order of the results.
const WIDTH: usize = 16;

/// The search pauses while this many results wait.
const MAX_WAITING: usize = 64;

const MAX_UNAVOIDABLE: usize = 256;

/// The subsets that have all of `kept`, and any of `free`. Together those have one solution.
#[derive(Clone, Copy)]
struct SubsetNode {
    kept: CellSet,
    free: CellSet,
    /// The kept clues that could have gone.
    chosen: CellSet,
    test: Test,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    /// Which free clues are needed?
    Free,
    /// Are all chosen clues still needed? Each free clue is known to be one that could go.
    Chosen,
}

pub(super) struct Subsets {
    givens: Vec<u8>,
    stack: Vec<SubsetNode>,
    /// The nodes under test, each with the clues that are known to be needed.
    active: Vec<(SubsetNode, CellSet)>,
    /// For each query, its place in `active` and its cell.
    queries: Vec<(usize, usize)>,
    /// The latest, with only those of their cells that are givens.
    unavoidable: VecDeque<CellSet>,
    waiting: VecDeque<CellSet>,
    /// How many more results the limit allows.
    room: u64,
    pub end: Option<End>,
}

impl SubsetNode {
    /// The clues that are in place, and those of them that are tested.
    fn tested(self) -> (CellSet, CellSet) {
        match self.test {
            Test::Free => (self.kept | self.free, self.free),
            Test::Chosen => (self.kept, self.chosen),
        }
    }
}

impl Subsets {
    /// `givens` must have one solution.
    pub fn new(givens: &[u8], limit: u64) -> Subsets {
        let (none, free) =
            (CellSet::default(), (0..givens.len()).filter(|&it| givens[it] != 0).collect());
        Subsets {
            givens: givens.into(),
            stack: vec![SubsetNode { kept: none, free, chosen: none, test: Test::Free }],
            active: vec![],
            queries: vec![],
            unavoidable: VecDeque::new(),
            waiting: VecDeque::new(),
            room: limit,
            end: None,
        }
    }

    /// The next result that is found already.
    pub fn take(&mut self) -> Option<Vec<u8>> {
        self.waiting.pop_front().map(|clues| self.cells(clues))
    }

    fn cells(&self, clues: CellSet) -> Vec<u8> {
        let mut cells = vec![0; self.givens.len()];
        clues.iter().for_each(|cell| cells[cell] = self.givens[cell]);
        cells
    }

    /// Goes on until it needs an engine, ends or pauses.
    pub fn ask(&mut self, shape: Shape, sites: &[Site], batch: &mut Batch) {
        while self.end.is_none() && self.queries.is_empty() && self.waiting.len() < MAX_WAITING {
            for node in self.stack.split_off(self.stack.len().saturating_sub(WIDTH)) {
                let needed = self.test(node, shape, sites, batch);
                self.active.push((node, needed));
            }
            if self.queries.is_empty() {
                self.branch();
            }
        }
    }

    /// Returns the tested clues that are known to be needed, and asks about those that are in doubt.
    fn test(
        &mut self,
        node: SubsetNode,
        shape: Shape,
        sites: &[Site],
        batch: &mut Batch,
    ) -> CellSet {
        let (placed, tested) = node.tested();
        if tested.is_empty() {
            return tested;
        }
        let hit_once = self.unavoidable.iter().map(|&set| set & placed).filter(|hit| hit.has_one());
        let needed = hit_once.fold(CellSet::default(), |all, hit| all | hit) & tested;
        if needed == tested {
            return needed;
        }
        let mut clues = IndexedClues::new(shape, &self.cells(placed), sites);
        for cell in (tested - needed).iter() {
            let digit = clues.take(&sites[cell]);
            if !clues.force(shape, &sites[cell], digit) {
                clues.ask_for_other(cell, digit, batch);
                self.queries.push((self.active.len(), cell));
            } else if node.test == Test::Chosen {
                break;
            }
            clues.put(&sites[cell], digit);
        }
        needed
    }

    pub fn answer(&mut self, batch: &Batch, slots: Range<usize>) {
        for ((node, cell), slot) in std::mem::take(&mut self.queries).into_iter().zip(slots) {
            match batch.outcomes()[slot].end {
                End::Exhausted => {}
                End::Limit => {
                    self.active[node].1 = self.active[node].1 | CellSet::of(cell);
                    self.remember(batch.solution(slot));
                }
                end => return self.end = Some(end),
            }
        }
        self.branch();
    }

    fn remember(&mut self, other: &[u8]) {
        let differs = |&cell: &usize| self.givens[cell] != 0 && self.givens[cell] != other[cell];
        let set: CellSet = (0..other.len()).filter(differs).collect();
        // A clue that is needed whatever else stays is never tested again.
        if !set.has_one() {
            self.unavoidable.truncate(MAX_UNAVOIDABLE - 1);
            self.unavoidable.push_front(set);
        }
    }

    fn branch(&mut self) {
        for (node, needed) in self.active.drain(..) {
            let SubsetNode { kept, free, chosen, test } = node;
            match (test, free.iter().next().map(CellSet::of)) {
                (Test::Free, _) => {
                    self.stack.push(SubsetNode {
                        kept: kept | needed,
                        free: free - needed,
                        chosen,
                        test: Test::Chosen,
                    });
                }
                _ if needed != chosen || self.room == 0 => {}
                (_, None) => {
                    self.waiting.push_back(kept);
                    self.room -= 1;
                }
                (_, Some(clue)) => {
                    let free = free - clue;
                    // Keeping every free clue would keep a puzzle that is known not to be minimal.
                    if !free.is_empty() {
                        self.stack.push(SubsetNode {
                            kept: kept | clue,
                            free,
                            chosen: chosen | clue,
                            test,
                        });
                    }
                    self.stack.push(SubsetNode { kept, free, chosen, test: Test::Free });
                }
            }
        }
        self.end = (self.room == 0)
            .then_some(End::Limit)
            .or(self.stack.is_empty().then_some(End::Exhausted));
    }
}
