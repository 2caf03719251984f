//! `ninefold neighbors`.

use anyhow::ensure;

use super::list::List;
use crate::cli::{Exit, SearchArgs};
use crate::engine::Question;
use crate::ops::{Neighbors, Search, Verdict};

/// Print the unique puzzles that are a few clues away from each puzzle
///
/// A neighbour is a puzzle with one solution that arises from removing N clues and then adding M.
/// Each neighbour of a puzzle is printed once, and so is the puzzle itself if it qualifies.
#[derive(Debug, clap::Args)]
#[command(
    alias = "neighbours",
    after_help = "Examples:
  ninefold neighbors --minus 1 --plus 1 seeds.txt
  ninefold neighbors --minus 2 --plus 1 --minimal seeds.txt | ninefold dedupe"
)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "only" | "cross_check" | "cross_check_every" => arg.hide(true),
    _ => arg,
}))]
pub(crate) struct Args {
    /// The number of clues to remove
    #[arg(long, value_name = "N", default_value_t = 1)]
    minus: u8,

    /// The number of clues to add
    #[arg(long, value_name = "M", default_value_t = 1)]
    plus: u8,

    /// Keep only the neighbours that need every clue
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    shared: SearchArgs,
}

pub(crate) fn run(Args { minus, plus, minimal, shared }: Args) -> anyhow::Result<Exit> {
    let Search { engine, question, cross_check } = shared.search(Question::CHECK);
    ensure!(
        cross_check.is_none() && shared.batch.only.is_empty(),
        "neighbors takes neither --only nor a cross-check; pipe its results to `check`"
    );
    let (minus, plus, max_guesses) = (minus.into(), plus.into(), question.max_guesses);
    let operation = Neighbors { engine, max_guesses, minus, plus, minimal_only: minimal };
    shared.run(&List { operation, name: "neighbor", verdict: Verdict::Done, is_limit_given: false })
}
