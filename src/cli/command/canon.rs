//! `ninefold canon`.

use crate::cli::Exit;

/// Print the minlex form of each puzzle
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
