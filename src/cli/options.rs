//! The options that commands share. A command flattens the groups that it serves.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::bail;
use clap::builder::RangedU64ValueParser;

use super::output::{self, Output};
use crate::batch::{Input, Inputs, Only, Shard};
use crate::format::{Alphabet, Column, Format, Hints, printable};
use crate::grid::Shape;
use crate::job::status::Status;

// What to read. These structs have no doc comments, which clap would take for a command's help.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files of puzzles, or puzzles themselves; `-` or nothing is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// The height and width of a box [default: the squarest that is no higher than wide]
    #[arg(long = "box", value_name = "RxC", help_heading = "Input")]
    pub shape: Option<Shape>,

    /// The symbols of the digits in order, such as 0-9A-F [default: detected]
    #[arg(long, value_name = "SYMBOLS", help_heading = "Input")]
    pub alphabet: Option<Alphabet>,

    /// The column or key that holds the puzzle, by name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    pub column: Option<Column>,
}

impl InputArgs {
    /// Fails if a file is missing, so that a run never stops halfway for a slip of the pen.
    pub fn inputs(&self) -> anyhow::Result<Inputs> {
        let list = match &self.files[..] {
            [] => vec![Input::Stdin],
            files => files.iter().cloned().map(Input::from_argument).collect::<Result<_, _>>()?,
        };
        let hints = Hints {
            shape: self.shape,
            alphabet: self.alphabet.clone(),
            column: self.column.clone(),
        };
        Ok(Inputs { list, hints, ..Inputs::default() })
    }
}

// Where results go, and how the work runs. See `RunArgs::run`.
#[derive(Debug, clap::Args)]
pub(crate) struct RunArgs {
    /// Write to FILE.partial, and rename it to FILE when complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The number of threads [default: all available]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_counts())]
    pub threads: Option<usize>,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

pub(super) fn thread_counts() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

impl RunArgs {
    pub fn thread_count(&self) -> usize {
        static AVAILABLE: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.unwrap_or_else(|| *AVAILABLE)
    }

    /// Where the results go.
    pub fn destination(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new(output::STDOUT))
    }

    /// Opens the file that `flag` writes beside the results. Do so before the work, which a bad
    /// path would otherwise waste.
    pub(super) fn side_output(
        &self,
        flag: &str,
        path: Option<&Path>,
        inputs: &[&Path],
    ) -> anyhow::Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        output::refuse_overlap(&[("the results", self.destination()), (flag, path)])?;
        Output::create(path, inputs).map(Some)
    }
}

// Everything that a command on the pipeline takes. See `BatchArgs::run`.
#[derive(Debug, clap::Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    pub run: RunArgs,

    /// Print the header and the source records that have one of these statuses, unchanged
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    pub only: Vec<String>,

    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats_json: Option<PathBuf>,

    /// Resume after N records; with -o, continue FILE.partial
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        hide_default_value = true,
        help_heading = "Input"
    )]
    pub skip: u64,

    /// Take the Kth of N equal parts of the input, from 1
    #[arg(long, value_name = "K/N", help_heading = "Input")]
    pub shard: Option<Shard>,
}

impl BatchArgs {
    /// What `--only` chooses among a command's own statuses and classes.
    pub fn only(&self, statuses: &[Status], classes: &[&str]) -> anyhow::Result<Option<Only>> {
        let statuses = [statuses, &[Status::Invalid, Status::Malformed]].concat();
        let mut only = Only::default();
        for word in &self.only {
            let is_meant = |name: &str| name.eq_ignore_ascii_case(word.trim());
            if let Some(&status) = statuses.iter().find(|status| is_meant(status.word())) {
                only.statuses.push(status);
            } else if let Some(class) = classes.iter().position(|class| is_meant(class)) {
                only.classes.push(class);
            } else {
                let words: Vec<_> = statuses.iter().map(|status| status.word()).collect();
                let known = [&words, classes].concat().join(", ");
                bail!("--only {}: expected one of {known}", printable(word.as_bytes()));
            }
        }
        Ok((!self.only.is_empty()).then_some(only))
    }
}

// It goes with `BatchArgs`.
#[derive(Debug, clap::Args)]
pub(crate) struct FormatArgs {
    /// How to write each result
    #[arg(long, value_enum, default_value_t, conflicts_with = "only")]
    pub format: Format,
}
