//! `ninefold shuffle`.

use crate::cli::run::{Plain, Plan, Presenter, Reply};
use crate::cli::{BatchArgs, Exit, SeedArgs};
use crate::ops::Verdict;
use crate::ops::shuffle::{Copies, Shuffle};
use crate::output::Format;

/// Replace each puzzle with a random equivalent one
///
/// Rows, columns and digits are permuted, and the grid may be transposed, so that every equivalent
/// puzzle is equally likely. A stored answer is transformed alike, and other fields are kept.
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
    // `--only` does not take `ok`, since it would print the records unshuffled.
    let plan = Plan {
        seed: Some(seed),
        reads_answers: true,
        ..Plan::new("shuffled", Format::Records, &[])
    };
    args.batch.run(plan, &Shuffle { seed, copies: args.copies }, &Plain)
}

impl Presenter<Shuffle> for Plain {
    fn present(&self, mut copies: Copies<'_>, mut reply: Reply<'_>) {
        while copies.next().is_some_and(|(puzzle, answer)| reply.rewrite(puzzle, answer)) {}
        reply.end(Verdict::Done);
    }
}
