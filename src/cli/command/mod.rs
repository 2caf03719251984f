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
mod list;
mod man;
mod minimize;
mod neighbors;
mod rate;
mod shuffle;
mod solve;
mod verify;

use super::Exit;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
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

impl Subcommand {
    /// `cli` describes the whole command line.
    pub fn run(self, cli: fn() -> clap::Command) -> anyhow::Result<Exit> {
        match self {
            Subcommand::Solve(args) => solve::run(args),
            Subcommand::Check(args) => check::run(args),
            Subcommand::Count(args) => count::run(args),
            Subcommand::Rate(args) => rate::run(args),
            Subcommand::Explain(args) => explain::run(args),
            Subcommand::Generate(args) => generate::run(args),
            Subcommand::Verify(args) => verify::run(args),
            Subcommand::Minimize(args) => minimize::run(args),
            Subcommand::Neighbors(args) => neighbors::run(args),
            Subcommand::Canon(args) => canon::run(args),
            Subcommand::Dedupe(args) => dedupe::run(args),
            Subcommand::Shuffle(args) => shuffle::run(args),
            Subcommand::Cover(args) => cover::run(args),
            Subcommand::Bench(args) => bench::run(*args),
            Subcommand::Completions(args) => completions::run(args, cli()),
            Subcommand::Man(args) => man::run(args, cli()),
        }
    }
}
