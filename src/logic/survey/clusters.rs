//! The two-coloured clusters of strong links that 3D Medusa reads.

use crate::logic::board::{Board, Candidate, Candidates, Need};

pub(crate) struct Cluster {
    pub colours: [Candidates; 2],
    /// For each colour, the candidates that see it on their own digit.
    pub seen: [Candidates; 2],
    /// The candidates with no colour.
    pub plain: Candidates,
}

/// Every cluster of more than one link. A single link shows nothing that locked candidates miss.
pub(crate) fn clusters(board: &Board) -> Vec<Cluster> {
    let (mut clusters, mut coloured) = (vec![], Candidates::default());
    let mut pending = vec![];
    for seed in board.candidates().iter() {
        if coloured.contains(seed) || partners(board, seed).next().is_none() {
            continue;
        }
        let (mut colours, mut size) = ([Candidates::default(); 2], 0);
        coloured.insert(seed);
        pending.push((seed, 0));
        while let Some((candidate, colour)) = pending.pop() {
            colours[colour].insert(candidate);
            size += 1;
            for partner in partners(board, candidate) {
                if !coloured.contains(partner) {
                    coloured.insert(partner);
                    pending.push((partner, 1 - colour));
                }
            }
        }
        if size > 2 {
            let plain = *board.candidates() - colours[0] - colours[1];
            clusters.push(Cluster { colours, seen: colours.map(seen_by), plain });
        }
    }
    clusters
}

/// The candidates that are true exactly when this one is false.
fn partners(board: &Board, own: Candidate) -> impl Iterator<Item = Candidate> {
    let [row, column, square] = own.cell.houses().map(|house| Need::House(house, own.digit));
    [Need::Cell(own.cell), row, column, square].into_iter().filter_map(move |need| {
        let [a, b] = board.two_options(need)?;
        Some(if a == own { b } else { a })
    })
}

fn seen_by(colour: Candidates) -> Candidates {
    let mut seen = Candidates::default();
    colour.iter().for_each(|own| seen[own.digit] |= own.cell.peers());
    seen
}
