//! `ninefold man`.

use std::path::PathBuf;

use anyhow::Context;
use clap_mangen::Man;

use crate::cli::Exit;
use crate::cli::run::output_path;
use crate::input::printable;

/// Print a manual page, or write them all to a folder
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  ninefold man solve | man -l -
  ninefold man --dir ~/.local/share/man/man1")]
pub(crate) struct Args {
    /// The command whose page to print [default: the overview]
    command: Option<String>,

    /// Write every page to this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "command")]
    dir: Option<PathBuf>,
}

pub(crate) fn run(args: Args, cli: clap::Command) -> anyhow::Result<Exit> {
    let mut cli = cli.disable_help_subcommand(true);
    if let Some(dir) = &args.dir {
        let written =
            std::fs::create_dir_all(dir).and_then(|()| clap_mangen::generate_to(cli, dir));
        written.with_context(|| output_path::name(dir))?;
        return Ok(Exit::Passed);
    }
    cli.build();
    let page = match &args.command {
        Some(name) => cli
            .find_subcommand(name)
            .with_context(|| format!("there is no command {}", printable(name.as_bytes())))?,
        None => &cli,
    };
    Man::new(page.clone()).render(&mut std::io::stdout())?;
    Ok(Exit::Passed)
}
