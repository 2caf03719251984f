//! What a run is: its command, and whatever shapes its output besides its records.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;
use std::sync::OnceLock;

use clap::{Arg, ArgMatches};
use serde::{Deserialize, Serialize};

use super::note::checksum;
use crate::cli::run::plan::Plan;
use crate::input::printable;

/// The options that may differ between a run and its continuation. The seed is taken from the plan,
/// and files are judged by what they hold.
const NEUTRAL: [&str; 12] = [
    "output",
    "threads",
    "quiet",
    "stats-json",
    "html",
    "skip",
    "resume",
    "cross-check",
    "cross-check-every",
    "seed",
    "against",
    "answers",
];

static ARGUMENTS: OnceLock<Identity> = OnceLock::new();

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Identity {
    command: String,
    /// Only those that are not at their defaults, so that a new option changes no identity.
    options: BTreeMap<String, String>,
    /// A checksum of each file that is read besides the records, such as that of `--answers`.
    other_files: Vec<u32>,
}

/// Notes the process's command line, so that no command has to list its own options.
pub(crate) fn remember_arguments(cli: &clap::Command, matches: &ArgMatches) {
    let Some((command, matches)) = matches.subcommand() else { return };
    let option = |arg: &Arg| {
        let values: Vec<_> = matches.get_raw(arg.get_id().as_str())?.collect();
        let name = arg.get_long().filter(|name| !NEUTRAL.contains(name))?;
        let words: Vec<_> = values.iter().map(|it| printable(it.as_encoded_bytes())).collect();
        let is_default = arg.get_default_values() == values;
        (!is_default).then(|| (name.to_owned(), words.join(",")))
    };
    let arguments = cli.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments());
    let options = arguments.filter_map(option).collect();
    ARGUMENTS.get_or_init(|| Identity { command: command.into(), options, other_files: vec![] });
}

impl Identity {
    pub fn of(plan: &Plan, other_files: &[&Path]) -> io::Result<Identity> {
        let mut identity = ARGUMENTS.get().cloned().unwrap_or_default();
        identity.options.retain(|name, _| !plan.neutral_options.contains(&name.as_str()));
        identity.options.extend(plan.seed.map(|seed| ("seed".into(), seed.to_string())));
        // A pipe cannot be read a second time.
        for path in other_files.iter().filter(|path| path.is_file()) {
            let file = BufReader::with_capacity(1 << 16, File::open(path)?);
            identity.other_files.push(checksum(0, file)?.0);
        }
        Ok(identity)
    }

    /// Fails unless `self` may continue the results of `earlier`.
    pub fn check_continues(&self, earlier: &Identity) -> anyhow::Result<()> {
        anyhow::ensure!(
            (&self.command, &self.options) == (&earlier.command, &earlier.options),
            "this holds the results of another run, `{earlier}`, and not of `{self}`"
        );
        anyhow::ensure!(
            self.other_files == earlier.other_files,
            "this holds the results of a run that had other files for --against or --answers"
        );
        Ok(())
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let option = |(name, value): (&String, &String)| match value.as_str() {
            "true" => format!(" --{name}"),
            _ => format!(" --{name} {value}"),
        };
        let line = self.command.clone() + &self.options.iter().map(option).collect::<String>();
        f.write_str(&printable(line.as_bytes()))
    }
}
