//! `ninefold man`.

use crate::cli::Exit;

/// Print the manual page
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
