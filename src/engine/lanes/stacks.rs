//! A stack of branches not taken yet, for each lane.

use super::kernel::{Guess, Kernel, LaneSet};
use super::node::Node;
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
        let depth = usize::from(self.depths[lane]);
        let level = match self.levels.get_mut(depth) {
            Some(level) => level,
            None => self.deepen(),
        };
        kernel.fork(lane, guess, &mut level[lane]);
        self.depths[lane] = depth as u8 + 1;
    }

    /// Starts to fetch the memory of a lane's next push.
    #[inline(always)]
    pub fn prefetch<V: Vector>(&self, lane: usize) {
        if let Some(level) = self.levels.get(usize::from(self.depths[lane])) {
            let Node([first, .., last]) = &level[lane];
            V::prefetch(first);
            V::prefetch(last);
        }
    }

    #[cold]
    fn deepen(&mut self) -> &mut [Node; LANES] {
        self.levels.push([Node::EMPTY; LANES]);
        self.levels.last_mut().expect("it was just pushed")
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
