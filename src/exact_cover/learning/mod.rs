//! Conflict-driven clause learning, which decides whether a part of the search tree has a solution.
//!
//! It never lists solutions. The depth-first search does that, so nothing here can change a count.
//!
//! Each option is a variable, and the [`Trail`] holds the literals that are true so far, in levels:
//!
//! | level | begins with |
//! | --- | --- |
//! | 0 | the *facts*, which hold in every solution that the search has yet to find |
//! | 1 | the *assumptions*, which mark out the part of the tree in question |
//! | each later one | a *decision* to take an option |
//!
//! - Every other literal has a reason, whose other literals are false and earlier on the trail.
//! - A level is propagated in full before the next begins.
//! - A learnt clause follows from the problem and the facts alone. So it stays true under other
//!   assumptions, and can be forgotten at any time.

mod activity;
mod analysis;
mod clauses;
mod literal;
mod matrix;
mod reduction;
mod rivals;
mod trail;

use std::cmp::Reverse;

use self::activity::Activity;
use self::analysis::Seen;
use self::clauses::{Clause, Clauses};
pub(super) use self::literal::Literal;
use self::matrix::Matrix;
use self::trail::{Reason, Trail};
use super::links::Links;
use super::report::{Budget, End};

/// The level of the assumptions.
const ASSUMED: u32 = 1;

/// The conflicts between two restarts, and the fewest between two reductions of the store.
const RESTART_INTERVAL: u64 = 500;
const REDUCTION_INTERVAL: u64 = 2000;

/// What became of a question to the learner.
pub(super) enum Finding {
    /// The options of a solution, with the decisions that led to it first.
    Solution(Vec<usize>),
    NoSolution,
    /// The work that was allowed did not settle it.
    Unknown,
}

/// What was assumed has no solution.
struct Refuted;

#[derive(Clone, Debug)]
pub(super) struct Learner {
    matrix: Matrix,
    trail: Trail,
    clauses: Clauses,
    activity: Activity,
    /// The clauses have seen so many of the literals on the trail.
    propagated: usize,
    /// Whether the facts alone have no solution.
    is_refuted: bool,
    decisions: u64,
    conflicts: u64,
    next_restart: u64,
    next_reduction: u64,
    /// The number of literals at which the store of clauses is full.
    capacity: usize,
    /// For conflict analysis: a mark for each option, those that are marked, and those to look at.
    seen: Vec<Seen>,
    seen_literals: Vec<Literal>,
    pending: Vec<Literal>,
}

impl Learner {
    pub fn new(links: &Links, capacity: usize) -> Learner {
        let (matrix, options) = (Matrix::new(links), links.option_count());
        Learner {
            trail: Trail::new(&matrix),
            clauses: Clauses::new(options),
            activity: Activity::new(options),
            matrix,
            propagated: 0,
            is_refuted: false,
            decisions: 0,
            conflicts: 0,
            next_restart: 0,
            next_reduction: REDUCTION_INTERVAL,
            capacity,
            seen: vec![Seen::No; options],
            seen_literals: vec![],
            pending: vec![],
        }
    }

    /// A measure of the time spent so far, in about the units of [`Links::updates`].
    pub fn work(&self) -> u64 {
        self.trail.work + self.clauses.work + self.decisions * self.seen.len() as u64 / 4
    }

    /// Notes literals that hold in every solution that is still wanted.
    pub fn add_facts(&mut self, facts: &[Literal]) {
        self.backtrack(0);
        self.is_refuted = self.is_refuted || self.assume(facts).is_err();
    }

    /// Looks for a solution in which the assumptions hold, until it has done `work` more.
    pub fn solve(
        &mut self,
        assumptions: &[Literal],
        work: u64,
        budget: &mut Budget<'_>,
    ) -> Result<Finding, End> {
        let last_work = self.work().saturating_add(work);
        self.backtrack(0);
        while !self.is_refuted {
            budget.check_cancel()?;
            if let Err(conflict) = self.propagate() {
                if self.trail.level() <= ASSUMED {
                    self.is_refuted = self.trail.level() == 0;
                    break;
                }
                let clause = self.analyze(conflict);
                self.backjump(clause);
            } else if self.reduction_is_due() {
                self.backtrack(0);
                self.next_reduction =
                    self.conflicts + REDUCTION_INTERVAL + 5 * self.conflicts.isqrt();
                self.is_refuted = self.reduce().is_err();
            } else if self.trail.level() < ASSUMED {
                self.trail.begin_level();
                if self.assume(assumptions).is_err() {
                    break;
                }
            } else if self.conflicts >= self.next_restart {
                self.backtrack(ASSUMED);
                self.next_restart = self.conflicts + RESTART_INTERVAL;
            } else if let Some(option) = self.activity.decide(&self.trail, &self.matrix) {
                if self.work() > last_work {
                    return Ok(Finding::Unknown);
                }
                budget.spend_guess()?;
                self.decisions += 1;
                self.trail.begin_level();
                self.trail.assign(&self.matrix, Literal::taken(option), Reason::Given);
            } else {
                return Ok(Finding::Solution(self.solution()));
            }
        }
        Ok(Finding::NoSolution)
    }

    fn reduction_is_due(&self) -> bool {
        self.conflicts >= self.next_reduction || self.clauses.size() > self.capacity
    }

    /// Makes literals hold on the present level, and propagates them.
    fn assume(&mut self, literals: &[Literal]) -> Result<(), Refuted> {
        for &literal in literals {
            if self.trail.holds(!literal) {
                return Err(Refuted);
            }
            if !self.trail.holds(literal) {
                self.trail.assign(&self.matrix, literal, Reason::Given);
            }
        }
        self.propagate().map_err(|_| Refuted)
    }

    /// Assigns all that the items and the clauses force. The items go first, as they cost less.
    fn propagate(&mut self) -> Result<(), Reason> {
        loop {
            self.trail.propagate(&self.matrix)?;
            let unseen = self.propagated..self.trail.literals().len();
            if unseen.is_empty() {
                return Ok(());
            }
            self.propagated = unseen.end;
            self.clauses.propagate(unseen, &mut self.trail, &self.matrix)?;
        }
    }

    /// Stores a clause from `analyze`, and goes back to the level on which it forces a literal.
    fn backjump(&mut self, mut clause: Vec<Literal>) {
        self.conflicts += 1;
        self.activity.decay();
        let level = |literal: &Literal| self.trail.level_of(*literal);
        clause.sort_unstable_by_key(|literal| Reverse(level(literal)));
        self.backtrack(clause.get(1).map_or(0, level));
        let reason = match clause.len() {
            1 => Reason::Given,
            _ => Reason::Clause(self.clauses.add(Clause::new(&clause))),
        };
        self.trail.assign(&self.matrix, clause[0], reason);
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(&self.matrix, level);
        self.propagated = self.propagated.min(self.trail.literals().len());
    }

    fn solution(&self) -> Vec<usize> {
        let mut taken: Vec<_> = self.trail.literals().iter().filter(|it| it.is_taken()).collect();
        taken.sort_by_key(|&&literal| self.trail.reason_of(literal) != Reason::Given);
        taken.into_iter().map(|literal| literal.option()).collect()
    }
}
