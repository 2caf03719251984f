//! The ends of the shortest XY-chains, found for all starts at once. Most boards have no XY-chain,
//! and this shows that much faster than building a graph and searching it from each start.

use crate::logic::board::{Board, Candidates, Cell, Digit};

/// A bit for each node. The two candidates of a cell are nodes `2i` and `2i + 1`.
type Nodes = u128;

/// A superset of the ends of the shortest XY-chains that remove something.
pub(crate) fn xy_chain_ends(board: &Board) -> Candidates {
    const MOST: usize = Nodes::BITS as usize;
    let (bivalue, mut nodes, mut firsts) = (board.bivalue(), Vec::with_capacity(MOST), [0; 81]);
    for cell in bivalue.iter() {
        firsts[cell.index()] = nodes.len();
        nodes.extend(board.digits(cell).two().into_iter().flatten().map(|digit| cell.with(digit)));
    }
    if nodes.len() > MOST {
        return *board.candidates();
    }
    // A node's goals are the nodes such that a chain between the two would remove something.
    let (mut goals, mut hops) = ([0 as Nodes; MOST], Vec::with_capacity(MOST));
    let mut of_digit: Vec<(usize, Cell)> = Vec::with_capacity(MOST);
    for digit in Digit::all() {
        of_digit.clear();
        for cell in (bivalue & board.cells(digit)).iter() {
            let first = firsts[cell.index()];
            let own = first + usize::from(nodes[first].digit != digit);
            let seen = cell.peers() & board.cells(digit);
            goals[own] |= Nodes::from(!seen.is_empty()) << own;
            for &(other, its) in &of_digit {
                let removes = Nodes::from(!(seen & its.peers()).is_empty());
                goals[own] |= removes << other;
                goals[other] |= removes << own;
                // Both hops are always pushed, and dropped again unless the cells see each other,
                // since a branch would often be mispredicted.
                let kept = hops.len() + 2 * usize::from(seen.contains(its));
                hops.extend([(own, other ^ 1), (other, own ^ 1)]);
                hops.truncate(kept);
            }
            of_digit.push((own, cell));
        }
    }
    // What each node makes true, within the hops so far.
    let mut reach: Vec<Nodes> = (0..nodes.len()).map(|node| 1 << node).collect();
    let mut shorter = Vec::with_capacity(MOST);
    while shorter != reach {
        shorter.clone_from(&reach);
        hops.iter().for_each(|&(from, to)| reach[from] |= shorter[to]);
        let ends = (0..nodes.len()).fold(0, |ends, start| ends | (reach[start ^ 1] & goals[start]));
        if ends != 0 {
            return (0..nodes.len()).filter(|at| ends >> at & 1 == 1).map(|at| nodes[at]).collect();
        }
    }
    Candidates::default()
}
