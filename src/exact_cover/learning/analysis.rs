//! Conflict analysis: from a conflict to a short clause that would have prevented it.

use super::Learner;
use super::literal::Literal;
use super::trail::Reason;

/// How far back minimization follows the reasons of a literal.
const MAX_DEPTH: u32 = 30;

/// What the analysis under way knows of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Seen {
    No,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
}

impl Learner {
    /// A clause whose literals are all false, and just one of them on the present level.
    pub(super) fn analyze(&mut self, conflict: Reason) -> Vec<Literal> {
        let mut clause = self.first_uip(conflict);
        self.minimize(&mut clause);
        self.shrink(&mut clause);
        self.forget_seen();
        clause
    }

    /// Replaces the latest literal of the conflict by its antecedents, until only one is left on
    /// the present level: the first unique implication point. That one comes first in the clause.
    fn first_uip(&mut self, conflict: Reason) -> Vec<Literal> {
        let (mut clause, mut on_this_level) = (vec![], 0);
        let (mut reason, mut at) = (conflict, self.trail.literals().len());
        loop {
            if let Reason::Clause(id) = reason {
                self.clauses.get_mut(id).uses += 1.0;
            }
            self.push_antecedents(reason);
            while let Some(literal) = self.pending.pop() {
                if !self.see(literal) {
                    continue;
                }
                self.activity.bump(literal.option());
                if self.trail.level_of(literal) == self.trail.level() {
                    on_this_level += 1;
                } else {
                    clause.push(literal);
                }
            }
            let is_seen = |literal: &Literal| self.seen[literal.option()] != Seen::No;
            at = self.trail.literals()[..at].iter().rposition(is_seen).expect("one is left");
            let latest = self.trail.literals()[at];
            on_this_level -= 1;
            if on_this_level == 0 {
                clause.insert(0, !latest);
                return clause;
            }
            reason = self.trail.reason_of(latest);
        }
    }

    /// Replaces any two or more options that one rival has ruled out by that rival.
    fn shrink(&mut self, clause: &mut Vec<Literal>) {
        let rival_of = |literal: &Literal| match self.trail.reason_of(*literal) {
            Reason::Rival(rival) => Some(Literal::ruled_out(rival as usize)),
            _ => None,
        };
        clause[1..].sort_unstable_by_key(|literal| rival_of(literal).map(Literal::index));
        let mut shorter = vec![clause[0]];
        for group in clause[1..].chunk_by(|a, b| rival_of(a) == rival_of(b)) {
            match rival_of(&group[0]).filter(|_| group.len() > 1) {
                None => shorter.extend(group),
                Some(rival) if clause.contains(&rival) => {}
                Some(rival) => {
                    shorter.push(rival);
                    self.activity.bump(rival.option());
                }
            }
        }
        *clause = shorter;
    }

    /// Drops the literals that are false whenever the others are.
    fn minimize(&mut self, clause: &mut Vec<Literal>) {
        let levels = clause.iter().fold(0, |levels, &literal| levels | self.level_bit(literal));
        let uip = clause[0];
        clause.retain(|&literal| literal == uip || !self.is_redundant(literal, levels, 0));
    }

    /// Whether all antecedents of a literal are in the clause, or redundant in their turn. That
    /// cannot be on a level that the clause lacks.
    fn is_redundant(&mut self, literal: Literal, levels: u64, depth: u32) -> bool {
        let reason = self.trail.reason_of(literal);
        if reason == Reason::Given || depth > MAX_DEPTH || levels & self.level_bit(literal) == 0 {
            return false;
        }
        let start = self.pending.len();
        self.push_antecedents(reason);
        let is_redundant = (start..self.pending.len()).all(|index| {
            let antecedent = self.pending[index];
            if self.see(antecedent) && !self.is_redundant(antecedent, levels, depth + 1) {
                self.seen[antecedent.option()] = Seen::NotImplied;
            }
            self.seen[antecedent.option()] != Seen::NotImplied
        });
        self.pending.truncate(start);
        is_redundant
    }

    /// The negations of the decisions that lead to a conflict, or to a literal with this reason.
    pub(super) fn analyze_final(&mut self, reason: Reason) -> Vec<Literal> {
        let mut clause = vec![];
        self.push_antecedents(reason);
        while let Some(literal) = self.pending.pop() {
            if self.see(literal) {
                match self.trail.reason_of(literal) {
                    Reason::Given => clause.push(literal),
                    reason => self.push_antecedents(reason),
                }
            }
        }
        self.forget_seen();
        clause
    }

    /// Adds the false literals of a reason to `pending`.
    #[inline]
    fn push_antecedents(&mut self, reason: Reason) {
        let is_false = |literal: &Literal| self.trail.holds(!*literal);
        match reason {
            Reason::Given => {}
            Reason::Rival(rival) => self.pending.push(Literal::ruled_out(rival as usize)),
            Reason::Item(item) => {
                let options = self.matrix.by_item.get(item as usize).iter();
                let literals = options.map(|entry| Literal::taken(entry.option as usize));
                self.pending.extend(literals.filter(is_false));
            }
            Reason::Clause(id) => {
                self.pending.extend(self.clauses.get(id).literals().filter(is_false));
            }
        }
    }

    /// Marks a literal as seen, unless it is already, or is a fact and so needs no mention.
    #[inline]
    fn see(&mut self, literal: Literal) -> bool {
        let is_new = self.seen[literal.option()] == Seen::No && self.trail.level_of(literal) > 0;
        if is_new {
            self.seen[literal.option()] = Seen::Implied;
            self.seen_literals.push(literal);
        }
        is_new
    }

    fn forget_seen(&mut self) {
        for literal in self.seen_literals.drain(..) {
            self.seen[literal.option()] = Seen::No;
        }
    }

    fn level_bit(&self, literal: Literal) -> u64 {
        1 << (self.trail.level_of(literal) % 64)
    }
}
