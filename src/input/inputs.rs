//! The inputs of a run, and the part of them that it covers.

use std::ops::Range;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use super::table::Needed;
use super::{AnswerFile, Hints, Input};

#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub list: Vec<Input>,
    pub hints: Hints,
    pub shard: Option<Shard>,
    pub skip: Skip,
    pub needed: Needed,
    /// Answers to take in place of those that are stored beside the puzzles.
    pub answers: Option<Arc<AnswerFile>>,
}

impl Inputs {
    /// The size in bytes, unless there is a pipe among them.
    pub fn size(&self) -> Option<u64> {
        self.list.iter().map(Input::size).sum()
    }

    /// The paths by which the inputs can be told from an output.
    pub fn paths(&self) -> Vec<&Path> {
        self.list.iter().filter_map(Input::path).collect()
    }

    pub fn has_stdin(&self) -> bool {
        self.list.iter().any(|input| matches!(input, Input::Stdin))
    }
}

/// The records to pass over, counted from the start of the shard. They are still read, in chunks of
/// their own.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Skip {
    pub records: u64,
    /// A chunk also ends after this many of them, where their checksum is compared.
    pub checkpoint: u64,
}

impl Skip {
    pub fn new(records: u64) -> Skip {
        Skip { records, checkpoint: records }
    }

    /// How many records the next skipped chunk may have, when `done` are passed over.
    pub(super) fn room(self, done: u64) -> u64 {
        if done < self.checkpoint {
            self.checkpoint.min(self.records) - done
        } else {
            self.records - done
        }
    }
}

/// One of several equal ranges of the inputs' bytes. It has the records that start in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    /// From 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// This shard's part of `size` bytes or items.
    pub fn range(self, size: u64) -> Range<u64> {
        let bound = |k: u64| (u128::from(size) * u128::from(k)).div_ceil(self.count.into()) as u64;
        bound(self.number - 1)..bound(self.number)
    }

    /// Whether this is the shard that prints the header.
    pub fn is_first(self) -> bool {
        self.number == 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number), Ok(count))) if (1..=count).contains(&number) => {
                Ok(Shard { number, count })
            }
            _ => Err("expected K/N with K from 1 to N, such as 2/8"),
        }
    }
}
