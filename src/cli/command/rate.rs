//! `ninefold rate`.

use crate::cli::Exit;

/// Rate each puzzle by the hardest technique that it needs
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
