//! What is to be read.

use std::ffi::OsString;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, bail};

use super::Control;
use super::feed::{Feed, Next};
use super::ledger::Ledger;
use super::source::redirected_stdin;
use crate::engine::Batch;
use crate::format::{Format, Hints, Printer, Record, is_puzzle, printable};
use crate::grid::Shape;

/// Where some text comes from.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Stdin,
    File(PathBuf),
    Memory { name: String, text: Arc<[u8]> },
}

impl Input {
    /// `-`, a file that exists, or else a puzzle.
    pub fn from_argument(argument: OsString) -> anyhow::Result<Input> {
        if argument == "-" {
            return Ok(Input::Stdin);
        }
        let (text, file) = (argument.as_encoded_bytes(), Input::File((&argument).into()));
        match std::fs::metadata(&argument) {
            Ok(found) if found.is_dir() => bail!("{}: this is a directory", file.name()),
            Ok(_) => Ok(file),
            Err(_) if is_puzzle(text) => {
                Ok(Input::Memory { name: "argument".into(), text: text.into() })
            }
            Err(error) => Err(error).context(file.name()),
        }
    }

    /// `-`, or else a file.
    pub fn from_path(path: PathBuf) -> Input {
        if path == *"-" { Input::Stdin } else { Input::File(path) }
    }

    /// A name that is safe to print.
    pub fn name(&self) -> String {
        match self {
            Input::Stdin => "stdin".into(),
            Input::File(path) => printable(path.as_os_str().as_encoded_bytes()),
            Input::Memory { name, .. } => name.clone(),
        }
    }

    /// A path by which the input can be told from the output.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::Stdin => Some(Path::new("/dev/stdin")),
            Input::File(path) => Some(path),
            Input::Memory { .. } => None,
        }
    }

    /// The size in bytes, unless this is a pipe.
    pub(super) fn size(&self) -> Option<u64> {
        match self {
            Input::Stdin => Some(redirected_stdin()?.metadata().ok()?.len()),
            Input::File(path) => path.metadata().ok().filter(|m| m.is_file()).map(|m| m.len()),
            Input::Memory { text, .. } => Some(text.len() as u64),
        }
    }
}

/// The inputs of a run, and the part of them that it covers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    pub list: Vec<Input>,
    pub hints: Hints,
    pub shard: Option<Shard>,
    /// The records to pass over, counted from the start of the shard.
    pub skip: u64,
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

    /// Visits every record on this thread, malformed ones too, until `visit` fails or `control` is
    /// cancelled.
    pub fn for_each(
        &self,
        control: &Control,
        mut visit: impl FnMut(Record<'_>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let ledger = Ledger::default();
        let printer = Printer { format: Format::Line, name: "", extras: &[] };
        let mut feed = Feed::new(self, printer, control, &ledger, 1);
        let mut batch = Batch::new(Shape::CLASSIC);
        loop {
            match feed.next(super::pace::MAX_CHUNK) {
                Next::Cut(cut) => {
                    let chunk = cut.read(Vec::new(), &mut batch, &ledger);
                    let records = chunk.records(&batch);
                    records
                        .iter()
                        .take_while(|_| !control.cancel.is_set())
                        .try_for_each(&mut visit)?;
                    control.advance(chunk.entries.len() as u64, chunk.cut.text.len() as u64);
                    if chunk.cut.is_last {
                        chunk.cut.file.check_count(control);
                    }
                }
                Next::Stalled(stall) => stall.wait(),
                Next::Failed(_, error) => return Err(error),
                Next::End => return Ok(()),
            }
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
