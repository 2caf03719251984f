//! Which option to guess. No choice changes which solutions there are.
//!
//! Both rules branch on the item that has the fewest options for its weight:
//! - To go through a whole tree, the weight is how often guesses on the item fail at once (Li, Yin
//!   and Li's failure rate).
//! - To hunt for a rare solution, it is the number of dead ends that the item took part in. The
//!   guess is then the option that the item had in the largest recent partial solution, so that a
//!   restart repairs that solution and does not begin from nothing.

use std::hint::select_unpredictable;

use super::links::{DeadEnd, ItemId, Links, NodeId};

/// Added to each failure rate, so that size still decides among items that seldom fail.
const BASE_RATE: f32 = 0.2;

/// With fewer nodes than this for each item, a guess costs too little for rates to repay keeping.
const SHORT_LIST: usize = 32;

/// One for each primary item, or none if size alone decides.
#[derive(Clone, Debug, Default)]
pub(super) struct FailureRates(Vec<FailureRate>);

#[derive(Clone, Copy, Debug)]
struct FailureRate {
    guesses: f32,
    failures: f32,
    /// One over the item's weight.
    slack: f32,
}

impl FailureRates {
    /// Starts from some `prior` rates, or else as if each item had failed half of one guess.
    pub fn reset(&mut self, links: &Links, prior: Option<&FailureRates>) {
        self.0.clear();
        if links.node_count() < SHORT_LIST * links.item_count() {
            return;
        }
        self.0.extend(prior.into_iter().flat_map(|prior| &prior.0));
        let unknown = FailureRate { guesses: 1.0, failures: 0.5, slack: 1.0 / (0.5 + BASE_RATE) };
        self.0.resize(links.primary_sizes().len(), unknown);
    }

    /// The first of the open items with the fewest options for their weight.
    #[inline]
    pub fn tightest_item(&self, links: &Links) -> Option<ItemId> {
        if self.0.is_empty() {
            return links.smallest_item().map(|(item, _)| item);
        }
        // Positive floats have the order of their bits.
        let key = |(item, size): (ItemId, u32)| {
            let looseness = size as i32 as f32 * self.0[item as usize].slack;
            u64::from(looseness.to_bits()) << 32 | u64::from(item)
        };
        links.open_items().map(key).min().map(|key| key as ItemId)
    }

    #[inline]
    pub fn note_guess(&mut self, item: ItemId, has_failed: bool) {
        let Some(rate) = self.0.get_mut(item as usize) else { return };
        rate.guesses += 1.0;
        rate.failures += f32::from(has_failed);
        rate.slack = rate.guesses / (rate.failures + BASE_RATE * rate.guesses);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct DeadEndWeights {
    /// For each item, one more than the number of dead ends in which it took part.
    weights: Vec<f32>,
    /// For each item, its node in the latest of the runs' largest partial solutions to cover it.
    saved: Vec<Option<NodeId>>,
    has_dead_end: bool,
    /// The size of this run's largest partial solution.
    most_taken: usize,
}

impl DeadEndWeights {
    pub fn reset(&mut self, links: &Links) {
        self.weights.clear();
        self.weights.resize(links.item_count(), 1.0);
        self.saved.clear();
        self.saved.resize(links.item_count(), None);
        self.has_dead_end = false;
        self.begin_run();
    }

    pub fn begin_run(&mut self) {
        self.most_taken = 0;
    }

    pub fn choose(&self, links: &Links) -> Option<NodeId> {
        if !self.has_dead_end {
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

    /// Notes a dead end, with the item that ran out if one did. The last step led to it through the
    /// options from `links.taken()[first_blamed]` on.
    pub fn note_dead_end(&mut self, links: &Links, emptied: Option<DeadEnd>, first_blamed: usize) {
        self.has_dead_end = true;
        let taken = links.taken();
        let emptied = emptied.map(|DeadEnd(item)| item);
        for item in taken[first_blamed..].iter().map(|&id| links.item(id)).chain(emptied) {
            self.weights[item as usize] += 1.0;
        }
        if taken.len() > self.most_taken {
            self.most_taken = taken.len();
            for id in taken.iter().flat_map(|&option| links.nodes_of(option)) {
                self.saved[links.item(id) as usize] = Some(id);
            }
        }
    }
}
