//! `ninefold completions`.

use std::io::Write;

use crate::cli::Exit;

/// Print a script that completes commands and options in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
pub(crate) struct Args {
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args, mut cli: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, "ninefold", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Passed)
}
