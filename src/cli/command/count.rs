//! `ninefold count`.

use crate::cli::Exit;

/// Count the solutions of each puzzle
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
