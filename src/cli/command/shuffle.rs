//! `ninefold shuffle`.

use crate::cli::Exit;

/// Print random puzzles equivalent to each one
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
