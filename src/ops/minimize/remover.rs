//! Removing the clues that a puzzle does not need, from many puzzles at once.
//!
//! A puzzle with one solution keeps it without a clue unless some solution has another digit in
//! that cell. An engine is asked just that, through pencil marks.

use super::clues::{IndexedClues, Site};
use crate::engine::{Batch, Cancel, End, Outcome, Question, ResolvedEngine};
use crate::grid::Shape;
use crate::ops::queries::Querier;

/// The removals that it takes to keep the lanes full.
const WIDTH: usize = 4096;

/// The most cells in an orbit.
const MAX_ORBIT: usize = 4;

/// One thread's means of removing clues.
pub(crate) struct Remover {
    pattern: Pattern,
    querier: Querier,
    width: usize,
}

/// What all removals have in common.
struct Pattern {
    shape: Shape,
    sites: Vec<Site>,
    /// The groups of cells that go or stay together.
    orbits: Vec<Vec<Site>>,
}

/// A puzzle with one solution, on its way to having fewer clues.
pub(crate) struct Removal {
    clues: IndexedClues,
    /// The orbits to try, and how many of them are settled.
    order: Vec<u16>,
    settled: usize,
    /// The digits taken so far from the next orbit.
    taken: [u8; MAX_ORBIT],
    taken_len: usize,
    floor: usize,
    end: Option<End>,
}

impl Remover {
    pub fn new(
        orbits: Vec<Vec<usize>>,
        engine: ResolvedEngine,
        max_guesses: u64,
        cancel: &Cancel,
    ) -> Remover {
        let shape = engine.shape;
        let sites = Site::all(shape);
        let orbits = orbits.iter().map(|cells| cells.iter().map(|&cell| sites[cell]).collect());
        Remover {
            pattern: Pattern { shape, orbits: orbits.collect(), sites },
            querier: Querier::new(engine, Question { max_guesses, ..Question::count(1) }, cancel),
            width: if engine.is_wide() { WIDTH } else { 1 },
        }
    }

    /// A remover of single clues.
    pub fn of_cells(engine: ResolvedEngine, max_guesses: u64, cancel: &Cancel) -> Remover {
        Remover::new(
            (0..engine.shape.cells()).map(|cell| vec![cell]).collect(),
            engine,
            max_guesses,
            cancel,
        )
    }

    pub fn shape(&self) -> Shape {
        self.pattern.shape
    }

    /// How many removals at once make the best use of the engine.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn all_orbits(&self) -> Vec<u16> {
        (0..self.pattern.orbits.len() as u16).collect()
    }

    /// A removal that tries the orbits in `order`, which are all clues of `cells`. It stops early once
    /// fewer than `floor` clues are left.
    pub fn begin(&self, cells: &[u8], order: Vec<u16>, floor: usize) -> Removal {
        let clues = IndexedClues::new(self.pattern.shape, cells, &self.pattern.sites);
        Removal { clues, order, settled: 0, taken: [0; MAX_ORBIT], taken_len: 0, floor, end: None }
    }

    /// A removal of single clues that stops at the first which is not needed.
    pub fn begin_check(&self, cells: &[u8]) -> Removal {
        let clues: Vec<_> =
            (0..cells.len() as u16).filter(|&it| cells[usize::from(it)] != 0).collect();
        let floor = clues.len();
        self.begin(cells, clues, floor)
    }

    /// Takes every removal to its end.
    pub fn run(&mut self, removals: &mut [Removal]) {
        let pattern = &self.pattern;
        let ask = |removal: &mut Removal, batch: &mut Batch| {
            if let Some((cell, digit)) = removal.next_query(pattern) {
                removal.clues.ask_for_other(cell, digit, batch);
            }
        };
        self.querier.run(removals, ask, |removal, batch, slots| {
            removal.apply_outcome(pattern, &batch.outcomes()[slots.start])
        });
    }

    /// Puts orbits back, the last removed first, for as long as they make at most `clues` clues.
    pub fn pad(&self, removal: &mut Removal, solution: &[u8], clues: usize) {
        for &orbit in removal.order[..removal.settled].iter().rev() {
            let orbit = &self.pattern.orbits[usize::from(orbit)];
            if removal.clues.cells[orbit[0].cell] == 0 && removal.clues.count + orbit.len() <= clues
            {
                orbit.iter().for_each(|site| removal.clues.put(site, solution[site.cell]));
            }
        }
    }
}

impl Removal {
    /// `Exhausted` if every orbit was tried, and `Limit` if the clues fell below the floor.
    pub fn end(&self) -> End {
        self.end.unwrap_or(End::Cancelled)
    }

    pub fn clues(&self) -> usize {
        self.clues.count
    }

    pub fn into_cells(self) -> Vec<u8> {
        self.clues.cells
    }

    /// Takes clues away up to one that only an engine can judge, and returns its cell and digit.
    fn next_query(&mut self, pattern: &Pattern) -> Option<(usize, u8)> {
        while self.end.is_none() {
            let Some(&orbit) = self.order.get(self.settled) else {
                self.end = Some(End::Exhausted);
                break;
            };
            for site in &pattern.orbits[usize::from(orbit)][self.taken_len..] {
                let digit = self.clues.take(site);
                self.taken[self.taken_len] = digit;
                self.taken_len += 1;
                if !self.clues.force(pattern.shape, site, digit) {
                    return Some((site.cell, digit));
                }
            }
            (self.settled, self.taken_len) = (self.settled + 1, 0);
            self.end = (self.clues.count < self.floor).then_some(End::Limit);
        }
        None
    }

    /// Puts the orbit back if its last cell could hold another digit.
    fn apply_outcome(&mut self, pattern: &Pattern, outcome: &Outcome) {
        match outcome.end {
            End::Exhausted => {}
            End::Limit => {
                let orbit = &pattern.orbits[usize::from(self.order[self.settled])];
                for (site, &digit) in orbit.iter().zip(&self.taken[..self.taken_len]) {
                    self.clues.put(site, digit);
                }
                (self.settled, self.taken_len) = (self.settled + 1, 0);
            }
            End::GaveUp | End::Cancelled => self.end = Some(outcome.end),
        }
    }
}
