//! Forcing chains: an assumption that contradicts itself, or alternatives that all agree.

use super::collect::{Collector, Conclusion, Proof};
use super::literal::{CANDIDATES, Constraint, Id, Literal, Options, candidate, memberships};
use super::rank::{ChainKind, Rank};
use super::trace::{Cause, Inference, Trace};
use crate::logic::board::{Board, Candidates, Cells, Digits};
use crate::logic::lanes::{Constraints, Reach};
use crate::logic::pattern::reducible;

/// The traces of both assumptions about the undecided candidates of a board.
pub struct Forcing {
    options: Options,
    inference: Inference,
    candidates: Vec<Id>,
    /// For each of `candidates`, the traces of assuming it false and true. Entries beyond those are
    /// left from an earlier board, and kept for their memory.
    traces: Vec<[Trace; 2]>,
    /// Each candidate's index in `candidates`, or `u16::MAX`.
    indices: [u16; CANDIDATES],
}

/// One branch of a chain: a trace, and its node at which the branch ends.
type Branch<'a> = (&'a Trace, usize);

/// What the branches of a chain have in common.
#[derive(Clone, Copy)]
struct Premise {
    /// The rating of the technique's shortest chains.
    base: f64,
    kind: ChainKind,
    turn: u32,
    /// The constraint that has a branch for each option.
    constraint: Option<Constraint>,
}

/// A superset of the candidates from which a chain could start.
fn useful_assumptions(board: &Board, inference: Inference) -> Candidates {
    match inference {
        Inference::Nishio => Candidates::new(Cells::ALL, reducible(board, Digits::ALL)),
        Inference::Dynamic => *board.candidates(),
        Inference::Static => {
            let (layout, mut useful) = (Constraints::new(board), Candidates::default());
            let mut reach = Reach::new(&layout);
            while reach.hop() {}
            for options in
                board.cell_needs().chain(board.house_needs()).map(|need| board.options(need))
            {
                let mut agree = false;
                reach.for_each_denied_by_all(options.clone(), |_| agree = true);
                options.filter(|_| agree).for_each(|option| useful.insert(option));
            }
            useful
        }
    }
}

impl Default for Forcing {
    fn default() -> Forcing {
        let (options, inference) = (Options::NONE, Inference::Static);
        Forcing { options, inference, candidates: vec![], traces: vec![], indices: [0; CANDIDATES] }
    }
}

impl Forcing {
    /// Follows every useful assumption on a new board, reusing the memory of the previous traces.
    pub fn trace(&mut self, board: &Board, inference: Inference) {
        (self.options, self.inference) = (Options::of(board), inference);
        let useful = useful_assumptions(board, inference);
        self.candidates.clear();
        self.candidates
            .extend(self.options.undecided().filter(|&id| useful.contains(candidate(id))));
        self.traces.resize_with(self.candidates.len().max(self.traces.len()), Default::default);
        self.indices.fill(u16::MAX);
        for (index, (&id, [if_false, if_true])) in
            (0..).zip(self.candidates.iter().zip(&mut self.traces))
        {
            self.indices[usize::from(id)] = index;
            if_true.assume(Literal::new(id, true), &self.options, inference);
            if inference != Inference::Static {
                if_false.assume(Literal::new(id, false), &self.options, inference);
            }
        }
    }

    pub fn traces_mut(&mut self) -> &mut [Trace] {
        self.traces[..self.candidates.len()].as_flattened_mut()
    }

    /// Offers every chain in the traces. `base` is the rating of the shortest.
    pub fn collect(&self, base: f64, collector: &mut impl Collector) {
        // Contradictions go first. They are few, and their ranks let most other chains be discarded
        // before their complexity is worked out.
        if self.inference != Inference::Static {
            self.candidates.iter().for_each(|&id| self.contradictions(id, base, collector));
        }
        if self.inference != Inference::Nishio {
            self.candidates.iter().for_each(|&id| self.agreements(id, base, collector));
        }
    }

    fn assuming(&self, id: Id, truth: bool) -> &Trace {
        &self.traces[usize::from(self.indices[usize::from(id)])][usize::from(truth)]
    }

    fn contradictions(&self, id: Id, base: f64, collector: &mut impl Collector) {
        for truth in [true, false] {
            let trace = self.assuming(id, truth);
            if let Some(ends) = trace.contradiction() {
                let turn = u32::from(id) * 2 + u32::from(!truth);
                let origin =
                    Premise { base, kind: ChainKind::Contradiction, turn, constraint: None };
                let branches = ends.map(|end| (trace, end)).into_iter();
                self.offer(origin, Literal::new(id, !truth), branches, collector);
            }
        }
    }

    /// Offers the agreements between a candidate's two truth values, and between the options of
    /// each constraint that has it as its first.
    fn agreements(&self, id: Id, base: f64, collector: &mut impl Collector) {
        let is_dynamic = self.inference == Inference::Dynamic;
        let has_three = self.options[Constraint::cell_of(id)].count_ones() > 2;
        // Explainer's static chains skip a cell with two candidates, and also each house whose
        // first place for the digit is that cell.
        if !is_dynamic && !has_three {
            return;
        }
        if is_dynamic && has_three {
            let origin =
                Premise { base, kind: ChainKind::Double, turn: id.into(), constraint: None };
            self.agree(origin, &[self.assuming(id, true), self.assuming(id, false)], collector);
        }
        for (slot, &(constraint, _)) in (0..).zip(memberships(id)) {
            let is_traced = |option: Id| self.indices[usize::from(option)] != u16::MAX;
            if constraint.first(self.options[constraint]) == id
                && self.options.members(constraint).all(is_traced)
            {
                let kind = if slot == 0 { ChainKind::Cell } else { ChainKind::House };
                let turn = u32::from(id) * 4 + slot;
                let (mut traces, mut count) = ([self.assuming(id, true); 9], 0);
                for option in self.options.members(constraint) {
                    traces[count] = self.assuming(option, true);
                    count += 1;
                }
                let origin = Premise { base, kind, turn, constraint: Some(constraint) };
                self.agree(origin, &traces[..count], collector);
            }
        }
    }

    /// Offers each literal that follows in every one of `traces`.
    fn agree(&self, origin: Premise, traces: &[&Trace], collector: &mut impl Collector) {
        let mut agreed = *traces[0].known();
        traces[1..].iter().for_each(|trace| agreed &= trace.known());
        agreed.for_each(|literal| {
            // True literals come before false ones, each in the order of the first trace.
            let place = u32::from(!literal.truth()) << 10 | traces[0].index_of(literal) as u32;
            let branches = traces.iter().map(|&trace| (trace, trace.index_of(literal)));
            self.offer(
                Premise { turn: origin.turn << 11 | place, ..origin },
                literal,
                branches,
                collector,
            );
        });
    }

    fn offer<'a>(
        &self,
        origin: Premise,
        literal: Literal,
        branches: impl Iterator<Item = Branch<'a>> + Clone,
        collector: &mut impl Collector,
    ) {
        let conclusion = Conclusion::Literal(literal);
        let limit = collector.limit_for(conclusion).complexity;
        if let Some(complexity) = self.complexity(branches.clone(), limit) {
            let rank = Rank::new(origin.base, complexity, origin.kind, origin.turn);
            collector.offer(rank, conclusion, || self.proof(origin, branches));
        }
    }

    /// The complexity of a chain: the number of literals in all its branches, plus the complexity
    /// of each distinct nested chain. It is `None` if that exceeds `limit`.
    fn complexity<'a>(
        &self,
        branches: impl Iterator<Item = Branch<'a>> + Clone,
        limit: u32,
    ) -> Option<u32> {
        let depth = |(trace, end): Branch<'_>| u32::from(trace.nodes()[end].depth);
        // This lower bound becomes exact one branch at a time.
        let mut sum: u32 = branches.clone().map(depth).sum();
        let mut signatures = vec![];
        for (trace, end) in branches {
            if sum > limit {
                return None;
            }
            trace.for_each_ancestor(end, &self.options, |node| {
                sum += 1;
                if let Cause::Lemma(index) = node.cause
                    && let lemma = trace.lemma(index)
                    && !signatures.contains(&lemma.signature)
                {
                    signatures.push(lemma.signature);
                    sum += lemma.complexity;
                }
            });
            sum -= depth((trace, end));
        }
        (sum <= limit).then_some(sum)
    }

    fn proof<'a>(&self, origin: Premise, branches: impl Iterator<Item = Branch<'a>>) -> Proof {
        let mut proof = Proof::default();
        proof.constraints.extend(origin.constraint);
        for (branch, (trace, end)) in branches.enumerate() {
            trace.for_each_ancestor(end, &self.options, |node| {
                proof.sign(branch, node.literal);
                if let Cause::LastOption(constraint) = node.cause {
                    proof.constraints.push(constraint);
                }
            });
        }
        proof
    }
}
