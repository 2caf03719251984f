//! Finding the clues that leave a base with one solution.
//!
//! Two known solutions rule out every addition that both contain. So each query asks for two, and
//! about the digits that no known solution has, which rule out the most.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

use super::bases::{Base, Clue, Peers, clues_in};
use crate::engine::{Batch, End};

/// The first clues that are followed up at once, where two are added.
const WIDTH: usize = 4;

/// A stem asks this many queries at first, since their answers make most others needless.
const FIRST_QUERIES: usize = 3;

/// Solutions beyond these bytes are used once, and not kept for later stems.
const MAX_KNOWN: usize = 256 << 10;

pub(super) struct Additions {
    base: Base,
    /// Where two clues are added, the first clues that are still to be followed up, the next last.
    firsts: Vec<Clue>,
    stems: Vec<Stem>,
    /// For each query, its stem, its cell and the digits that it allows there.
    queries: Vec<(usize, usize, u32)>,
    /// Solutions of the base, laid end to end.
    known: Vec<u8>,
    /// The hashes of all solutions so far.
    seen: HashSet<u64>,
    found: Vec<[Option<Clue>; 2]>,
    /// Set if a query gave up or was cancelled.
    pub failure: Option<End>,
}

/// A puzzle that takes one more clue.
struct Stem {
    first: Option<Clue>,
    /// Its `addable` are the clues that are still in doubt.
    base: Base,
    /// For each cell, the digits that some known solution has.
    once: Vec<u32>,
    /// For each cell, the digits that no solution has.
    impossible: Vec<u32>,
    queries: usize,
    /// The cell at which the search for a query goes on.
    cursor: usize,
}

impl Stem {
    fn new(first: Option<Clue>, base: Base) -> Stem {
        let none = vec![0; base.cells.len()];
        Stem {
            first,
            base,
            once: none.clone(),
            impossible: none,
            queries: FIRST_QUERIES,
            cursor: 0,
        }
    }

    /// Takes in a solution of the base that it has not seen.
    #[inline]
    fn learn(&mut self, solution: &[u8]) {
        let start = match self.first {
            Some((cell, digit)) if solution[cell] != digit => return,
            first => first.map_or(0, |(cell, _)| cell),
        };
        (start..solution.len()).for_each(|cell| self.see(cell, solution[cell]));
    }

    /// As `learn` for many solutions, most of which come when few cells are still in doubt.
    fn learn_all(&mut self, solutions: &[u8]) {
        let (Some((first, digit)), cells) = (self.first, self.once.len()) else { return };
        let mut open: Vec<_> = (first..cells).collect();
        for block in solutions.chunks(64 * cells) {
            open.retain(|&cell| self.base.addable[cell] != 0);
            for solution in block.chunks(cells).filter(|solution| solution[first] == digit) {
                open.iter().for_each(|&cell| self.see(cell, solution[cell]));
            }
        }
    }

    #[inline]
    fn see(&mut self, cell: usize, digit: u8) {
        self.base.addable[cell] &= !(self.once[cell] & 1 << (digit - 1));
        self.once[cell] |= 1 << (digit - 1);
    }

    /// Some cells, far apart, each with the digits to ask about. All the unseen digits of a cell
    /// share a query, since often none of them is possible.
    fn choose(&mut self) -> Vec<(usize, u32)> {
        // It has no factor in common with any number of cells.
        const STRIDE: usize = 29;
        let (addable, cells) = (&self.base.addable, self.once.len());
        let order = (1..=cells).map(|step| (self.cursor + step * STRIDE) % cells);
        let choose = |digits: &dyn Fn(usize) -> u32| -> Vec<_> {
            order
                .clone()
                .map(|cell| (cell, digits(cell)))
                .filter(|it| it.1 != 0)
                .take(self.queries)
                .collect()
        };
        let mut chosen = choose(&|cell| addable[cell] & !self.once[cell]);
        if chosen.is_empty() {
            chosen = choose(&|cell| addable[cell] & addable[cell].wrapping_neg());
        }
        self.cursor = chosen.last().map_or(0, |it| it.0);
        chosen
    }
}

impl Additions {
    pub fn new(base: Base) -> Additions {
        let stems = vec![Stem::new(None, base.clone())];
        let (known, seen) = Default::default();
        Additions {
            base,
            firsts: vec![],
            stems,
            queries: vec![],
            known,
            seen,
            found: vec![],
            failure: None,
        }
    }

    pub fn ask(&mut self, peers: &Peers, batch: &mut Batch) {
        if self.base.plus == 0 {
            return self.stems.pop().into_iter().for_each(|it| batch.extend(&it.base.cells, None));
        }
        let is_open = |stem: &Stem| stem.base.addable.iter().any(|&digits| digits != 0);
        let closed = self.stems.extract_if(.., |stem| !is_open(stem)).last();
        if let Some(Stem { first: None, impossible, .. }) = closed.filter(|_| self.base.plus == 2) {
            // Adding one clue has shown which clues are possible at all.
            self.base.addable.iter_mut().zip(impossible).for_each(|(digits, it)| *digits &= !it);
            self.firsts = clues_in(&self.base.addable).collect();
            self.firsts.reverse();
            self.found.clear();
        }
        while self.stems.len() < WIDTH
            && let Some(first) = self.firsts.pop()
        {
            let mut stem = Stem::new(Some(first), self.base.with(first, peers));
            stem.learn_all(&self.known);
            self.stems.extend(Some(stem).filter(is_open));
        }
        for (index, stem) in self.stems.iter_mut().enumerate() {
            for (cell, digits) in stem.choose() {
                let marks = batch.push_narrowed(&stem.base.cells);
                marks.iter_mut().zip(&stem.impossible).for_each(|(marks, it)| *marks &= !it);
                marks[cell] = digits;
                self.queries.push((index, cell, digits));
            }
        }
        if self.stems.is_empty() {
            (self.known, self.seen) = Default::default();
        }
    }

    pub fn answer(&mut self, batch: &Batch, slots: Range<usize>) {
        let outcomes = &batch.outcomes()[slots.clone()];
        if let Some(failed) =
            outcomes.iter().find(|it| matches!(it.end, End::GaveUp | End::Cancelled))
        {
            (self.failure, self.stems, self.firsts) = (Some(failed.end), vec![], vec![]);
            return;
        } else if self.base.plus == 0 {
            return self.found.extend((outcomes[0].solutions == 1).then_some([None; 2]));
        }
        for ((index, cell, digits), slot) in
            std::mem::take(&mut self.queries).into_iter().zip(slots)
        {
            let (stem, count) = (&mut self.stems[index], batch.outcomes()[slot].solutions);
            let solutions = || batch.solutions(slot);
            if count < 2 {
                let digit = solutions().next().map(|solution| solution[cell]);
                self.found.extend(digit.map(|digit| [stem.first, Some((cell, digit))]));
                stem.impossible[cell] |= digits & !digit.map_or(0, |it| 1 << (it - 1));
                // Such answers rule out nothing else, so there is no gain in waiting for them.
                stem.queries += 1;
            }
            if count < 2 || digits.is_power_of_two() {
                stem.base.addable[cell] &= !digits;
            }
            solutions().for_each(|solution| self.learn(solution));
            // A solution that was seen but not kept is new to this stem, and must not be asked for again.
            solutions()
                .for_each(|solution| self.stems[index].once[cell] |= 1 << (solution[cell] - 1));
        }
    }

    fn learn(&mut self, solution: &[u8]) {
        // A collision would only hide a solution, which costs a query and changes no result.
        if self.seen.insert(self.seen.hasher().hash_one(solution)) {
            self.stems.iter_mut().for_each(|stem| stem.learn(solution));
            if self.base.plus == 2 && self.known.len() < MAX_KNOWN {
                self.known.extend_from_slice(solution);
            }
        }
    }

    /// The puzzles that were found, in the order of their added clues.
    pub fn into_puzzles(mut self) -> impl Iterator<Item = Vec<u8>> {
        self.found.sort_unstable();
        self.found.into_iter().map(move |clues| {
            let mut cells = self.base.cells.clone();
            clues.into_iter().flatten().for_each(|(cell, digit)| cells[cell] = digit);
            cells
        })
    }
}
