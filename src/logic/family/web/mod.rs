//! The graph of inferences that chains run through.
//!
//! A node says that a digit is in one of some cells. Two nodes are *strongly* linked if they cannot
//! both be false, and *weakly* if they cannot both be true. A hop is a weak link and then a strong
//! one: if a node is true, the node that it goes via is false, so the node that it reaches is true.

mod links;
mod story;
mod tree;

use std::ops::Range;

pub(crate) use links::Links;
pub(crate) use story::tell;
pub(crate) use tree::Tree;

use crate::logic::board::{Board, Candidate, Candidates, Cells, Digit};

/// A node's index in its web.
pub(crate) type Id = u16;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub digit: Digit,
    /// One cell, or a group of two or three where a box meets a line.
    pub cells: Cells,
    /// The places of the digit that see all of `cells`.
    pub sight: Cells,
    /// The strongly linked nodes: at most one for the cell and one for each house.
    partners: [Id; 4],
    partner_count: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Hop {
    pub via: Id,
    pub to: Id,
}

pub(crate) struct Web {
    /// In the order of their digits.
    nodes: Vec<Node>,
    /// The node of each candidate that has one, by cell and digit.
    ids: [[Option<Id>; 9]; 81],
    hops: Vec<Hop>,
    /// Where each node's hops begin in `hops`, and last, where they all end.
    first_hop: Vec<usize>,
}

impl Web {
    pub fn new(board: &Board, links: Links) -> Web {
        let (nodes, hops) = (Vec::with_capacity(256), Vec::with_capacity(1024));
        let mut web = Web { nodes, ids: [[None; 9]; 81], hops, first_hop: vec![] };
        let by_digit: [Range<Id>; 9] = std::array::from_fn(|digit| {
            let first = web.len();
            links.add_nodes(board, Digit::new(digit), &mut web);
            first..web.len()
        });
        links.link_within_cells(board, &mut web);
        web.first_hop.reserve(web.nodes.len() + 1);
        for id in 0..web.len() {
            web.first_hop.push(web.hops.len());
            let peers = by_digit[web.node(id).digit.index()].clone();
            web.add_hops(board, id, peers, links.mix_digits());
        }
        web.first_hop.push(web.hops.len());
        web
    }

    pub fn len(&self) -> Id {
        self.nodes.len() as Id
    }

    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[usize::from(id)]
    }

    pub fn id(&self, Candidate { cell, digit }: Candidate) -> Option<Id> {
        self.ids[cell.index()][digit.index()]
    }

    /// What follows if a node is true.
    pub fn hops(&self, id: Id) -> &[Hop] {
        let id = usize::from(id);
        &self.hops[self.first_hop[id]..self.first_hop[id + 1]]
    }

    /// What follows if a node is false.
    pub fn hops_via(&self, via: Id) -> impl Iterator<Item = Hop> + use<> {
        let Node { partners, partner_count, .. } = *self.node(via);
        partners.into_iter().take(partner_count.into()).map(move |to| Hop { via, to })
    }

    fn add_hops(&mut self, board: &Board, id: Id, same_digit: Range<Id>, mix_digits: bool) {
        let node = *self.node(id);
        let add_via = |web: &mut Web, via| {
            let onward = web.hops_via(via).filter(|hop| hop.to != id);
            web.hops.extend(onward);
        };
        for via in same_digit {
            if self.node(via).cells.is_within(node.sight) {
                add_via(self, via);
            }
        }
        if let Some(cell) = node.cells.only().filter(|_| mix_digits) {
            for digit in board.digits(cell).iter().filter(|&digit| digit != node.digit) {
                self.id(cell.with(digit)).into_iter().for_each(|via| add_via(self, via));
            }
        }
    }

    /// The node for a digit in some cells, added if it is new. Digits must come in order.
    fn add(&mut self, board: &Board, digit: Digit, cells: Cells) -> Id {
        let known = match cells.only() {
            Some(cell) => self.id(cell.with(digit)),
            None => (0..self.len())
                .rev()
                .take_while(|&id| self.node(id).digit == digit)
                .find(|&id| self.node(id).cells == cells),
        };
        known.unwrap_or_else(|| {
            let (id, sight) = (self.len(), cells.common_peers() & board.cells(digit));
            self.nodes.push(Node { digit, cells, sight, partners: [0; 4], partner_count: 0 });
            if let Some(cell) = cells.only() {
                self.ids[cell.index()][digit.index()] = Some(id);
            }
            id
        })
    }

    /// Links two nodes strongly, unless they already are.
    fn link(&mut self, a: Id, b: Id) {
        if self.hops_via(a).all(|hop| hop.to != b) {
            for (own, partner) in [(a, b), (b, a)] {
                let node = &mut self.nodes[usize::from(own)];
                node.partners[usize::from(node.partner_count)] = partner;
                node.partner_count += 1;
            }
        }
    }
}

impl Node {
    /// The node's candidate, unless it is a group.
    pub fn candidate(&self) -> Option<Candidate> {
        self.cells.only().map(|cell| cell.with(self.digit))
    }

    /// The candidates that are false if the node is true.
    pub fn rivals(&self, board: &Board) -> Candidates {
        match self.candidate() {
            Some(candidate) => Candidates::rivals(candidate) & *board.candidates(),
            None => Candidates::of_digit(self.digit, self.sight),
        }
    }
}
