use clap::{CommandFactory, Parser};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Cli, Exit};
use crate::ops::cross_check::fault::MISREAD;

#[test]
fn every_help_has_examples_and_all_are_valid_command_lines() {
    let cli = Cli::command();
    for command in cli.get_subcommands().chain([&cli]) {
        let help = command.get_after_help().unwrap().to_string();
        let lines = help.lines().filter(|line| line.starts_with("  "));
        let words: Vec<_> = lines.map(|line| shlex::split(line).unwrap()).collect();
        let stages = words.iter().flat_map(|line| line.split(|word| word == "|" || word == ">"));
        let examples: Vec<_> = stages.filter(|stage| stage[0] == "ninefold").collect();
        assert!(!examples.is_empty(), "{command}");
        for example in examples {
            assert!(Cli::try_parse_from(example).is_ok(), "{example:?}");
        }
    }
}

/// Runs a command in this process, where a second engine misreads some puzzles. A word that starts
/// with `./` names a file in a new folder, in which `./in` has the puzzles and `./binary` no text.
fn run(command: &str, puzzles: &str) -> (Exit, TempDir) {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in"), puzzles).unwrap();
    std::fs::write(folder.path().join("binary"), [0; 9]).unwrap();
    let in_folder = |word: &str| match word.strip_prefix("./") {
        Some(name) => folder.path().join(name),
        None => word.into(),
    };
    let cli = Cli::parse_from(format!("ninefold {command}").split(' ').map(in_folder));
    (cli.command.run(Cli::command).unwrap(), folder)
}

#[test]
fn a_disagreement_exits_3_and_keeps_the_results() {
    let command = "check -qj2 --box 2x2 ./in --cross-check -o ./out --stats-json ./stats";
    let (exit, folder) = run(command, &format!("{}\n", MISREAD[0]).repeat(2));
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((exit, read("out").as_str()), (Exit::Disagreed, "unique\nunique\n"));
    let counts = json!({"agreed": 0, "disagreed": 2, "gave_up": 0});
    assert_eq!(read("stats").parse::<Value>().unwrap()["cross_check"], counts);
}

#[test]
fn a_solution_that_breaks_a_given_is_a_disagreement_and_another_solution_is_none() {
    let command = "solve -qj2 ./in --cross-check -o ./out";
    assert_eq!(run(command, MISREAD[1]).0, Exit::Disagreed);
    assert_eq!(run(command, "3...............").0, Exit::Passed);
}

#[test]
fn a_disagreement_outranks_an_error() {
    let command = "check -qj2 ./in ./binary --cross-check -o ./out";
    assert_eq!(run(command, MISREAD[0]).0, Exit::Disagreed);
    assert_eq!(run(command, "1.....2..3.....4").0, Exit::Error);
}

#[test]
fn bench_times_nothing_that_a_second_engine_contradicts() {
    assert_eq!(run("bench ./in", MISREAD[0]).0, Exit::Disagreed);
}
