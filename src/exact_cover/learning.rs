//! What a search learns from its dead ends: where to branch, and when to start again.

use super::links::{DeadEnd, ItemId, Links};

/// The dead ends that the first run may meet.
const FIRST_PATIENCE: u64 = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Learning {
    /// For each primary item, one more than the number of dead ends that it caused.
    weights: Vec<u64>,
    /// The dead ends since the last restart or solution.
    failures: u64,
    patience: u64,
}

impl Learning {
    pub fn reset(&mut self, primary: usize) {
        self.weights.clear();
        self.weights.resize(primary, 1);
        (self.failures, self.patience) = (0, FIRST_PATIENCE);
    }

    /// The open item with the fewest options for its weight.
    pub fn choose(&self, links: &Links) -> Option<ItemId> {
        let (mut best, mut best_size, mut best_weight) = (None, 1, 0);
        for (item, size) in links.open_items() {
            let (size, weight) = (u64::from(size), self.weights[item as usize]);
            if size * best_weight < best_size * weight {
                (best, best_size, best_weight) = (Some(item), size, weight);
            }
        }
        best
    }

    pub fn note_dead_end(&mut self, DeadEnd(item): DeadEnd) {
        self.weights[item as usize] += 1;
        self.failures += 1;
    }

    pub fn note_solution(&mut self) {
        self.failures = 0;
    }

    /// Whether this run has failed for long enough. Runs get longer, so that one of them ends.
    pub fn restart_is_due(&mut self) -> bool {
        let due = self.failures >= self.patience;
        if due {
            (self.failures, self.patience) = (0, self.patience + self.patience / 4);
        }
        due
    }
}
