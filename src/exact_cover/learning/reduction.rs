//! Keeping the store of clauses small: forget the least useful, and shorten the best.
//!
//! All of this happens on level 0, where no reason is ever looked at, so clauses can be renumbered.

use std::cmp::Reverse;

use super::clauses::Clause;
use super::literal::Literal;
use super::trail::Reason;
use super::{Learner, Refuted};

/// The share of the clauses that a reduction keeps.
const KEPT: f32 = 0.6;

/// The share of those, from the best on, that are worth vivifying.
const VIVIFIED: f32 = 0.3;

/// Each reduction makes the uses before it count for so much less.
const DECAY: f32 = 0.7;

impl Learner {
    /// Keeps the clauses that are used most for their length, as far as they fit into half of the
    /// capacity.
    pub(super) fn reduce(&mut self) -> Result<(), Refuted> {
        let mut clauses = self.clauses.take_all();
        self.trail.forget_rivals();
        let worth = |clause: &Clause| (clause.uses + 0.2) / clause.len() as f32;
        clauses.sort_by_cached_key(|clause| Reverse(worth(clause).to_bits()));
        clauses.truncate((clauses.len() as f32 * KEPT) as usize);
        let best = (clauses.len() as f32 * VIVIFIED) as usize;
        let mut room = self.capacity / 2;
        let mut to_vivify = vec![];
        for (rank, mut clause) in clauses.into_iter().enumerate() {
            let Some(left) = room.checked_sub(clause.len()) else { break };
            room = left;
            clause.uses *= DECAY;
            if rank < best && !clause.is_vivified {
                to_vivify.push(clause);
            } else {
                self.keep(clause.literals().collect(), &clause)?;
            }
        }
        for mut clause in to_vivify {
            let shorter = self.vivify(&clause);
            clause.is_vivified = true;
            self.keep(shorter, &clause)?;
        }
        Ok(())
    }

    /// Stores what the facts leave of some literals, with the record of the clause they came from.
    fn keep(&mut self, mut literals: Vec<Literal>, origin: &Clause) -> Result<(), Refuted> {
        if literals.iter().any(|&literal| self.trail.holds(literal)) {
            return Ok(());
        }
        literals.retain(|&literal| !self.trail.holds(!literal));
        match literals[..] {
            [] => Err(Refuted),
            [fact] => self.assume(&[fact]),
            _ => {
                let mut clause = Clause::new(&literals);
                (clause.uses, clause.is_vivified) = (origin.uses, origin.is_vivified);
                self.clauses.add(clause);
                Ok(())
            }
        }
    }

    /// Makes the literals of a clause false, one after another, until that is a conflict or makes
    /// one of them true. Only those that were needed for that are returned.
    fn vivify(&mut self, clause: &Clause) -> Vec<Literal> {
        let mut literals: Vec<_> = clause.literals().collect();
        literals.sort_by_key(|literal| {
            (literal.is_taken(), Reverse(self.activity.of(literal.option()).to_bits()))
        });
        let mut needed = vec![];
        for literal in literals {
            if self.trail.holds(literal) {
                needed.clear();
                if self.trail.level_of(literal) > 0 {
                    needed = self.analyze_final(self.trail.reason_of(literal));
                }
                needed.push(literal);
                break;
            }
            if !self.trail.holds(!literal) {
                needed.push(literal);
                self.trail.begin_level();
                self.trail.assign(&self.matrix, !literal, Reason::Given);
                if let Err(conflict) = self.propagate() {
                    needed = self.analyze_final(conflict);
                    break;
                }
            }
        }
        self.backtrack(0);
        needed
    }
}
