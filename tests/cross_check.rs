//! Exit 3, in the real binary. Only a debug build can be told to make its second engine wrong.

#![cfg(all(feature = "cli", debug_assertions))]

mod common;

use common::{Folder, Run};
use serde_json::{Value, json};

/// The faulty engine overlooks the first given, without which this has several solutions.
const PUZZLE: &str = "1.....2..3.....4\n";

fn faulty(folder: &Folder, arguments: &str) -> Run {
    folder.command(arguments).env("NINEFOLD_TEST_FAULT", "1").output().unwrap().into()
}

#[test]
fn a_disagreement_shows_both_answers_exits_3_and_keeps_the_results() {
    let folder = Folder::new().with("in", PUZZLE.repeat(30));
    folder.run("check --box 2x2 in --cross-check").exits(0);
    let run = faulty(&folder, "check --box 2x2 in --cross-check -o out --stats-json -");
    run.exits(3).says(&format!(
        "in:1: the engines disagree\n  puzzle: {PUZZLE}  dlx: 1 solution, 1243342143122134\n  \
         backtrack: at least 2 solutions, 1243342143122134\n"
    ));
    assert_eq!(run.err.matches("the engines disagree").count(), 20);
    let counts = json!({"agreed": 0, "disagreed": 30, "gave_up": 0});
    assert_eq!(run.out.parse::<Value>().unwrap()["cross_check"], counts);
    assert_eq!(folder.read("out"), "unique\n".repeat(30));
}

#[test]
fn a_solution_that_breaks_a_given_is_a_disagreement_and_another_solution_is_none() {
    let folder = Folder::new().with("in", "4...............");
    folder.run("solve in --cross-check").exits(0).says("1 agreed");
    faulty(&folder, "solve in --cross-check").exits(3);
}

#[test]
fn a_disagreement_outranks_an_error() {
    let folder = Folder::new().with("in", PUZZLE).with("binary", [0; 9]);
    folder.run("check in binary --cross-check").exits(2);
    faulty(&folder, "check in binary --cross-check").exits(3);
}

#[test]
fn bench_times_nothing_that_a_second_engine_contradicts() {
    let folder = Folder::new().with("in", PUZZLE);
    faulty(&folder, "bench in").gives(3, "").says("in with dlx: the rules or backtrack contradict");
}
