//! Alternating chains. If the first node is false the last is true, so whatever conflicts with both
//! is false. The techniques differ only in the links that they may use.

use std::ops::RangeInclusive;

use crate::logic::board::{Board, Candidates, Digits, Effect};
use crate::logic::lanes::Reach;
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::graph::{ChainNode, Graph, Id, StrongLinks, Tree, describe, xy_chain_ends};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::or;

/// Lengths count strong links. A chain of one would be locked candidates.
const ANY_LENGTH: RangeInclusive<u16> = 2..=u16::MAX;

pub(crate) fn turbot_fish(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    single_digit(board, StrongLinks::SingleDigit, 2..=2, sink);
}

pub(crate) fn x_chain(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    single_digit(board, StrongLinks::SingleDigit, ANY_LENGTH, sink);
}

pub(crate) fn grouped_x_chain(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    single_digit(board, StrongLinks::Grouped, ANY_LENGTH, sink);
}

fn single_digit(
    board: &Survey<'_>,
    links: fn(Digits) -> StrongLinks,
    lengths: RangeInclusive<u16>,
    sink: &mut dyn FindingSink,
) {
    let digits = board.reducible(sink.changes().digits);
    if !digits.is_empty() {
        find(board, &links(digits).graph(board), board.candidates(), lengths, sink, on_one_digit);
    }
}

pub(crate) fn xy_chain(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let ends = if board.is_easiest_first { xy_chain_ends(board) } else { *board.candidates() };
    if !ends.is_empty() {
        let graph = StrongLinks::Bivalue(board.bivalue()).graph(board);
        find(board, &graph, &ends, ANY_LENGTH, sink, on_one_digit);
    }
}

/// An XY-chain of four or more cells with the same pair. Its ends hold both digits between them.
pub(crate) fn remote_pair(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let mut untried = board.bivalue();
    while let Some(pair) = untried.first().map(|cell| board.digits(cell)) {
        let cells = pair.iter().fold(untried, |cells, digit| cells & board.cells(digit));
        untried -= cells;
        if cells.len() >= 4 {
            let graph = StrongLinks::Bivalue(cells).graph(board);
            find(board, &graph, board.candidates(), 4..=u16::MAX, sink, |first, last| {
                let seen = (first.cells | last.cells).common_peers();
                (first.digit == last.digit)
                    .then(|| Effect::Remove(Candidates::new(seen, pair) & *board.candidates()))
            });
        }
    }
}

/// The alternating inference chain, which may use every link between single candidates.
pub(crate) fn alternating(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let (mut ends, mut lengths) = (*board.candidates(), ANY_LENGTH);
    if board.is_easiest_first {
        // The shortest chains end in rivals of the candidates that soonest deny themselves.
        let mut reach = Reach::new(board.layout());
        let Some(length) = reach.hop_until_denial() else { return };
        ends = Candidates::default();
        reach.for_each_self_denying(|target| ends |= reach.affirmed_rivals(board, target));
        lengths = 2..=length;
    }
    find(board, &StrongLinks::Mixed.graph(board), &ends, lengths, sink, |first, last| {
        if first.digit == last.digit {
            return on_one_digit(first, last);
        }
        let near = |a: &ChainNode, b: &ChainNode| b.cells.is_within(a.peers | a.cells);
        (near(first, last) || near(last, first))
            .then(|| Effect::Remove(first.rivals(board) & last.rivals(board)))
    });
}

/// What follows for their digit if one of two nodes is true.
fn on_one_digit(first: &ChainNode, last: &ChainNode) -> Option<Effect> {
    let seen = first.peers & last.peers;
    if first.digit != last.digit || seen.is_empty() {
        return None;
    }
    Some(match first.candidate().filter(|_| first.cells == last.cells) {
        Some(proved) => Effect::Place(Candidates::of(proved)),
        None => Effect::Remove(Candidates::of_digit(first.digit, seen)),
    })
}

/// Offers the shortest chain between each two nodes of which something can be concluded.
fn find(
    board: &Board,
    graph: &Graph,
    starts: &Candidates,
    lengths: RangeInclusive<u16>,
    sink: &mut dyn FindingSink,
    conclude: impl Fn(&ChainNode, &ChainNode) -> Option<Effect>,
) {
    let (shortest, mut limit) = lengths.into_inner();
    let mut tree = Tree::new(graph);
    let may_start = |node: &ChainNode| node.cells.is_within(starts[node.digit]);
    for start in (0..graph.len()).filter(|&id| may_start(graph.node(id))) {
        tree.grow(graph.hops_via(start), limit);
        // A chain reads the same from both ends, so it is offered from one only.
        let ends = tree.visits().iter().filter(|end| end.length >= shortest && end.hop.to >= start);
        for &end in ends {
            let effect = conclude(graph.node(start), graph.node(end.hop.to));
            if let Some(effect) = effect.filter(|effect| !effect.candidates().is_empty()) {
                let effort = usize::from(end.length - shortest);
                sink.offer(effort, &effect, &|| reason(board, graph, &tree.path(end), &effect));
                if !sink.wants(effort + 1) {
                    limit = limit.min(end.length);
                }
            }
        }
    }
}

fn reason(board: &Board, graph: &Graph, path: &[Id], effect: &Effect) -> Reason {
    let (first, last) = (graph.node(path[0]), graph.node(path[path.len() - 1]));
    let mut text = if path[0] == path[path.len() - 1] {
        format!("To suppose that {} leads to the opposite.", first.claim(false))
    } else {
        format!("The chain shows that {}, or else {}.", first.claim(true), last.claim(true))
    };
    // Only a remote pair removes a digit that neither end names.
    let named = Digits::from_iter([first.digit, last.digit]);
    if let Some(twin) = (effect.candidates().digits() - named).only().filter(|_| named.len() == 1) {
        let ends = or((first.cells | last.cells).iter());
        text += &format!(" In the same way, {ends} is {twin}.");
    }
    let mut reason = Reason { text, ..Reason::default() };
    describe(&mut reason, board, graph, path, false);
    reason
}
