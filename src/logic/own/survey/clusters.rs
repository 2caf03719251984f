//! The two-coloured clusters of strong links that 3D Medusa reads.

use crate::logic::board::{Board, Candidates, Cells};
use crate::logic::lanes::Constraints;

pub(crate) struct Cluster {
    pub colours: [Candidates; 2],
    /// For each colour, the candidates that see a candidate of the same digit in that colour.
    pub seen: [Candidates; 2],
    /// The candidates with no colour.
    pub plain: Candidates,
}

/// Every cluster of more than one link. A single link shows nothing that locked candidates miss.
pub(crate) fn clusters(board: &Board, layout: &Constraints) -> Vec<Cluster> {
    // A union-find forest. Each candidate has a parent, which never comes after it, and a flag that
    // says whether their colours differ.
    let mut parents: Vec<(usize, bool)> =
        (0..layout.candidates().len()).map(|at| (at, false)).collect();
    for pair in layout.constraints::<2>() {
        let [(a, a_differs), (b, b_differs)] = pair.map(|at| root(&parents, at.into()));
        if a != b {
            parents[a.max(b)] = (a.min(b), a_differs == b_differs);
        }
    }
    let mut sizes = vec![0; parents.len()];
    for at in 0..parents.len() {
        parents[at] = root(&parents, at);
        sizes[parents[at].0] += 1;
    }
    let (mut clusters, mut numbers) = (vec![], vec![0; parents.len()]);
    for (at, (&each, &(root, differs))) in layout.candidates().iter().zip(&parents).enumerate() {
        if sizes[root] <= 2 {
            continue;
        }
        if at == root {
            numbers[root] = clusters.len();
            let (colours, seen) = Default::default();
            clusters.push(Cluster { colours, seen, plain: *board.candidates() });
        }
        let cluster = &mut clusters[numbers[root]];
        cluster.colours[usize::from(differs)].insert(each);
        cluster.seen[usize::from(differs)][each.digit] |= each.cell.peers();
        cluster.plain[each.digit] -= Cells::of(each.cell);
    }
    clusters
}

/// The first candidate of the cluster that holds `at`, and whether the two differ in colour.
fn root(parents: &[(usize, bool)], mut at: usize) -> (usize, bool) {
    let mut differs = false;
    while parents[at].0 != at {
        (at, differs) = (parents[at].0, differs != parents[at].1);
    }
    (at, differs)
}
