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
mod neighbors;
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
    Dedupe(dedupe::Args),
    Shuffle(shuffle::Args),
    Canon(canon::Args),
    Minimize(minimize::Args),
    Neighbors(neighbors::Args),
    Bench(Box<bench::Args>),
    Cover(cover::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// The headings of `--help`, each with the first command under it.
const GROUPS: [(&str, &str); 5] = [
    ("solve", "Solving"),
    ("rate", "Rating"),
    ("generate", "Dataset"),
    ("minimize", "Search"),
    ("bench", "Other"),
];

/// Makes the help list the commands under several headings, which clap cannot do itself.
pub(super) fn with_grouped_help(cli: clap::Command) -> clap::Command {
    let (heading, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for command in cli.get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
        let group = GROUPS.iter().find(|(first, _)| *first == name);
        template
            .extend(group.map(|(_, title)| format!("\n{heading}{title} Commands:{heading:#}\n")));
        template += &format!("  {literal}{name:<12}{literal:#} {about}\n");
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    cli.help_template(template)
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
            Command::Neighbors(args) => neighbors::run(args),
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
