//! `ninefold minimize`.

use crate::cli::Exit;

/// Remove redundant givens
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
