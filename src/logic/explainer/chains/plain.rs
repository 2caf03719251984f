//! Plain chains and cycles, whose weak and strong links alternate.
//!
//! A *hop* leads from a true candidate, via a rival that is therefore false, to the only other
//! option of one of that rival's constraints. Each candidate is the root of a breadth-first tree of
//! hops. A chain is a path that denies its root, and a cycle one that returns to it.

use std::ops::Range;

use super::collect::{Collector, Conclusion, Proof};
use super::literal::{self, CANDIDATES, Constraint, Id, Literal, Options, memberships};
use super::rank::{ChainKind, Rank};
use crate::logic::board::{Board, Candidate, Candidates, Cells, Digits};
use crate::logic::lanes::{Constraints, Reach};
use crate::logic::pattern::reducible;

/// The links that a kind of chain may use, as ranges of a candidate's memberships.
struct LinkRules {
    kind: ChainKind,
    weak: Range<usize>,
    strong: Range<usize>,
    /// The rating of the shortest cycles, and of the shortest chains if there can be any.
    cycle: f64,
    chain: Option<f64>,
}

const KINDS: [LinkRules; 3] = [
    LinkRules { kind: ChainKind::OneDigit, weak: 1..4, strong: 1..4, cycle: 6.5, chain: Some(6.6) },
    LinkRules { kind: ChainKind::Bivalue, weak: 0..4, strong: 0..1, cycle: 6.5, chain: None },
    LinkRules { kind: ChainKind::Mixed, weak: 0..4, strong: 0..4, cycle: 7.0, chain: Some(7.0) },
];

pub fn collect(board: &Board, options: &Options, collector: &mut impl Collector) {
    let Some(roots) = mixed_roots(board, collector.keeps_only_the_best()) else { return };
    for links in &KINDS {
        let candidates = match links.kind {
            ChainKind::OneDigit => {
                Candidates::new(Cells::ALL, reducible(board, Digits::ALL)) & *board.candidates()
            }
            ChainKind::Bivalue => Candidates::in_cells(board.bivalue()) & *board.candidates(),
            _ => *board.candidates(),
        };
        if candidates.is_empty() || Rank::new(links.cycle, 0, links.kind, 0) > collector.limit() {
            continue;
        }
        let mut tree = HopTree::new(board, options, links, &candidates);
        let roots = if links.kind == ChainKind::Mixed { candidates & roots } else { candidates };
        for root in roots.iter().map(literal::id) {
            let is_linked = tree.graph.is_linked(root);
            if is_linked || links.chain.is_some() {
                tree.search(Literal::new(root, true), collector);
            }
            if is_linked && links.chain.is_some() {
                tree.search(Literal::new(root, false), collector);
            }
        }
    }
}

/// A superset of the roots of the mixed chains and cycles that could be kept, or `None` if there is
/// no chain or cycle of any kind.
///
/// This works because any candidate that a chain or a cycle removes also leads to its own denial,
/// along a chain that is no longer.
fn mixed_roots(board: &Board, only_the_shortest: bool) -> Option<Candidates> {
    let layout = Constraints::new(board);
    let mut reach = Reach::new(&layout);
    reach.hop_until_denial()?;
    // A cycle with one more strong link has the same complexity as the shortest chain.
    while reach.hop() && !only_the_shortest {}
    Some(reach.on_self_denials())
}

#[derive(Clone, Copy, Default)]
struct PlainHop {
    via: Id,
    to: Id,
}

/// The hops between candidates. Those from a true one are listed when they are first needed.
struct HopGraph {
    weak: Range<usize>,
    /// The options that have a strong link.
    linked: Options,
    hops: Vec<PlainHop>,
    /// For each literal, the range of `hops` that leave it. The hops that leave a false literal
    /// have its candidate as their `via`.
    ranges: [[u16; 2]; 2 * CANDIDATES],
}

impl HopGraph {
    fn new(options: &Options, links: &LinkRules, candidates: &Candidates) -> HopGraph {
        let (weak, linked, hops) = (links.weak.clone(), Options::NONE, Vec::with_capacity(1024));
        let mut graph = HopGraph { weak, linked, hops, ranges: [[0; 2]; 2 * CANDIDATES] };
        candidates.iter().map(literal::id).for_each(|via| {
            let start = graph.hops.len();
            for &(constraint, own) in &memberships(via)[links.strong.clone()] {
                let others = options[constraint] & !own;
                if others != 0 && others & (others - 1) == 0 {
                    let to = constraint.first(others);
                    if graph.hops[start..].iter().all(|hop| hop.to != to) {
                        graph.hops.push(PlainHop { via, to });
                    }
                }
            }
            if graph.hops.len() > start {
                graph.end_range(Literal::new(via, false), start);
                memberships(via)
                    .iter()
                    .for_each(|&(constraint, own)| graph.linked[constraint] |= own);
            }
        });
        graph
    }

    fn is_linked(&self, id: Id) -> bool {
        !self.range(Literal::new(id, false)).is_empty()
    }

    /// The indices of the hops that leave a literal.
    fn hops_from(&mut self, literal: Literal) -> Range<usize> {
        if literal.truth() && self.range(literal).end == 0 {
            self.list_hops(literal.id());
        }
        self.range(literal)
    }

    fn list_hops(&mut self, from: Id) {
        let start = self.hops.len();
        for &(constraint, own) in &memberships(from)[self.weak.clone()] {
            for via in constraint.members(self.linked[constraint] & !own) {
                for index in self.range(Literal::new(via, false)) {
                    let hop = self.hops[index];
                    if hop.to != from {
                        self.hops.push(hop);
                    }
                }
            }
        }
        self.end_range(Literal::new(from, true), start);
    }

    fn end_range(&mut self, literal: Literal, start: usize) {
        self.ranges[literal.index()] = [start as u16, self.hops.len() as u16];
    }

    fn range(&self, literal: Literal) -> Range<usize> {
        let [start, end] = self.ranges[literal.index()];
        start.into()..end.into()
    }
}

/// A candidate that the root makes true.
#[derive(Clone, Copy)]
struct Implied {
    hop: PlainHop,
    /// The hops from the root. The root's own visit has none.
    length: u16,
    parent: u16,
}

/// One tree serves every root, so that its memory is reused.
struct HopTree<'a> {
    board: &'a Board,
    options: &'a Options,
    links: &'a LinkRules,
    graph: HopGraph,
    visits: Vec<Implied>,
    /// A candidate has been visited from this root if its stamp is the current one.
    stamps: [u16; CANDIDATES],
    stamp: u16,
}

impl<'a> HopTree<'a> {
    fn new(
        board: &'a Board,
        options: &'a Options,
        links: &'a LinkRules,
        candidates: &Candidates,
    ) -> Self {
        let (graph, visits) = (HopGraph::new(options, links, candidates), Vec::with_capacity(128));
        HopTree { board, options, links, graph, visits, stamps: [0; CANDIDATES], stamp: 0 }
    }

    /// Offers the first chain from a root to its opposite, and each cycle through a true root.
    fn search(&mut self, root: Literal, collector: &mut impl Collector) {
        let (id, links) = (root.id(), self.links);
        self.stamp += 1;
        self.stamps[usize::from(id)] = self.stamp;
        self.visits.clear();
        self.visits.push(Implied { hop: PlainHop { via: id, to: id }, length: 0, parent: 0 });
        let most = collector.limit().most_complexity(links.cycle);
        let (mut chain, mut cycles, mut next) = (links.chain, 0, 0);
        while let Some(&Implied { hop: PlainHop { to: from, .. }, length, .. }) =
            self.visits.get(next)
            && let complexity = 2 * u32::from(length) + 2
            && complexity <= most
        {
            // For each root, Explainer finds the cycles, then its denial, and then its proof.
            let rank = |base, turn: u16| {
                Rank::new(base, complexity, links.kind, u32::from(id) << 16 | u32::from(turn))
            };
            if root.truth()
                && next > 0
                && let Some(base) = chain.take_if(|_| are_rivals(id, from, links))
            {
                self.offer_chain(root, rank(base, u16::MAX - 1), (next, None), collector);
                if !self.graph.is_linked(id) {
                    return;
                }
            }
            for index in
                self.graph.hops_from(if next == 0 { root } else { Literal::new(from, true) })
            {
                let hop = self.graph.hops[index];
                if hop.to != id {
                    self.visit(Implied { hop, length: length + 1, parent: next as u16 });
                } else if root.truth() {
                    cycles += 1;
                    self.offer_cycle(rank(links.cycle, cycles), next, hop, collector);
                } else if let Some(base) = chain {
                    return self.offer_chain(
                        root,
                        rank(base, u16::MAX),
                        (next, Some(hop)),
                        collector,
                    );
                }
            }
            next += 1;
        }
    }

    fn visit(&mut self, visit: Implied) {
        let stamp = &mut self.stamps[usize::from(visit.hop.to)];
        let kept = self.visits.len() + usize::from(*stamp != self.stamp);
        *stamp = self.stamp;
        // It is pushed even if it is not new, since a branch on that would often be mispredicted.
        self.visits.push(visit);
        self.visits.truncate(kept);
    }

    /// The hops from the root to the visit `end` and then `last`, if any, in reverse order.
    fn path(&self, end: usize, last: Option<PlainHop>) -> impl Iterator<Item = PlainHop> + Clone {
        let parent = |visit: &&Implied| Some(&self.visits[usize::from(visit.parent)]);
        let visits = std::iter::successors(Some(&self.visits[end]), parent);
        last.into_iter().chain(visits.take_while(|visit| visit.length > 0).map(|visit| visit.hop))
    }

    fn offer_chain(
        &self,
        root: Literal,
        rank: Rank,
        (end, last): (usize, Option<PlainHop>),
        collector: &mut impl Collector,
    ) {
        collector.offer(rank, Conclusion::Literal(root.opposite()), || {
            let mut proof = self.proof(self.path(end, last));
            proof.sign(1, root);
            proof
        });
    }

    /// A cycle removes the candidates outside its cells that see a true and a false literal of it.
    fn offer_cycle(&self, rank: Rank, end: usize, last: PlainHop, collector: &mut impl Collector) {
        if rank >= collector.limit() || self.path(end, None).any(|hop| hop.via == last.via) {
            return;
        }
        let path = self.path(end, Some(last));
        let (mut cells, mut seen) = (Cells::default(), [Candidates::default(); 2]);
        for hop in path.clone() {
            for (id, seen) in [hop.via, hop.to].into_iter().zip(&mut seen) {
                let Candidate { cell, digit } = literal::candidate(id);
                cells |= Cells::of(cell);
                seen[digit] |= cell.peers();
            }
        }
        let targets = (seen[0] & seen[1] & *self.board.candidates()) - Candidates::in_cells(cells);
        if targets.is_empty() {
            return;
        }
        let targets: Vec<Id> = targets.iter().map(literal::id).collect();
        collector.offer(rank, Conclusion::Remove(&targets), || {
            // Read backwards, the weak links are strong, and Explainer takes them as premises too.
            let mut proof = self.proof(path.clone());
            let froms = path.clone().skip(1).map(|hop| hop.to).chain([last.to]);
            let weak =
                |(hop, from): (PlainHop, Id)| shared(from, hop.via, self.links.weak.clone()).next();
            proof.constraints.extend(path.zip(froms).filter_map(weak));
            proof.sign(2, Literal::new(last.to, true));
            proof
        });
    }

    fn proof(&self, path: impl Iterator<Item = PlainHop>) -> Proof {
        let mut proof = Proof::default();
        for PlainHop { via, to } in path {
            proof.sign(0, Literal::new(via, false));
            proof.sign(0, Literal::new(to, true));
            let mut shared = shared(via, to, self.links.strong.clone());
            proof.constraints.extend(shared.find(|&each| self.options[each].count_ones() == 2));
        }
        proof
    }
}

/// The constraints that two candidates share, among some of their memberships.
fn shared(a: Id, b: Id, slots: Range<usize>) -> impl Iterator<Item = Constraint> {
    let (a, b) = (memberships(a), memberships(b));
    slots.filter(|&slot| a[slot].0 == b[slot].0).map(|slot| a[slot].0)
}

fn are_rivals(a: Id, b: Id, links: &LinkRules) -> bool {
    shared(a, b, links.weak.clone()).next().is_some()
}
