//! The options that commands share. Each command flattens in the groups that it takes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, ensure};
use clap::builder::RangedU64ValueParser;

use super::run::announce_typing;
use super::run::output_file::Output;
use super::run::output_path::{STDOUT, name, refuse_overlap};
use crate::grid::Shape;
use crate::input::{Alphabet, Column, Hints, Inputs, Shard};
use crate::output::{Encoding, Format};

// What to read. These structs have no doc comments, which clap would take for a command's help.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    /// Files or folders of puzzles, or puzzles themselves; `-` or nothing is standard input
    #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// The height and width of a box [default: the squarest that is no higher than wide]
    #[arg(long = "box", value_name = "RxC", help_heading = "Input")]
    pub shape: Option<Shape>,

    /// The symbols of the digits in order, such as 0-9A-F [default: detected]
    #[arg(long, value_name = "SYMBOLS", help_heading = "Input")]
    pub alphabet: Option<Alphabet>,

    /// The column or key that holds the puzzle, by name or by number from 1 [default: detected]
    #[arg(long, value_name = "NAME|N", help_heading = "Input")]
    pub column: Option<Column>,
}

impl InputArgs {
    pub fn inputs(&self) -> anyhow::Result<Inputs> {
        match &self.files[..] {
            [] => self.inputs_named(&["-".into()]),
            files => self.inputs_named(files),
        }
    }

    /// Some files, which are read as these options say.
    pub fn inputs_named(&self, files: &[OsString]) -> anyhow::Result<Inputs> {
        let hints = Hints {
            shape: self.shape,
            alphabet: self.alphabet.clone(),
            column: self.column.clone(),
            ..Hints::default()
        };
        let inputs = Inputs::new(files, hints)?;
        inputs.list.iter().for_each(announce_typing);
        Ok(inputs)
    }
}

// Where results go, and how the work runs.
#[derive(Debug, clap::Args)]
pub(crate) struct RunArgs {
    /// Write to FILE, which may end in .csv, .jsonl, .gz, .zst, .npy or .parquet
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
    /// Threads far beyond the processors only get in one another's way, so they are not started.
    pub fn thread_count(&self) -> usize {
        static AVAILABLE: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        match self.threads {
            Some(few @ ..=16) => few,
            Some(many) => many.min(16.max(2 * *AVAILABLE)),
            None => *AVAILABLE,
        }
    }

    /// Where the results go.
    pub fn destination(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new(STDOUT))
    }

    /// The encoding that the output's name asks for. It is an error if that is a table, so call
    /// this only for results that can only be text.
    pub fn text_encoding(&self) -> anyhow::Result<Encoding> {
        let encoding =
            Encoding::of(self.destination()).with_context(|| name(self.destination()))?;
        ensure!(
            encoding.is_text(),
            "{}: these results are text, not a table",
            name(self.destination())
        );
        Ok(encoding)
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
        refuse_overlap(&[("the results", self.destination()), (flag, path)])?;
        Output::create(path, inputs).map(Some)
    }
}

// Everything that a command which reads records takes. See `BatchArgs::run`.
#[derive(Debug, clap::Args)]
pub(crate) struct BatchArgs {
    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    pub run: RunArgs,

    /// Print the header and the source records that have one of these statuses, unchanged
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',')]
    pub only: Vec<String>,

    #[command(flatten)]
    pub part: PartArgs,
}

// Which part of the whole a run does, and where it says how far it got.
#[derive(Debug, clap::Args)]
pub(crate) struct PartArgs {
    /// Write the summary to FILE as JSON
    #[arg(long, value_name = "FILE")]
    pub stats_json: Option<PathBuf>,

    /// Continue the run that left FILE.partial, or start afresh if there is none; needs -o FILE
    #[arg(long, requires = "output", conflicts_with = "skip")]
    pub resume: bool,

    /// Skip the first N records; with -o, as --resume, if FILE.partial has just their results
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub skip: u64,

    /// Do only the Kth of N equal parts of the work; K counts from 1
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
}

// A command that takes this must take `BatchArgs` too, since `--format` names its `--only`.
#[derive(Debug, clap::Args)]
pub(crate) struct FormatArgs {
    /// How to write each result [default: line, or what the name given to -o asks for]
    #[arg(long, value_enum, conflicts_with = "only")]
    pub format: Option<Format>,
}
