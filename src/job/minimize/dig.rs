//! Removing the clues that a puzzle does not need, from many puzzles at once.
//!
//! A puzzle with one solution keeps it without a clue unless some solution has another digit in
//! that cell. An engine is asked just that, through pencil marks. A puzzle's questions depend on
//! the answers before them, so the engine is kept full with one question from each of many puzzles.

use std::collections::VecDeque;

use super::clues::{Clues, Site};
use crate::engine::{Batch, Cancel, End, Outcome, Question, Setup, Stream};
use crate::grid::{Puzzle, Shape};

/// The puzzles whose questions share a batch. While one team is answered, others ask.
const TEAM: usize = 256;

/// The most cells in an orbit.
const MAX_ORBIT: usize = 4;

/// One thread's means of digging.
pub(crate) struct Digger {
    plan: Plan,
    stream: Box<dyn Stream>,
    width: usize,
    spare_batches: Vec<Batch>,
    /// All digits for each cell, but while a question is put.
    marks: Vec<u32>,
}

/// What all digs have in common.
struct Plan {
    shape: Shape,
    sites: Vec<Site>,
    /// The groups of cells that go or stay together.
    orbits: Vec<Vec<Site>>,
}

/// A puzzle with one solution, on its way to having fewer clues.
pub(crate) struct Dig {
    clues: Clues,
    /// The orbits to try, and how many of them are settled.
    order: Vec<u16>,
    settled: usize,
    /// The digits taken so far from the next orbit.
    taken: [u8; MAX_ORBIT],
    taken_len: usize,
    floor: usize,
    end: Option<End>,
}

impl Digger {
    pub fn new(
        shape: Shape,
        orbits: Vec<Vec<usize>>,
        setup: Setup,
        max_guesses: u64,
        cancel: &Cancel,
    ) -> Digger {
        let sites: Vec<_> = (0..shape.cells()).map(|cell| Site::new(shape, cell)).collect();
        let orbits = orbits.iter().map(|cells| cells.iter().map(|&cell| sites[cell]).collect());
        Digger {
            plan: Plan { shape, orbits: orbits.collect(), sites },
            stream: setup.start(Question { max_guesses, ..Question::count(1) }, cancel),
            width: if setup.is_wide() { 16 * TEAM } else { 1 },
            spare_batches: vec![],
            marks: vec![shape.all_digits(); shape.cells()],
        }
    }

    /// How many digs at once make the best use of the engine.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn all_orbits(&self) -> Vec<u16> {
        (0..self.plan.orbits.len() as u16).collect()
    }

    /// A dig that tries the orbits in `order`, which are all clues of `cells`. It stops early once
    /// fewer than `floor` clues are left.
    pub fn begin(&self, cells: &[u8], order: Vec<u16>, floor: usize) -> Dig {
        let clues = Clues::new(self.plan.shape, cells, &self.plan.sites);
        Dig { clues, order, settled: 0, taken: [0; MAX_ORBIT], taken_len: 0, floor, end: None }
    }

    /// Takes every dig to its end.
    pub fn dig(&mut self, digs: &mut [Dig]) {
        let mut asking = VecDeque::new();
        for team in digs.chunks_mut(TEAM) {
            asking.extend(self.ask(team.iter_mut().collect()));
        }
        while let Some(mut team) = asking.pop_front() {
            let batch = self.stream.finished().unwrap_or_else(|| {
                self.stream.drain();
                self.stream.finished().expect("a drained stream has finished its batches")
            });
            for (dig, outcome) in team.iter_mut().zip(batch.outcomes()) {
                dig.hear(&self.plan, outcome);
            }
            self.spare_batches.push(batch);
            asking.extend(self.ask(team));
        }
    }

    /// Feeds the engine the next question of each dig. Returns those that had one, if any did.
    fn ask<'a>(&mut self, mut team: Vec<&'a mut Dig>) -> Option<Vec<&'a mut Dig>> {
        let shape = self.plan.shape;
        let mut batch = self.spare_batches.pop().unwrap_or_else(|| Batch::new(shape));
        batch.reset(shape);
        team.retain_mut(|dig| {
            let Some((cell, digit)) = dig.next_doubt(&self.plan) else { return false };
            self.marks[cell] ^= 1 << (digit - 1);
            batch.push(Puzzle { shape, givens: &dig.clues.cells, marks: Some(&self.marks) });
            self.marks[cell] = shape.all_digits();
            true
        });
        if team.is_empty() {
            self.spare_batches.push(batch);
            return None;
        }
        self.stream.feed(batch);
        Some(team)
    }

    /// The cells of a dig with orbits put back, the last removed first, up to `clues` clues.
    pub fn pad(&self, mut dig: Dig, solution: &[u8], clues: usize) -> Vec<u8> {
        for &orbit in dig.order[..dig.settled].iter().rev() {
            let orbit = &self.plan.orbits[usize::from(orbit)];
            if dig.clues.cells[orbit[0].cell] == 0 && dig.clues.count + orbit.len() <= clues {
                orbit.iter().for_each(|site| dig.clues.put(site, solution[site.cell]));
            }
        }
        dig.into_cells()
    }
}

impl Dig {
    /// `Exhausted` if every orbit was tried, and `Limit` if the clues fell below the floor.
    pub fn end(&self) -> End {
        self.end.unwrap_or_default()
    }

    pub fn clues(&self) -> usize {
        self.clues.count
    }

    pub fn into_cells(self) -> Vec<u8> {
        self.clues.cells
    }

    /// Takes clues away up to one that only an engine can judge, and returns its cell and digit.
    fn next_doubt(&mut self, plan: &Plan) -> Option<(usize, u8)> {
        while self.end.is_none() {
            let Some(&orbit) = self.order.get(self.settled) else {
                self.end = Some(End::Exhausted);
                break;
            };
            for site in &plan.orbits[usize::from(orbit)][self.taken_len..] {
                let digit = self.clues.take(site);
                self.taken[self.taken_len] = digit;
                self.taken_len += 1;
                if !self.clues.force(plan.shape, site, digit) {
                    return Some((site.cell, digit));
                }
            }
            (self.settled, self.taken_len) = (self.settled + 1, 0);
            self.end = (self.clues.count < self.floor).then_some(End::Limit);
        }
        None
    }

    /// Puts the orbit back if its last cell could hold another digit.
    fn hear(&mut self, plan: &Plan, outcome: &Outcome) {
        match outcome.end {
            End::Exhausted => {}
            End::Limit => {
                let orbit = &plan.orbits[usize::from(self.order[self.settled])];
                for (site, &digit) in orbit.iter().zip(&self.taken[..self.taken_len]) {
                    self.clues.put(site, digit);
                }
                (self.settled, self.taken_len) = (self.settled + 1, 0);
            }
            End::GaveUp | End::Cancelled => self.end = Some(outcome.end),
        }
    }
}
