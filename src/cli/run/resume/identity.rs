//! What a run is: its command, and whatever shapes its output besides its records.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use clap::ArgMatches;
use serde::{Deserialize, Serialize};

use crate::input::printable;
use crate::output::Format;

/// The options that say where the results go, and which of them are still wanted.
const PLACING: [&str; 3] = ["output", "skip", "resume"];

/// More options that may differ between a run and its continuation. Files are judged by what they
/// hold.
const NEUTRAL: [&str; 6] = ["threads", "quiet", "stats-json", "html", "against", "answers"];

/// The options that shape the totals, but not the output.
const SUMMING: [&str; 3] = ["cross-check", "cross-check-every", "by"];

static ARGUMENTS: OnceLock<Identity> = OnceLock::new();

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Identity {
    command: String,
    /// Only those that are not at their defaults, so that a new option changes no identity.
    options: BTreeMap<String, String>,
    #[serde(default)]
    pub(super) summing_options: BTreeMap<String, String>,
    /// A checksum of each file that is read besides the records, such as that of `--answers`.
    pub other_files: Vec<u32>,
    /// Whether the command has more to remember than a checkpoint can hold.
    #[serde(skip)]
    pub needs_replay: bool,
    /// The arguments of the same job, with its results on standard output.
    #[serde(skip)]
    arguments: Vec<String>,
}

/// Notes the process's command line, so that no command has to list its own options.
pub(crate) fn remember_arguments(cli: &clap::Command, matches: &ArgMatches) {
    let Some((command, matches)) = matches.subcommand() else { return };
    let mut identity = Identity { command: command.into(), ..Identity::default() };
    for arg in cli.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments()) {
        let values: Vec<_> = matches.get_raw(arg.get_id().as_str()).into_iter().flatten().collect();
        let words: Vec<_> = values.iter().map(|it| printable(it.as_encoded_bytes())).collect();
        match arg.get_long() {
            _ if values.is_empty() || arg.get_default_values() == values => {}
            None => identity.arguments.extend(words),
            Some(name) if PLACING.contains(&name) => {}
            Some(name) => {
                let takes_values = arg.get_action().takes_values();
                let given = |word| {
                    if takes_values { format!("--{name}={word}") } else { format!("--{name}") }
                };
                identity.arguments.extend(words.iter().map(given));
                if SUMMING.contains(&name) {
                    identity.summing_options.insert(name.into(), words.join(","));
                } else if !NEUTRAL.contains(&name) {
                    identity.options.insert(name.into(), words.join(","));
                }
            }
        }
    }
    ARGUMENTS.get_or_init(|| identity);
}

impl Identity {
    /// That of this process, whose results are in `format` whether an option or a name chose it.
    pub fn new(format: Format) -> Identity {
        let mut identity = ARGUMENTS.get().cloned().unwrap_or_default();
        match format {
            Format::Line => identity.ignore("format"),
            Format::Csv => identity.set("format", "csv"),
            Format::Jsonl => identity.set("format", "jsonl"),
            _ => {}
        }
        identity
    }

    /// Gives an option the value that it has in effect.
    pub fn set(&mut self, option: &str, value: impl fmt::Display) {
        if self.options.insert(option.into(), value.to_string()).is_none() {
            self.arguments.push(format!("--{option}={value}"));
        }
    }

    /// Lets an option differ between a run and its continuation.
    pub fn ignore(&mut self, option: &str) {
        self.options.remove(option);
    }

    pub(in crate::cli::run) fn seed(&self) -> Option<&String> {
        self.options.get("seed")
    }

    /// The same job for a shell, with its results on standard output.
    pub(in crate::cli::run) fn command_line(&self) -> String {
        let words = [&self.command].into_iter().chain(&self.arguments).map(String::as_str);
        format!("ninefold {}", shlex::try_join(words).unwrap_or_default())
    }

    /// Fails unless `self` has the command and the options of `earlier`.
    pub(super) fn check_continues(&self, earlier: &Identity) -> anyhow::Result<()> {
        anyhow::ensure!(
            (&self.command, &self.options) == (&earlier.command, &earlier.options),
            "this holds the results of another run, `{earlier}`, and not of `{self}`"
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
