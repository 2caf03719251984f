//! The options that commands share. A command flattens the groups that it serves.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::bail;

use super::Exit;
use crate::batch::{Input, Inputs, Only, Plan, Search, SecondOpinion, Shard};
use crate::engine::{Engine, Question};
use crate::format::{Alphabet, Column, Format, Hints, printable};
use crate::grid::Shape;
use crate::job::solve::Ask;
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
    #[arg(short = 'j', long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,

    /// Show no progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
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
    pub(super) fn only(&self, classes: &[&str]) -> anyhow::Result<Option<Only>> {
        let mut only = Only::default();
        for word in &self.only {
            let is_meant = |name: &str| name.eq_ignore_ascii_case(word.trim());
            if let Some(status) = Status::ALL.into_iter().find(|status| is_meant(status.word())) {
                only.statuses.push(status);
            } else if let Some(class) = classes.iter().position(|class| is_meant(class)) {
                only.classes.push(class);
            } else {
                let known = [&Status::ALL.map(Status::word), classes].concat().join(", ");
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

#[derive(Debug, clap::Args)]
pub(crate) struct EngineArgs {
    /// How to search
    #[arg(long, value_enum, default_value_t, help_heading = "Search")]
    pub engine: Engine,

    /// Give up on a puzzle rather than make more than N guesses
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub max_guesses: Option<u64>,

    /// Ask a second engine too, and exit 3 if they disagree [default: backtrack]
    #[arg(long, value_name = "ENGINE", help_heading = "Search", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "backtrack")]
    pub cross_check: Option<Engine>,

    /// Cross-check one record in N
    #[arg(long, value_name = "N", help_heading = "Search")]
    pub cross_check_every: Option<NonZeroU64>,
}

impl EngineArgs {
    /// The search for `question`, within the user's budget.
    pub fn search(&self, question: Question) -> Search {
        let second = self.cross_check.or(self.cross_check_every.map(|_| Engine::Backtrack));
        let every = self.cross_check_every.unwrap_or(NonZeroU64::MIN);
        Search {
            engine: self.engine,
            question: Question { max_guesses: self.max_guesses.unwrap_or(u64::MAX), ..question },
            cross_check: second.map(|engine| SecondOpinion { engine, every }),
        }
    }
}

// The options of the commands that search each puzzle and print one answer for it.
#[derive(Debug, clap::Args)]
pub(crate) struct AskArgs {
    #[command(flatten)]
    pub format: FormatArgs,

    #[command(flatten)]
    pub batch: BatchArgs,

    #[command(flatten)]
    pub engine: EngineArgs,
}

impl AskArgs {
    /// `name` is what the answer is called.
    pub fn run(&self, name: &'static str, ask: Ask) -> anyhow::Result<Exit> {
        let search = Some(self.engine.search(ask.question()));
        self.batch.run(&Plan { search, ..Plan::new(name, self.format.format) }, &ask)
    }
}
