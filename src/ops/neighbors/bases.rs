//! Splitting the neighbourhood of a seed into bases, to each of which at most two clues are added.
//!
//! Adding a clue that was just removed is the same as a smaller change. So those are never added,
//! each smaller change is listed too, and no neighbour is met twice.

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::Cancel;
use crate::grid::{Puzzle, Shape, bits};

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

    /// Whether each clue that is to be added has a blank to go to.
    fn has_room(&self) -> bool {
        self.addable.iter().filter(|&&digits| digits != 0).count() >= self.plus
    }
}

pub(super) fn clues_in(digits: &[u32]) -> impl Iterator<Item = Clue> {
    let cells = digits.iter().enumerate();
    cells.flat_map(|(cell, &set)| bits(set).map(move |bit| (cell, bit as u8 + 1)))
}

/// The bases of one seed, those nearest to it first.
pub(super) struct Bases {
    peers: Arc<Peers>,
    /// The seed with each set of clues removed, and none added yet.
    reduced: Box<dyn Iterator<Item = Base>>,
    /// A depth-first search that adds clues, until few enough are left to add.
    stack: Vec<Base>,
}

impl Bases {
    /// The seed's givens must not clash.
    pub fn around(seed: Puzzle<'_>, minus: usize, plus: usize, peers: &Arc<Peers>) -> Bases {
        let reduced = reduce(seed.givens.to_vec(), seed.shape, minus, plus, peers.clone());
        Bases { peers: peers.clone(), reduced: Box::new(reduced), stack: vec![] }
    }

    /// The next base, or `None` at the end or once cancelled. A clue that is added here is followed
    /// up only if enough blanks are left for the others, and the puzzle `may_be_solvable`.
    pub fn next(
        &mut self,
        mut may_be_solvable: impl FnMut(&[u8]) -> bool,
        cancel: &Cancel,
    ) -> Option<Base> {
        while !cancel.is_set() {
            let mut base = self.stack.pop().or_else(|| self.reduced.next())?;
            if base.plus <= MAX_PLUS {
                return Some(base);
            }
            if !base.has_room() {
                continue;
            }
            let (cell, digit) = clues_in(&base.addable).next().expect("there is room");
            let with_clue = base.with((cell, digit), &self.peers);
            base.addable[cell] &= !(1 << (digit - 1));
            self.stack.push(base);
            if with_clue.has_room() && may_be_solvable(&with_clue.cells) {
                self.stack.push(with_clue);
            }
        }
        None
    }
}

/// The seed without each set of `minus` clues, and without each smaller set that adding some of
/// them back would leave.
fn reduce(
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
    removals.map(move |(removed, plus)| {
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
        base
    })
}
