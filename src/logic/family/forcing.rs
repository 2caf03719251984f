//! Forcing chains: whichever option fills a need, a chain from it removes the same candidate.

use crate::logic::board::{Board, Candidate, Candidates, Need};
use crate::logic::finding::{Reason, Sink};
use crate::logic::graph::{Graph, Id, Tree, describe};
use crate::logic::survey::Survey;
use crate::logic::words::or;

pub(crate) fn from_a_cell(board: &Survey<'_>, sink: &mut dyn Sink) {
    find(board, &board.cell_needs().collect::<Vec<_>>(), sink);
}

pub(crate) fn from_a_house(board: &Survey<'_>, sink: &mut dyn Sink) {
    find(board, &board.house_needs().collect::<Vec<_>>(), sink);
}

/// Lengthens every chain together, a hop at a time. The effort grows with the longest chain, and
/// with the number of chains.
fn find(board: &Survey<'_>, needs: &[Need], sink: &mut dyn Sink) {
    let graph = board.complete_graph();
    // What each node makes false, within the hops so far.
    let mut removes: Vec<_> = (0..graph.len()).map(|id| graph.node(id).rivals(board)).collect();
    for length in 0.. {
        if !sink.wants(length) {
            return;
        }
        let further = |id| {
            let onward = graph.hops(id).iter().map(|hop| &removes[usize::from(hop.to)]);
            onward.fold(removes[usize::from(id)], |all, more| all | *more)
        };
        let longer: Vec<_> = (0..graph.len()).map(further).collect();
        if longer == removes {
            return;
        }
        removes = longer;
        for &need in needs {
            let Some(extra_chains) = board.options(need).count().checked_sub(2) else { continue };
            let agreed = starts(board, graph, need)
                .fold(*board.candidates(), |agreed, id| agreed & removes[usize::from(id)]);
            for target in agreed.iter() {
                let reason = || reason(board, graph, need, target);
                sink.remove(length + extra_chains, Candidates::of(target), reason);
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
            tree.grow(graph.hops(start).iter().copied(), u16::MAX);
            let end = tree.visits().iter().find(|visit| removes_target(visit.hop.to));
            path.extend(tree.path(*end.expect("every option has a chain to the target")));
        }
        path.extend(graph.id(target));
        describe(&mut reason, board, graph, &path, true);
    }
    reason
}
