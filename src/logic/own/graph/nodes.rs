//! The nodes of a graph, and the hops between them.

use crate::logic::board::{Board, Candidate, Candidates, Cells, Digit, Digits};

/// A node's index in its graph.
pub(crate) type Id = u16;

#[derive(Clone, Copy)]
pub(crate) struct ChainNode {
    pub digit: Digit,
    /// One cell, or a group of two or three where a box meets a line.
    pub cells: Cells,
    /// The places of the digit that see all of `cells`.
    pub peers: Cells,
    /// The strongly linked nodes: at most one for the cell and one for each house.
    partners: [Id; 4],
    partner_count: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hop {
    pub via: Id,
    pub to: Id,
}

pub(crate) struct Graph {
    nodes: Vec<ChainNode>,
    /// The candidates that have a node of their own, and their nodes by cell and digit.
    singles: Candidates,
    ids: [[Id; 9]; 81],
    /// The nodes of more than one cell, by digit.
    groups: [Vec<Id>; 9],
    /// Whether the digits of a cell are weakly linked.
    mix_digits: bool,
}

impl Graph {
    /// A graph with no nodes yet.
    pub(super) fn new(mix_digits: bool) -> Graph {
        let (singles, groups) = Default::default();
        Graph { nodes: Vec::with_capacity(128), singles, ids: [[0; 9]; 81], groups, mix_digits }
    }

    pub fn len(&self) -> Id {
        self.nodes.len() as Id
    }

    pub fn node(&self, id: Id) -> &ChainNode {
        &self.nodes[usize::from(id)]
    }

    pub fn id(&self, candidate: Candidate) -> Option<Id> {
        let id = self.ids[candidate.cell.index()][candidate.digit.index()];
        self.singles.contains(candidate).then_some(id)
    }

    /// What follows if a node is false.
    pub fn hops_via(&self, via: Id) -> impl Iterator<Item = Hop> {
        let node = self.node(via);
        node.partners[..node.partner_count.into()].iter().map(move |&to| Hop { via, to })
    }

    /// Adds to `hops` what follows if a node is true.
    pub fn add_hops(&self, id: Id, hops: &mut Vec<Hop>) {
        let ChainNode { digit, cells, peers, .. } = *self.node(id);
        let mut add_via = |via| hops.extend(self.hops_via(via));
        for peer in (peers & self.singles[digit]).iter() {
            add_via(self.ids[peer.index()][digit.index()]);
        }
        let groups = self.groups[digit.index()].iter().copied();
        groups.filter(|&group| self.node(group).cells.is_within(peers)).for_each(&mut add_via);
        if let Some(cell) = cells.only().filter(|_| self.mix_digits) {
            let others = Digits::ALL - Digits::of(digit);
            others.iter().filter_map(|other| self.id(cell.with(other))).for_each(add_via);
        }
    }

    /// The node for a candidate, added if it is new.
    pub(super) fn add_single(&mut self, board: &Board, candidate: Candidate) -> Id {
        self.id(candidate).unwrap_or_else(|| {
            let Candidate { cell, digit } = candidate;
            self.singles.insert(candidate);
            self.ids[cell.index()][digit.index()] = self.len();
            self.push(digit, Cells::of(cell), cell.peers() & board.cells(digit))
        })
    }

    /// The node for a digit in one or more cells, added if it is new.
    pub(super) fn add(&mut self, board: &Board, digit: Digit, cells: Cells) -> Id {
        if let Some(cell) = cells.only() {
            return self.add_single(board, cell.with(digit));
        }
        let mut groups = self.groups[digit.index()].iter().copied();
        groups.find(|&id| self.node(id).cells == cells).unwrap_or_else(|| {
            let id = self.push(digit, cells, cells.common_peers() & board.cells(digit));
            self.groups[digit.index()].push(id);
            id
        })
    }

    fn push(&mut self, digit: Digit, cells: Cells, peers: Cells) -> Id {
        self.nodes.push(ChainNode { digit, cells, peers, partners: [0; 4], partner_count: 0 });
        self.len() - 1
    }

    /// Links two nodes strongly, unless they already are.
    pub(super) fn link(&mut self, a: Id, b: Id) {
        if self.hops_via(a).all(|hop| hop.to != b) {
            for (own, partner) in [(a, b), (b, a)] {
                let node = &mut self.nodes[usize::from(own)];
                node.partners[usize::from(node.partner_count)] = partner;
                node.partner_count += 1;
            }
        }
    }
}

impl ChainNode {
    /// The node's candidate, unless it is a group.
    pub fn candidate(&self) -> Option<Candidate> {
        self.cells.only().map(|cell| cell.with(self.digit))
    }

    /// The candidates that are false if the node is true.
    pub fn rivals(&self, board: &Board) -> Candidates {
        match self.candidate() {
            Some(candidate) => Candidates::rivals(candidate) & *board.candidates(),
            None => Candidates::of_digit(self.digit, self.peers),
        }
    }
}
