//! The shares of puzzles and of cells that are right, in all and for each group of `--by`.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use strum::VariantNames;

use crate::ops::rate::Level;

/// What some records add to the shares.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub records: u64,
    pub correct: u64,
    pub cells_right: u64,
    pub cells_blank: u64,
}

impl Tally {
    pub fn shares(self) -> [(&'static str, Value); 2] {
        // With nothing to divide by, a share is not a number, which JSON writes as null.
        let share = |part: u64, whole: u64| Value::from(part as f64 / whole as f64);
        [
            ("share_correct", share(self.correct, self.records)),
            ("share_cells", share(self.cells_right, self.cells_blank)),
        ]
    }

    /// The bytes that carry a record's tally and the name of its group to [`Groups::add`].
    pub fn to_attachment(self, group: &[u8]) -> Vec<u8> {
        let counts = [self.records, self.correct, self.cells_right, self.cells_blank];
        [counts.map(u64::to_le_bytes).as_flattened(), group].concat()
    }
}

/// A tally for each name.
#[derive(Default)]
pub(super) struct Groups(BTreeMap<Vec<u8>, Tally>);

impl Groups {
    pub fn add(&mut self, attachment: &[u8]) {
        let (counts, group) = attachment.split_at(size_of::<[u64; 4]>());
        let Tally { records, correct, cells_right, cells_blank } =
            self.0.entry(group.to_vec()).or_default();
        let sums = [records, correct, cells_right, cells_blank];
        for (sum, &count) in sums.into_iter().zip(counts.as_chunks().0) {
            *sum += u64::from_le_bytes(count);
        }
    }

    /// Levels come easiest first, then numbers in rising order, and then the other names.
    pub fn to_json(&self) -> Value {
        let named = self.0.iter().map(|(name, &tally)| (String::from_utf8_lossy(name), tally));
        let mut groups: Vec<_> = named.collect();
        let rank = |name: &str| {
            let level = Level::VARIANTS.iter().position(|level| level.eq_ignore_ascii_case(name));
            (level.unwrap_or(usize::MAX), name.parse().unwrap_or(f64::INFINITY))
        };
        groups.sort_by(|(a, _), (b, _)| {
            let (a, b) = (rank(a), rank(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
        });
        let to_json = |(name, tally): (_, Tally)| {
            let mut group = json!({ "name": name, "puzzles": tally.records });
            tally.shares().into_iter().for_each(|(key, share)| group[key] = share);
            group
        };
        groups.into_iter().map(to_json).collect()
    }
}
