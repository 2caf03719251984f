//! The inputs of a run, and the part of them that it covers.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use super::table::{Dataset, Needed};
use super::{AnswerFile, Hints, Input, LeftOut};

#[derive(Clone, Default)]
pub(crate) struct Inputs {
    pub list: Vec<Input>,
    /// The folders that the user named, whose files are in the list.
    pub folders: Vec<PathBuf>,
    /// The other files of those folders, and of the archives that have been opened.
    pub left_out: Arc<Mutex<LeftOut>>,
    pub hints: Hints,
    pub shard: Option<Shard>,
    /// The records to pass over, counted from the start of the shard. They are still read, in chunks
    /// of their own.
    pub skip: u64,
    pub needed: Needed,
    /// Answers to take in place of those that are stored beside the puzzles.
    pub answers: Option<Arc<AnswerFile>>,
}

impl Inputs {
    /// Fails if a file is missing, so that a mistyped name is reported before any work is done.
    pub fn new(arguments: &[OsString], hints: Hints) -> anyhow::Result<Inputs> {
        let (list, left_out) = Input::list(arguments)?;
        let folders = arguments.iter().map(PathBuf::from).filter(|path| path.is_dir()).collect();
        let left_out = Arc::new(Mutex::new(left_out));
        Ok(Inputs { list, folders, left_out, hints, ..Inputs::default() })
    }

    pub fn dataset(&self) -> Dataset {
        let files: Vec<_> = self.list.iter().filter_map(Input::path).collect();
        Dataset::new(&files, &self.folders.iter().map(PathBuf::as_path).collect::<Vec<_>>())
    }

    /// The size in bytes, unless there is a pipe among them.
    pub fn size(&self) -> Option<u64> {
        self.list.iter().map(Input::size).sum()
    }

    /// The files and folders that an output must keep out of.
    pub fn paths(&self) -> Vec<&Path> {
        let files = self.list.iter().filter_map(Input::path);
        files.chain(self.folders.iter().map(PathBuf::as_path)).collect()
    }

    pub fn has_stdin(&self) -> bool {
        self.list.iter().any(|input| matches!(input, Input::Stdin))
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
