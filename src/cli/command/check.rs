//! `ninefold check`.

use crate::cli::Exit;

/// Say whether each puzzle is unique, multiple or unsolvable
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
