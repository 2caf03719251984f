//! T&E(1), with every trial at once.
//!
//! A sweep applies singles to all [lanes](crate::logic::lanes). A lane in which some candidate is
//! both true and false has failed, so its own candidate becomes false in every lane. Knowledge only
//! grows, so no lane ever starts again.

use std::rc::Rc;

use crate::logic::board::{Board, Candidate};
use crate::logic::lanes::{Constraints, KnownLanes, LANES, TrialBits, for_each_size};

/// The trials of up to `LANES` candidates.
#[derive(Clone)]
struct TrialBlock {
    known: Vec<KnownLanes>,
    /// For each candidate, the lanes in which anything was known of it after the last sweep.
    settled: Vec<TrialBits>,
    /// The lanes that have not failed.
    live: TrialBits,
    is_stable: bool,
}

#[derive(Clone)]
pub(super) struct Trials {
    layout: Rc<Constraints>,
    /// Candidate `i` has lane `i % LANES` of block `i / LANES`.
    blocks: Vec<TrialBlock>,
}

impl Trials {
    /// The board must have no single left, and no constraint without an option.
    pub fn new(board: &Board) -> Trials {
        let layout = Constraints::new(board);
        let block = |known: Vec<KnownLanes>| {
            let live = known.iter().fold(TrialBits::default(), |live, each| live | each.on);
            TrialBlock {
                settled: vec![TrialBits::default(); known.len()],
                known,
                live,
                is_stable: false,
            }
        };
        Trials { blocks: layout.assumptions().map(block).collect(), layout: Rc::new(layout) }
    }

    /// The candidates that are left, with their indices.
    pub fn candidates(&self) -> impl Iterator<Item = (usize, Candidate)> {
        self.layout.candidates().iter().copied().enumerate().filter(|&(index, _)| self.has(index))
    }

    pub fn has(&self, index: usize) -> bool {
        self.blocks[index / LANES].live.contains(index % LANES)
    }

    /// For each candidate, the number of candidates that are true if it is assumed.
    pub fn implied(&self) -> Vec<u16> {
        let mut counts = vec![0; self.layout.candidates().len()];
        for (block, counts) in self.blocks.iter().zip(counts.chunks_mut(LANES)) {
            block
                .known
                .iter()
                .for_each(|known| (known.on & block.live).for_each(|lane| counts[lane] += 1));
        }
        counts
    }

    /// In how many lanes a candidate is true. They all fail if it is removed.
    pub fn implying(&self, index: usize) -> usize {
        self.blocks.iter().map(|block| (block.known[index].on & block.live).len()).sum()
    }

    /// Whether a candidate is true in every lane that is left.
    pub fn is_placed(&self, index: usize) -> bool {
        self.blocks.iter().all(|block| (block.live & !block.known[index].on).is_empty())
    }

    /// Makes a candidate true in every lane, with all that its own lane has derived.
    pub fn place(&mut self, index: usize) {
        let (own, lane) = (index / LANES, index % LANES);
        for other in 0..self.layout.candidates().len() {
            let KnownLanes { on, off } = self.blocks[own].known[other];
            let (on, off) =
                (TrialBits::all_if(on.contains(lane)), TrialBits::all_if(off.contains(lane)));
            for block in &mut self.blocks {
                let known = &mut block.known[other];
                *known = KnownLanes { on: known.on | on, off: known.off | off };
                block.is_stable = block.live.is_empty();
            }
        }
    }

    /// Makes a candidate false in every lane.
    pub fn remove(&mut self, index: usize) {
        for block in &mut self.blocks {
            block.known[index].off = TrialBits::ALL;
            block.is_stable = block.live.is_empty();
        }
    }

    /// Applies T&E(1) until nothing changes. Returns false on a contradiction, which fails
    /// every lane.
    pub fn settle(&mut self) -> bool {
        while self.blocks.iter().any(|block| !block.is_stable) {
            for at in 0..self.blocks.len() {
                if self.blocks[at].is_stable {
                    continue;
                }
                let failed = self.blocks[at].sweep(&self.layout);
                failed.for_each(|lane| self.remove(at * LANES + lane));
                if self.blocks.iter().all(|block| block.live.is_empty()) {
                    return false;
                }
            }
        }
        true
    }
}

impl TrialBlock {
    /// Applies each constraint once, and returns the lanes that have newly failed.
    fn sweep(&mut self, layout: &Constraints) -> TrialBits {
        let known = &mut self.known[..];
        for_each_size!(apply(known, layout));
        let (mut failed, mut changed) = (TrialBits::default(), TrialBits::default());
        for (&KnownLanes { on, off }, settled) in known.iter().zip(&mut self.settled) {
            failed = failed | (on & off);
            changed = changed | ((on | off) & !*settled);
            *settled = on | off;
        }
        failed = failed & self.live;
        self.live = self.live & !failed;
        self.is_stable = (changed & self.live).is_empty();
        failed
    }
}

/// Applies the constraints of N options: each is false if another is true, and true if all the
/// others are false.
#[inline]
fn apply<const N: usize>(known: &mut [KnownLanes], layout: &Constraints) {
    for options in layout.constraints::<N>() {
        let others = KnownLanes::of_others(known, options);
        for at in 0..N {
            let own = &mut known[usize::from(options[at])];
            *own = KnownLanes { on: own.on | others[at].off, off: own.off | others[at].on };
        }
    }
}
