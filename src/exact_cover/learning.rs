//! What a search learns from its dead ends. None of it changes which solutions there are.
//!
//! - Where to branch: on the items that take part in the most dead ends, which is where the
//!   problem is tight.
//! - What to try: the options of the largest partial solution so far, so that a restart repairs
//!   that solution and does not begin from nothing.
//! - When to restart: often, unless the run is on course to finish its tree.

use std::hint::select_unpredictable;

use super::links::{DeadEnd, ItemId, Links, NodeId};

/// The dead ends that every run may meet.
const SHORTEST_RUN: u64 = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Learning {
    /// For each item, one more than the number of dead ends in which it took part.
    weights: Vec<f32>,
    /// For each item, its node in the latest of the runs' largest partial solutions to cover it.
    saved: Vec<Option<NodeId>>,
    dead_ends: u64,
    run: Run,
}

/// The search since the last restart or solution.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    dead_ends: u64,
    /// The share of its tree that it has ruled out, if each guess cuts a tree in half.
    progress: f64,
    most_taken: usize,
}

impl Learning {
    pub fn reset(&mut self, items: usize) {
        self.weights.clear();
        self.weights.resize(items, 1.0);
        self.saved.clear();
        self.saved.resize(items, None);
        self.dead_ends = 0;
        self.begin_run();
    }

    pub fn begin_run(&mut self) {
        self.run = Run::default();
    }

    /// The option to guess, from the open item that has the fewest options for its weight.
    pub fn choose(&self, links: &Links) -> Option<NodeId> {
        if self.dead_ends == 0 {
            return links.smallest_item().map(|(item, _)| links.first_option(item));
        }
        let item = self.tightest_item(links)?;
        let saved = links.options(item).find(|&id| Some(id) == self.saved[item as usize]);
        Some(saved.unwrap_or(links.first_option(item)))
    }

    /// The first of the open items with the most weight for each option.
    ///
    /// This looks at covered items too, since vector instructions can pass over a block of items in
    /// the time that it takes to follow a link or two.
    fn tightest_item(&self, links: &Links) -> Option<ItemId> {
        const BLOCK: usize = 32;
        // Positive floats have the order of their bits. A covered item gives a negative number.
        let tightness = |(&weight, &size): (&f32, &i32)| (weight / size as f32).to_bits() as i32;
        let blocks = self.weights.chunks(BLOCK).zip(links.primary_sizes().chunks(BLOCK));
        let blocks = blocks.map(|(weights, sizes)| weights.iter().zip(sizes).map(tightness));
        let (mut most, mut best) = (0, 0);
        for (index, block) in blocks.clone().enumerate() {
            let top = block.fold(0, i32::max);
            (most, best) = select_unpredictable(top > most, (top, index), (most, best));
        }
        let offset = blocks.clone().nth(best)?.position(|tightness| tightness == most)?;
        Some((best * BLOCK + offset) as ItemId)
    }

    /// Notes a dead end that rules out `share` of the run's tree, with the item that ran out if one
    /// did. The last step led to it through the options from `links.taken()[first_blamed]` on.
    pub fn note(
        &mut self,
        links: &Links,
        emptied: Option<DeadEnd>,
        first_blamed: usize,
        share: f64,
    ) {
        let taken = links.taken();
        let emptied = emptied.map(|DeadEnd(item)| item);
        for item in taken[first_blamed..].iter().map(|&id| links.item(id)).chain(emptied) {
            self.weights[item as usize] += 1.0;
        }
        if taken.len() > self.run.most_taken {
            self.run.most_taken = taken.len();
            for id in taken.iter().flat_map(|&option| links.nodes_of(option)) {
                self.saved[links.item(id) as usize] = Some(id);
            }
        }
        self.dead_ends += 1;
        self.run.dead_ends += 1;
        self.run.progress += share;
    }

    /// Whether the run, at its pace so far, would need over twice the dead ends of the whole search
    /// to finish. The shortest run grows slowly, so some run finishes even if that estimate is bad.
    pub fn restart_is_due(&self) -> bool {
        self.run.dead_ends >= SHORTEST_RUN + self.dead_ends / 1024
            && self.run.dead_ends as f64 > self.run.progress * 2.0 * self.dead_ends as f64
    }
}
