//! `ninefold shuffle`.

use anyhow::ensure;

use crate::cli::run::{Command, Findings, Identity, Reply, Totals};
use crate::cli::{BatchArgs, Exit, SeedArgs};
use crate::input::text::rewrite::Moved;
use crate::input::{File, Role};
use crate::ops::Verdict;
use crate::ops::shuffle::{Copies, Shuffle};
use crate::output::{Format, Schema, ValueType};

/// Replace each puzzle with a random equivalent one
///
/// Rows, columns and digits are permuted, and the grid may be transposed, so that every equivalent
/// puzzle is equally likely. Every other grid in the record is moved alike, and other fields are kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold shuffle --seed 1 puzzles.txt
  ninefold shuffle --seed 1 --copies 8 train.csv -o augmented.csv")]
pub(crate) struct Args {
    #[command(flatten)]
    seed: SeedArgs,

    /// Print this many equivalents of each puzzle, one after another
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    copies: u32,

    #[command(flatten)]
    batch: BatchArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let seed = args.seed.choose(&args.batch.part)?;
    let command = ShuffleCommand(Shuffle { seed, copies: args.copies });
    args.batch.run(&command, Some(Format::Records))
}

struct ShuffleCommand(Shuffle);

impl Command for ShuffleCommand {
    type Operation = Shuffle;
    type Sums = ();

    fn operation(&self) -> &Shuffle {
        &self.0
    }

    fn schema(&self) -> Schema {
        Schema::new("shuffled", ValueType::Grid)
    }

    /// `--only ok` would print the records unshuffled.
    fn verdicts(&self) -> &[Verdict] {
        &[]
    }

    fn accept(&self, file: &File) -> anyhow::Result<()> {
        let has_cell_columns =
            file.dialect.columns(Role::Puzzle).is_some_and(|span| span.len() > 1);
        let has_unplaced = file.dialect.columns.as_ref().is_some_and(|columns| {
            columns.unused.iter().any(|&column| Some(column) != columns.of(Role::Solution))
        });
        ensure!(
            !(has_cell_columns && has_unplaced),
            "with a column for each cell, only a puzzle and its solutions can be moved; drop the other grids"
        );
        Ok(())
    }

    fn present(&self, mut copies: Copies<'_>, mut reply: Reply<'_, ()>) {
        let puzzle = reply.record.puzzle();
        while let Some((image, transform)) = copies.next()
            && reply.print_moved(Moved { puzzle, transform: &transform, image })
        {}
        reply.end(Verdict::Done);
    }

    fn conclude(&self, _: &Totals, (): &(), findings: &mut Findings) {
        findings.seed(self.0.seed);
    }

    fn identify(&self, identity: &mut Identity) {
        identity.set("seed", self.0.seed);
    }
}
