//! The puzzles and the cells that are right, in all and for each group of `--by`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::cli::run::{Findings, Sums, count_of, percentage};
use crate::input::printable;
use crate::ops::rate::Level;

/// The groups that the text lists.
const MAX_GROUPS: usize = 50;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct VerifySums {
    pub all: Credit,
    /// Only with `--by`.
    pub groups: BTreeMap<String, Credit>,
    /// The wrong answers that are no grid, or are missing.
    pub unreadable: u64,
    /// Those of them that may be missing because the file has no answers at all.
    pub unanswered: u64,
    /// The answers that have no solution to be compared with.
    pub unscored: u64,
    /// The lines that have a second grid which could be the answer.
    pub ambiguous: u64,
}

/// What some records add to the shares.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Credit {
    pub records: u64,
    pub correct: u64,
    pub cells_right: u64,
    pub cells_blank: u64,
}

impl Credit {
    pub fn add(&mut self, more: Credit) {
        self.records += more.records;
        self.correct += more.correct;
        self.cells_right += more.cells_right;
        self.cells_blank += more.cells_blank;
    }

    fn shares(self) -> [(&'static str, f64); 2] {
        // With nothing to divide by, a share is not a number, which JSON writes as null.
        let share = |part: u64, whole: u64| part as f64 / whole as f64;
        [
            ("share_correct", share(self.correct, self.records)),
            ("share_cells", share(self.cells_right, self.cells_blank)),
        ]
    }

    fn describe(self) -> String {
        let puzzles = count_of(self.records, "puzzle");
        let correct = format!("{} of {puzzles}", percentage(self.correct, self.records));
        match self.cells_blank {
            0 => correct,
            blanks => {
                format!("{correct}, {} of their blank cells", percentage(self.cells_right, blanks))
            }
        }
    }
}

impl Sums for VerifySums {
    fn add(&mut self, more: VerifySums) {
        self.all.add(more.all);
        for (name, credit) in more.groups {
            self.groups.entry(name).or_default().add(credit);
        }
        self.unreadable += more.unreadable;
        self.unanswered += more.unanswered;
        self.unscored += more.unscored;
        self.ambiguous += more.ambiguous;
    }
}

impl VerifySums {
    pub fn add_to_group(&mut self, name: &str, credit: Credit) {
        match self.groups.get_mut(name) {
            Some(group) => group.add(credit),
            None => drop(self.groups.insert(name.into(), credit)),
        }
    }

    pub fn conclude(&self, has_groups: bool, findings: &mut Findings) {
        self.all.shares().into_iter().for_each(|(key, share)| findings.figure(key, share));
        if self.all.records > 0 {
            findings.row("correct", self.all.describe());
        }
        if has_groups {
            self.conclude_groups(findings);
        }
        findings.figure("unreadable", self.unreadable);
        if self.unreadable > 0 {
            findings.row(
                "unreadable",
                format!("{}, counted as wrong", count_of(self.unreadable, "answer")),
            );
        }
        if self.unscored > 0 {
            findings.figure("unscored", self.unscored);
            let answers = count_of(self.unscored, "answer");
            findings.row(
                "unscored",
                format!("{answers} with no single solution to count cells against"),
            );
        }
    }

    /// Levels come easiest first, then numbers in rising order, and then the other names.
    fn conclude_groups(&self, findings: &mut Findings) {
        let rank = |name: &str| {
            let level = Level::VARIANTS.iter().position(|level| level.eq_ignore_ascii_case(name));
            (level.unwrap_or(usize::MAX), name.parse().unwrap_or(f64::INFINITY))
        };
        let mut groups: Vec<_> =
            self.groups.iter().map(|(name, &credit)| (rank(name), name, credit)).collect();
        groups.sort_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (_, name, credit) in groups.iter().take(MAX_GROUPS) {
            let name = if name.is_empty() { "(empty)".into() } else { printable(name.as_bytes()) };
            findings.row(&format!("  {name}"), credit.describe());
        }
        if let more @ 1.. = groups.len().saturating_sub(MAX_GROUPS) {
            findings.row("  and", format!("{more} more groups, which --stats-json lists"));
        }
        let to_json = |(_, name, credit): (_, _, Credit)| {
            let mut group = json!({ "name": name, "puzzles": credit.records });
            credit.shares().into_iter().for_each(|(key, share)| group[key] = share.into());
            group
        };
        findings.figure("groups", groups.into_iter().map(to_json).collect::<Value>());
    }
}
