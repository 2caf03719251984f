//! A stack of branches not taken yet, for each lane.

use super::kernel::{Guess, Kernel, LaneSet};
use super::node::Node;
use crate::engine::prefetch;
use crate::engine::vector::{LANES, Vector};

pub(super) struct Stacks {
    /// Each guess settles one of 81 cells or one of 54 permutations, so a byte holds a depth.
    depths: [u8; LANES],
    /// The nodes, by depth and lane.
    levels: Vec<[Node; LANES]>,
}

impl Stacks {
    pub fn new() -> Stacks {
        Stacks { depths: [0; LANES], levels: Vec::new() }
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: usize) {
        self.depths[lane] = 0;
    }

    /// The lanes whose stacks are not empty.
    #[inline(always)]
    pub fn occupied<V: Vector>(&self) -> LaneSet {
        LaneSet::of_nonzero::<V>(&self.depths)
    }

    /// Makes a guess in a stuck lane, and pushes the other branch.
    #[inline(always)]
    pub fn fork<V: Vector>(&mut self, lane: usize, guess: Guess, kernel: &mut Kernel<V>) {
        kernel.fork(lane, guess, self.push(lane));
    }

    /// Makes all three guesses of a loose lane, and pushes the node as it was before them. A loose
    /// search seldom comes back for the other branches, so they are made only when it does.
    #[inline(always)]
    pub fn fork_thrice<V: Vector>(&mut self, lane: usize, kernel: &mut Kernel<V>) {
        kernel.read(lane, self.push(lane));
        kernel.guess_three_cells(lane);
    }

    #[inline(always)]
    fn push(&mut self, lane: usize) -> &mut Node {
        let depth = usize::from(self.depths[lane]);
        self.depths[lane] += 1;
        if depth >= self.levels.len() {
            self.deepen();
        }
        &mut self.levels[depth][lane]
    }

    /// Starts to fetch the memory of a lane's next push.
    #[inline(always)]
    pub fn prefetch(&self, lane: usize) {
        if let Some(level) = self.levels.get(usize::from(self.depths[lane])) {
            let Node([first, .., last]) = &level[lane];
            prefetch(first);
            prefetch(last);
        }
    }

    #[cold]
    fn deepen(&mut self) {
        self.levels.push([Node::EMPTY; LANES]);
    }

    /// Pops a branch into its lane.
    #[inline(always)]
    pub fn backtrack<V: Vector>(&mut self, lane: usize, kernel: &mut Kernel<V>) {
        if self.pop(lane, kernel) {
            for slot in 0..3 {
                self.fork(lane, Guess::Cell(slot), kernel);
            }
            self.pop(lane, kernel);
        }
    }

    /// Returns whether the node still names three guesses.
    #[inline(always)]
    fn pop<V: Vector>(&mut self, lane: usize, kernel: &mut Kernel<V>) -> bool {
        self.depths[lane] -= 1;
        let node = &self.levels[usize::from(self.depths[lane])][lane];
        kernel.write(lane, node);
        node.0[Node::GUESSES + 2] != Node::NO_GUESS
    }

    /// Empties a lane and its stack into `nodes`, the first to search last.
    pub fn unload<V: Vector>(
        &mut self,
        lane: usize,
        kernel: &mut Kernel<V>,
        nodes: &mut Vec<Node>,
    ) {
        nodes.clear();
        nodes.push(kernel.node(lane));
        while self.depths[lane] > 0 {
            self.backtrack(lane, kernel);
            nodes.push(kernel.node(lane));
        }
        nodes.reverse();
    }
}
