//! Splitting the neighbourhood of a seed into bases, to each of which at most two clues are added.
//!
//! Adding a clue that was just removed is the same as a smaller change. So those are never added,
//! each smaller change is listed too, and no neighbour is met twice.

use std::sync::Arc;

use itertools::Itertools;

use crate::grid::{Shape, bits};

/// A cell, and a digit from 1.
pub(super) type Clue = (usize, u8);

/// The most clues that one [`Base`] leaves to be added.
const MAX_PLUS: usize = 2;

#[derive(Clone)]
pub(super) struct Base {
    pub cells: Vec<u8>,
    /// For each cell, the digits that may be added.
    pub addable: Vec<u32>,
    /// How many clues are to be added.
    pub plus: usize,
}

/// For each cell, the others that share a house with it.
pub(super) struct Peers(Vec<Vec<usize>>);

impl Peers {
    pub fn new(shape: Shape) -> Peers {
        let houses: Vec<_> =
            (0..shape.cells()).map(|cell| shape.houses_of(cell).map(|it| it.index)).collect();
        let sees =
            |a: usize, b: usize| a != b && (0..3).any(|kind| houses[a][kind] == houses[b][kind]);
        Peers(
            (0..houses.len())
                .map(|a| (0..houses.len()).filter(|&b| sees(a, b)).collect())
                .collect(),
        )
    }

    /// Rules out of `addable` whatever clashes with a clue.
    fn exclude(&self, (cell, digit): Clue, addable: &mut [u32]) {
        addable[cell] = 0;
        self.0[cell].iter().for_each(|&peer| addable[peer] &= !(1 << (digit - 1)));
    }
}

impl Base {
    /// The base with one of its clues added. Clues are added in the order of their cells.
    pub fn with(&self, clue: Clue, peers: &Peers) -> Base {
        let mut base = Base { plus: self.plus - 1, ..self.clone() };
        base.cells[clue.0] = clue.1;
        base.addable[..clue.0].fill(0);
        peers.exclude(clue, &mut base.addable);
        base
    }

    /// This base, or else those that have some of its clues added already.
    fn split(self, peers: Arc<Peers>) -> Box<dyn Iterator<Item = Base>> {
        if self.plus <= MAX_PLUS {
            return Box::new(std::iter::once(self));
        }
        let firsts = clues_in(&self.addable).collect_vec().into_iter();
        Box::new(firsts.flat_map(move |clue| self.with(clue, &peers).split(peers.clone())))
    }
}

pub(super) fn clues_in(digits: &[u32]) -> impl Iterator<Item = Clue> {
    let cells = digits.iter().enumerate();
    cells.flat_map(|(cell, &set)| bits(set).map(move |bit| (cell, bit as u8 + 1)))
}

/// The bases of a seed whose givens do not clash, those nearest to it first.
pub(super) fn around(
    seed: Vec<u8>,
    shape: Shape,
    minus: usize,
    plus: usize,
    peers: Arc<Peers>,
) -> impl Iterator<Item = Base> {
    let clues = seed.iter().copied().enumerate().filter(|&(_, digit)| digit != 0).collect_vec();
    let fits = minus <= clues.len() && plus <= seed.len() - (clues.len() - minus);
    let undone = (0..=minus.min(plus)).rev().filter(move |_| fits);
    let all = clues.clone();
    let removals = undone.flat_map(move |undone| {
        all.clone().into_iter().combinations(minus - undone).map(move |it| (it, plus - undone))
    });
    removals.flat_map(move |(removed, plus)| {
        let mut base =
            Base { cells: seed.clone(), addable: vec![shape.all_digits(); seed.len()], plus };
        for &(cell, digit) in &clues {
            if removed.contains(&(cell, digit)) {
                base.cells[cell] = 0;
                base.addable[cell] &= !(1 << (digit - 1));
            } else {
                peers.exclude((cell, digit), &mut base.addable);
            }
        }
        base.split(peers.clone())
    })
}
