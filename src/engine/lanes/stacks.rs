//! A stack of branches not taken yet, for each lane.

use super::kernel::{Kernel, LaneSet};
use super::node::Node;
use super::vector::{LANES, Vector};

pub(super) struct Stacks {
    /// Each guess settles a cell, so a depth is at most 81.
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
    pub fn fork<V: Vector>(&mut self, lane: usize, kernel: &mut Kernel<V>) {
        let depth = usize::from(self.depths[lane]);
        if depth >= self.levels.len() {
            self.deepen();
        }
        kernel.fork(lane, &mut self.levels[depth][lane]);
        self.depths[lane] += 1;
        // On puzzles with few clues, the stacks outgrow the second-level cache.
        if let Some(Node([first, .., last])) = self.levels.get(depth + 1).map(|it| &it[lane]) {
            V::prefetch(first);
            V::prefetch(last);
        }
    }

    #[cold]
    fn deepen(&mut self) {
        self.levels.push([Node::EMPTY; LANES]);
    }

    /// Pops a branch into its lane.
    #[inline(always)]
    pub fn backtrack<V: Vector>(&mut self, lane: usize, kernel: &mut Kernel<V>) {
        self.depths[lane] -= 1;
        kernel.write(lane, &self.levels[usize::from(self.depths[lane])][lane]);
    }

    /// A lane's stack, from the bottom.
    pub fn nodes(&self, lane: usize) -> impl Iterator<Item = Node> {
        self.levels[..self.depths[lane].into()].iter().map(move |level| level[lane])
    }
}
