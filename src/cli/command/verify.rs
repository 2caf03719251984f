//! `ninefold verify`.

use crate::cli::Exit;

/// Judge the answer stored beside each puzzle
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
