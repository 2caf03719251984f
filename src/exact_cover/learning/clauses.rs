//! The learnt clauses, and unit propagation with two watched literals.
//!
//! A clause can force nothing while two of its literals are not false, so it is looked at only when
//! one of the two that it watches becomes false. Backtracking leaves the watches as they are.

use super::literal::Literal;
use super::matrix::Matrix;
use super::trail::{Reason, Trail};
use crate::exact_cover::stack::Stack;

pub(super) type ClauseId = u32;

/// At least one of its literals holds in every solution.
#[derive(Clone, Debug)]
pub(super) struct Clause {
    watched: [Literal; 2],
    rest: Box<[Literal]>,
    pub is_vivified: bool,
    /// How often it has taken part in a conflict, with old conflicts counting for less.
    pub uses: f32,
}

impl Clause {
    /// It watches the first two literals.
    pub fn new(literals: &[Literal]) -> Clause {
        let (watched, rest) = ([literals[0], literals[1]], literals[2..].into());
        Clause { watched, rest, is_vivified: false, uses: 1.0 }
    }

    pub fn len(&self) -> usize {
        2 + self.rest.len()
    }

    pub fn literals(&self) -> impl Iterator<Item = Literal> {
        self.watched.iter().chain(&self.rest).copied()
    }
}

#[derive(Clone, Copy, Debug)]
struct Watch {
    clause: ClauseId,
    /// Another literal of the clause. While it holds, the clause need not be fetched.
    blocker: Literal,
}

#[derive(Clone, Debug)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
    /// The number of literals in all clauses.
    size: usize,
    /// Room for `propagate` and `visit`.
    queue: Stack<Literal>,
    unblocked: Stack,
    /// The number of watches that have been looked at.
    pub work: u64,
}

impl Clauses {
    pub fn new(options: usize) -> Clauses {
        Clauses {
            clauses: vec![],
            watches: vec![vec![]; 2 * options],
            size: 0,
            queue: Stack::default(),
            unblocked: Stack::default(),
            work: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn get(&self, id: ClauseId) -> &Clause {
        &self.clauses[id as usize]
    }

    pub fn get_mut(&mut self, id: ClauseId) -> &mut Clause {
        &mut self.clauses[id as usize]
    }

    pub fn add(&mut self, clause: Clause) -> ClauseId {
        let (id, [first, second]) = (self.clauses.len() as ClauseId, clause.watched);
        self.watches[first.index()].push(Watch { clause: id, blocker: second });
        self.watches[second.index()].push(Watch { clause: id, blocker: first });
        self.size += clause.len();
        self.clauses.push(clause);
        id
    }

    /// Empties the store. A list of watches keeps only the room that it was using.
    pub fn take_all(&mut self) -> Vec<Clause> {
        for watches in &mut self.watches {
            watches.shrink_to(2 * watches.len());
            watches.clear();
        }
        self.size = 0;
        std::mem::take(&mut self.clauses)
    }

    /// Shows the clauses a stretch of the trail.
    pub fn propagate(
        &mut self,
        stretch: std::ops::Range<usize>,
        trail: &mut Trail,
        matrix: &Matrix,
    ) -> Result<(), Reason> {
        self.queue.reset(stretch.len());
        for &literal in &trail.literals()[stretch] {
            self.queue.push_if(!self.watches[(!literal).index()].is_empty(), !literal);
        }
        (0..self.queue.len())
            .try_for_each(|at| self.visit(self.queue.as_slice()[at], trail, matrix))
    }

    /// Visits the clauses that watch a literal that has become false. Each finds another to watch,
    /// or forces its last literal, or is the conflict.
    #[inline]
    fn visit(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        matrix: &Matrix,
    ) -> Result<(), Reason> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        self.work += watches.len() as u64;
        // Most blockers hold, but no branch could predict which.
        self.unblocked.reset(watches.len());
        self.unblocked
            .extend_if((0..).zip(&watches).map(|(at, it)| (!trail.holds(it.blocker), at)));
        let mut result = Ok(());
        for at in self.unblocked.pop_to(0) {
            let watch = &mut watches[at as usize];
            let clause = &mut self.clauses[watch.clause as usize];
            let other = clause.watched[usize::from(clause.watched[0] == falsified)];
            watch.blocker = other;
            if trail.holds(other) {
                continue;
            }
            match clause.rest.iter_mut().find(|literal| !trail.holds(!**literal)) {
                Some(&mut literal) if trail.holds(literal) => watch.blocker = literal,
                Some(literal) => {
                    clause.watched = [other, *literal];
                    self.watches[literal.index()].push(*watch);
                    *literal = falsified;
                    watches.swap_remove(at as usize);
                }
                None if trail.holds(!other) => {
                    result = Err(Reason::Clause(watch.clause));
                    break;
                }
                None => trail.assign(matrix, other, Reason::Clause(watch.clause)),
            }
        }
        self.watches[falsified.index()] = watches;
        result
    }
}
