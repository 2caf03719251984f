//! `ninefold count`.

use crate::cli::{AskArgs, Exit};
use crate::job::solve::Ask;

/// Count the solutions of each puzzle
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold count puzzles.txt
  ninefold count --limit 0 ................")]
pub(crate) struct Args {
    /// Stop at N solutions and print `N+`; 0 is no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,

    #[command(flatten)]
    shared: AskArgs,
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let limit = if args.limit == 0 { u64::MAX } else { args.limit };
    args.shared.run("count", Ask::Count { limit })
}
