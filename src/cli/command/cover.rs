//! `ninefold cover`.

use crate::cli::Exit;

/// Solve an exact-cover problem in Knuth's format
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
