//! Forcing chains: whichever option fills a need, a chain from it removes the same candidate.

use crate::logic::board::{Board, Candidate, Candidates, Need};
use crate::logic::lanes::Reach;
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::graph::{Graph, Id, Tree, describe};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::or;

pub(crate) fn from_a_cell(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    find(board, &board.cell_needs().collect::<Vec<_>>(), sink);
}

pub(crate) fn from_a_house(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    find(board, &board.house_needs().collect::<Vec<_>>(), sink);
}

/// Lengthens every chain together, a hop at a time. The effort grows with the longest chain, and
/// with the number of chains.
fn find(board: &Survey<'_>, needs: &[Need], sink: &mut dyn FindingSink) {
    let mut reach = Reach::new(board.layout());
    for length in 0.. {
        if !sink.wants(length) || !reach.hop() {
            return;
        }
        for &need in needs {
            let Some(extra_chains) = board.options(need).count().checked_sub(2) else { continue };
            if sink.wants(length + extra_chains) {
                reach.for_each_denied_by_all(board.options(need), |target| {
                    let reason = || reason(board, board.complete_graph(), need, target);
                    sink.remove(length + extra_chains, Candidates::of(target), reason);
                });
            }
        }
    }
}

fn starts(board: &Board, graph: &Graph, need: Need) -> impl Iterator<Item = Id> {
    board.options(need).filter_map(|option| graph.id(option))
}

fn reason(board: &Board, graph: &Graph, need: Need, target: Candidate) -> Reason {
    let choice = match need {
        Need::Cell(cell) => format!("{cell} is {}", or(board.digits(cell).iter())),
        Need::House(house, digit) => {
            let places = or(board.options(need).map(|option| option.cell));
            format!("The {digit} of {house} must be in {places}")
        }
    };
    let text = format!("{choice}, and in each case {} is not {}.", target.cell, target.digit);
    let mut reason = Reason { text, ..Reason::default() };
    let mut tree = Tree::new(graph);
    let removes_target = |id| graph.node(id).rivals(board).contains(target);
    for start in starts(board, graph, need) {
        let mut path = vec![start];
        if !removes_target(start) {
            let mut hops = vec![];
            graph.add_hops(start, &mut hops);
            tree.grow(hops.into_iter(), u16::MAX);
            let end = tree.visits().iter().find(|visit| removes_target(visit.hop.to));
            path.extend(tree.path(*end.expect("every option has a chain to the target")));
        }
        path.extend(graph.id(target));
        describe(&mut reason, board, graph, &path, true);
    }
    reason
}
