//! Finding the clues that leave a base with one solution.
//!
//! Two known solutions rule out every addition that both contain. So each query asks for two, and
//! about the digits that no known solution has, which rule out the most.

use std::ops::Range;

use super::bases::{Base, Clue, Peers, clues_in};
use super::completions::{Added, Completions};
use super::known::KnownSolutions;
use crate::engine::{Batch, End};
use crate::grid::bits;

/// The first clues that are followed up at once, where two are added.
const WIDTH: usize = 16;

/// A stem asks this many queries at first, since their answers make most others needless.
const FIRST_QUERIES: usize = 4;

pub(super) struct Additions {
    base: Base,
    /// Where two clues are added, the first clues that are still to be followed up, the next last.
    firsts: Vec<Clue>,
    stems: Vec<Stem>,
    /// For each query, its stem, its cell and the digits that it allows there.
    queries: Vec<(usize, usize, u32)>,
    known: KnownSolutions,
    found: Vec<Added>,
    /// Set if a query gave up or was cancelled.
    failure: Option<End>,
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

    fn is_open(&self) -> bool {
        self.base.addable.iter().fold(0, |any, digits| any | digits) != 0
    }

    /// Takes in a solution of the base that it has not seen.
    #[inline]
    fn learn(&mut self, solution: &[u8]) {
        let start = match self.first {
            Some((cell, digit)) if solution[cell] != digit => return,
            first => first.map_or(0, |(cell, _)| cell),
        };
        let sets = self.base.addable[start..].iter_mut().zip(&mut self.once[start..]);
        for ((addable, once), &digit) in sets.zip(&solution[start..]) {
            let digit = 1 << (u32::from(digit) - 1);
            *addable &= !(*once & digit);
            *once |= digit;
        }
    }

    /// Takes in the solutions that were found before its first clue was added.
    fn learn_all(&mut self, first: Clue, known: &KnownSolutions) {
        let sets = self.base.addable.iter_mut().zip(&mut self.once);
        for (cell, (addable, once)) in sets.enumerate().skip(first.0) {
            for bit in bits(*addable) {
                let count = known.with_both([first, (cell, bit as u8 + 1)]);
                *once |= u32::from(count > 0) << bit;
                *addable &= !(u32::from(count > 1) << bit);
            }
        }
    }

    /// Asks about some cells, far apart, and some digits of each. All the unseen digits of a cell
    /// share a query, since often none of them is possible.
    fn choose(&mut self, mut ask: impl FnMut(&Stem, usize, u32)) {
        // It has no factor in common with any number of cells.
        const STRIDE: usize = 29;
        let (cells, mut left) = (self.once.len(), self.queries);
        let stride = STRIDE % cells;
        let unseen = |cell: usize| self.base.addable[cell] & !self.once[cell];
        let sets = self.base.addable.iter().zip(&self.once);
        let has_unseen = sets.fold(0, |any, (addable, once)| any | addable & !once) != 0;
        let mut cell = self.cursor;
        for _ in 0..cells {
            cell = if cell + stride < cells { cell + stride } else { cell + stride - cells };
            let addable = self.base.addable[cell];
            let digits = if has_unseen { unseen(cell) } else { addable & addable.wrapping_neg() };
            if digits != 0 {
                ask(self, cell, digits);
                left -= 1;
                if left == 0 {
                    break;
                }
            }
        }
        self.cursor = cell;
    }
}

impl Additions {
    pub fn new(base: Base) -> Additions {
        let stems = vec![Stem::new(None, base.clone())];
        let known = if base.plus == 2 {
            KnownSolutions::indexed(base.cells.len())
        } else {
            KnownSolutions::default()
        };
        Additions {
            base,
            firsts: vec![],
            stems,
            queries: vec![],
            known,
            found: vec![],
            failure: None,
        }
    }

    pub fn ask(&mut self, peers: &Peers, batch: &mut Batch) {
        if self.base.plus == 0 {
            return self.stems.pop().into_iter().for_each(|it| batch.extend(&it.base.cells, None));
        }
        let closed = self.stems.extract_if(.., |stem| !stem.is_open()).last();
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
            stem.learn_all(first, &self.known);
            self.stems.extend(Some(stem).filter(Stem::is_open));
        }
        for (index, stem) in self.stems.iter_mut().enumerate() {
            stem.choose(|stem, cell, digits| {
                let marks = batch.push_narrowed(&stem.base.cells);
                marks.iter_mut().zip(&stem.impossible).for_each(|(marks, it)| *marks &= !it);
                marks[cell] = digits;
                self.queries.push((index, cell, digits));
            });
        }
        if self.stems.is_empty() {
            self.known = KnownSolutions::default();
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
        for ((index, cell, digits), slot) in self.queries.drain(..).zip(slots) {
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
            for solution in solutions().filter(|solution| self.known.insert(solution)) {
                self.stems.iter_mut().for_each(|stem| stem.learn(solution));
            }
            // A solution that was seen but not kept is new to this stem, and must not be asked for again.
            solutions()
                .for_each(|solution| self.stems[index].once[cell] |= 1 << (solution[cell] - 1));
        }
    }

    /// What was found, in the order of the added clues, or why the search failed.
    pub fn finish(mut self) -> Result<Completions, End> {
        if let Some(end) = self.failure {
            return Err(end);
        }
        self.found.sort_unstable();
        Ok(Completions { base: self.base.cells, added: self.found })
    }
}
