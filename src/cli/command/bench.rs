//! `ninefold bench`.

use crate::cli::Exit;

/// Measure speed, and catch regressions
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
