//! The commands, a file each.

mod bench;
mod canon;
mod check;
mod completions;
mod count;
mod cover;
mod dedupe;
mod explain;
mod generate;
mod man;
mod minimize;
mod rate;
mod shuffle;
mod solve;
mod verify;

use super::Exit;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Count(count::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    Minimize(minimize::Args),
    Canon(canon::Args),
    Dedupe(dedupe::Args),
    Shuffle(shuffle::Args),
    Cover(cover::Args),
    Bench(Box<bench::Args>),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    /// `cli` describes the whole command line.
    pub fn run(self, cli: fn() -> clap::Command) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(args) => solve::run(args),
            Command::Check(args) => check::run(args),
            Command::Count(args) => count::run(args),
            Command::Rate(args) => rate::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Generate(args) => generate::run(args),
            Command::Verify(args) => verify::run(args),
            Command::Minimize(args) => minimize::run(args),
            Command::Canon(args) => canon::run(args),
            Command::Dedupe(args) => dedupe::run(args),
            Command::Shuffle(args) => shuffle::run(args),
            Command::Cover(args) => cover::run(args),
            Command::Bench(args) => bench::run(*args),
            Command::Completions(args) => completions::run(args, cli()),
            Command::Man(args) => man::run(args, cli()),
        }
    }
}
