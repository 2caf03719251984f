//! What follows from each assumption within a given number of steps.
//!
//! This finds where chains start and how long they are, much faster than a search from each
//! candidate. It keeps no paths, so the caller then searches from the few candidates that it names.

use super::layout::{Constraints, for_each_size};
use super::word::{KnownLanes, LANES, TrialBits};
use crate::logic::board::{Board, Candidate, Candidates};

/// A candidate *denies* those that are false in its lane. One that denies itself is false.
pub struct Reach<'a> {
    layout: &'a Constraints,
    blocks: Vec<Vec<KnownLanes>>,
}

impl<'a> Reach<'a> {
    /// Each assumption denies its rivals, and nothing more as yet.
    pub fn new(layout: &'a Constraints) -> Self {
        let mut blocks: Vec<_> = layout.assumptions().collect();
        blocks.iter_mut().for_each(|known| for_each_size!(deny_rivals(known, layout)));
        Reach { layout, blocks }
    }

    /// Lengthens every chain by a strong link and a weak one. Returns whether any candidate became
    /// true in any lane.
    pub fn hop(&mut self) -> bool {
        self.advance(affirm_last_options::<2>)
    }

    /// Places all the singles of every lane at once. Returns whether there were any.
    pub fn wave(&mut self) -> bool {
        self.advance(|known, layout, new| for_each_size!(affirm_last_options(known, layout, new)))
    }

    /// Hops until some candidate denies itself, and returns the number of hops.
    pub fn hop_until_denial(&mut self) -> Option<u16> {
        let mut length = 0;
        while !(0..self.layout.candidates().len()).any(|index| self.denies_itself(index)) {
            length += self.hop().then_some(1)?;
        }
        Some(length)
    }

    pub fn for_each_self_denying(&self, mut visit: impl FnMut(Candidate)) {
        let candidates = self.layout.candidates().iter().enumerate();
        candidates
            .filter(|&(index, _)| self.denies_itself(index))
            .for_each(|(_, &each)| visit(each));
    }

    /// The candidates that deny themselves, and both ends of each strong link that one of them
    /// denies at both ends.
    pub fn on_self_denials(&self) -> Candidates {
        let (mut found, candidates) = (Candidates::default(), self.layout.candidates());
        for (block, first) in self.blocks.iter().zip((0..).step_by(LANES)) {
            let lanes = 0..LANES.min(candidates.len() - first);
            let denying = lanes.filter(|&lane| self.denies_itself(first + lane));
            let denying = denying.fold(TrialBits::default(), |all, lane| all | TrialBits::of(lane));
            denying.for_each(|lane| found.insert(candidates[first + lane]));
            for pair in self.layout.constraints::<2>().iter().map(|pair| pair.map(usize::from)) {
                if !(block[pair[0]].off & block[pair[1]].off & denying).is_empty() {
                    pair.iter().for_each(|&at| found.insert(candidates[at]));
                }
            }
        }
        found
    }

    /// The rivals of an assumption that it makes true: the ends of its chains against itself.
    pub fn affirmed_rivals(&self, board: &Board, assumption: Candidate) -> Candidates {
        let own = self.layout.index(assumption);
        let is_affirmed = |&rival: &Candidate| {
            self.blocks[own / LANES][self.layout.index(rival)].on.contains(own % LANES)
        };
        (Candidates::rivals(assumption) & *board.candidates()).iter().filter(is_affirmed).collect()
    }

    /// Visits the assumptions that make some candidate both true and false.
    pub fn for_each_failed(&self, visit: impl FnMut(Candidate)) {
        let both = |lanes, known: &KnownLanes| lanes | (known.on & known.off);
        self.for_each(|block| block.iter().fold(TrialBits::default(), both), visit);
    }

    /// Visits the candidates that each of `options` denies. It holds for hops, not for waves: a
    /// chain can be read backwards, so these are the lanes in which all of `options` are false.
    pub fn for_each_denied_by_all(
        &self,
        options: impl Iterator<Item = Candidate> + Clone,
        visit: impl FnMut(Candidate),
    ) {
        let indices = options.map(|option| self.layout.index(option));
        let all_false = |block: &[KnownLanes]| {
            indices.clone().fold(TrialBits::ALL, |all, at| all & block[at].off)
        };
        self.for_each(all_false, visit);
    }

    fn denies_itself(&self, index: usize) -> bool {
        self.blocks[index / LANES][index].off.contains(index % LANES)
    }

    fn for_each(
        &self,
        lanes: impl Fn(&[KnownLanes]) -> TrialBits,
        mut visit: impl FnMut(Candidate),
    ) {
        for (block, candidates) in self.blocks.iter().zip(self.layout.candidates().chunks(LANES)) {
            lanes(block).for_each(|lane| visit(candidates[lane]));
        }
    }

    fn advance(
        &mut self,
        affirm: impl Fn(&mut [KnownLanes], &Constraints, &mut TrialBits),
    ) -> bool {
        let mut has_changed = false;
        for known in &mut self.blocks {
            let mut changed = TrialBits::default();
            affirm(known, self.layout, &mut changed);
            if !changed.is_empty() {
                for_each_size!(deny_rivals(known, self.layout));
                has_changed = true;
            }
        }
        has_changed
    }
}

/// An option is false if another is true.
#[inline]
fn deny_rivals<const N: usize>(known: &mut [KnownLanes], layout: &Constraints) {
    for options in layout.constraints::<N>() {
        let others = KnownLanes::of_others(known, options);
        for at in 0..N {
            let own = &mut known[usize::from(options[at])];
            own.off = own.off | others[at].on;
        }
    }
}

/// An option is true if all the others are false. Adds to `changed` the lanes in which that is new.
#[inline]
fn affirm_last_options<const N: usize>(
    known: &mut [KnownLanes],
    layout: &Constraints,
    changed: &mut TrialBits,
) {
    for options in layout.constraints::<N>() {
        let others = KnownLanes::of_others(known, options);
        for at in 0..N {
            let own = &mut known[usize::from(options[at])];
            *changed = *changed | (others[at].off & !own.on);
            own.on = own.on | others[at].off;
        }
    }
}
