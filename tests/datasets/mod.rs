//! The dataset commands, run as a user runs them.

#![cfg(feature = "cli")]

mod equivalence;
mod generate;
mod minimize;
mod verify;

use crate::common::{Folder, PUZZLES};

/// The output of a command that must succeed.
#[track_caller]
fn out(arguments: &str, stdin: &str) -> String {
    let run = crate::common::pipe(arguments, stdin);
    assert_eq!(run.code, Some(0), "{arguments}: {}", run.err);
    run.out
}

fn stats(folder: &Folder) -> serde_json::Value {
    serde_json::from_str(&folder.read("stats.json")).unwrap()
}

fn clues(puzzle: &str) -> usize {
    puzzle.chars().filter(|&symbol| symbol != '.').count()
}

fn clashing() -> String {
    format!("44{}", &PUZZLES[0][2..])
}

fn pencil_marks() -> String {
    std::fs::read_to_string(crate::common::input("layouts/pencilmarks.txt")).unwrap()
}
