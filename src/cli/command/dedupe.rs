//! `ninefold dedupe`.

use crate::cli::Exit;

/// Drop puzzles that are equivalent to earlier ones
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
