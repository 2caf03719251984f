//! A chain in words, link by link.

use super::{ChainNode, Graph, Id};
use crate::logic::board::{Board, Candidates, House};
use crate::logic::own::finding::{ChainLink, Reason};
use crate::logic::own::words::or;

/// Adds a chain to a reason. Its nodes are true and false in turn, and `truth` is the first's.
pub fn describe(reason: &mut Reason, board: &Board, graph: &Graph, path: &[Id], mut truth: bool) {
    let mut previous: Option<&ChainNode> = None;
    for node in path.iter().map(|&id| graph.node(id)) {
        let candidates = Candidates::of_digit(node.digit, node.cells);
        *(if truth { &mut reason.primary } else { &mut reason.secondary }) |= candidates;
        reason.cells |= node.cells;
        let claim = node.claim(truth);
        reason.details.push(match previous {
            None => format!("if {claim}"),
            Some(previous) => format!("then {claim}: {}", justify(board, previous, node, truth)),
        });
        let anchor = |node: &ChainNode| node.cells.first().map(|cell| cell.with(node.digit));
        if let Some((from, to)) = previous.and_then(anchor).zip(anchor(node)) {
            reason.links.push(ChainLink { from, to, strong: truth });
        }
        (previous, truth) = (Some(node), !truth);
    }
}

/// Why `to` is true if `from` is false, for a strong link, or the other way round for a weak one.
fn justify(board: &Board, from: &ChainNode, to: &ChainNode, strong: bool) -> String {
    let (both, digit) = (from.cells | to.cells, to.digit);
    let holds = |house: &House| !strong || (board.cells(digit) & house.cells()).is_within(both);
    let house = both.common_houses().find(holds).filter(|_| from.digit == digit);
    match (house, strong) {
        (Some(house), true) => format!("there is no other place for {digit} in {house}"),
        (Some(house), false) => format!("{house} has its {digit}"),
        (None, true) => "the cell has no other candidate".to_owned(),
        (None, false) => "the cell is taken".to_owned(),
    }
}

impl ChainNode {
    /// The node, or its denial, as a clause.
    pub fn claim(&self, truth: bool) -> String {
        let (cells, digit) = (or(self.cells.iter()), self.digit);
        let not = if truth { "" } else { "not " };
        match self.cells.only() {
            Some(_) => format!("{cells} is {not}{digit}"),
            None => format!("{digit} is {not}in {cells}"),
        }
    }
}
