//! `ninefold generate`.

use crate::cli::Exit;

/// Make new puzzles with one solution
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
