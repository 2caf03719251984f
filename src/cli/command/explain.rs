//! `ninefold explain`.

use crate::cli::Exit;

/// Solve puzzles step by step, as a person would
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
