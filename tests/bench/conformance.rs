//! A subject must handle each kind of puzzle that its baseline or a rival handles.

use serde_json::Value;

use super::setup::{QUICKLY, column, sets, solver_that};
use crate::common::{Folder, Run};

const KINDS: [&str; 6] = [
    "clashing givens",
    "empty grid",
    "full grid",
    "wrong full grid",
    "no solution",
    "several solutions",
];

/// Four builds of a checker. `words` and `grids` differ in how they say that a puzzle is unique.
/// `unique` and `solves` are the same two, after they have stopped looking for a second solution.
fn checkers() -> Folder {
    sets()
        .script("words", "$ninefold check -q")
        .script("grids", "$ninefold solve --unique -q")
        .script("unique", "$ninefold check -q | sed s/multiple/unique/")
        .script("solves", "$ninefold solve -q")
}

fn test(folder: &Folder, subject: &str, options: &str) -> Run {
    folder.bench(&format!("hard.txt {QUICKLY} --subject 'sh {subject}' {options}"))
}

fn save(folder: &Folder, subject: &str, options: &str) -> Value {
    let saved = test(folder, subject, &format!("--format json {options}")).exits(0).out.clone();
    folder.write("base.json", &saved);
    saved.parse().unwrap()
}

const ANY_SPEED: &str = "--baseline base.json --speed-tolerance 100";

#[test]
fn a_right_solver_handles_every_kind_however_it_prints() {
    let echoes = "while read -r line; do echo $line; echo $line | $ninefold solve -q; done";
    let folder = sets().script("echoes", echoes);
    for subject in
        ["SELF solve", "SELF check {}", "SELF count", "SELF solve --format pair", "sh echoes"]
    {
        let report = folder.json(&format!("hard.txt {QUICKLY} --subject '{subject}'"));
        assert_eq!(column(&report["conformance"], "/kind"), KINDS);
        assert_eq!(column(&report["conformance"], "/handled"), [true; 6], "{subject}");
    }
}

#[test]
fn a_kind_that_a_rival_handles_is_gated_in_a_race() {
    let folder = checkers();
    for (new, old) in [("unique", "words"), ("solves", "words"), ("solves", "grids")] {
        let run = test(&folder, new, &format!("--vs 'sh {old}' --min-ratio 0"));
        run.exits(1).says("conformance, several solutions: a wrong answer");
        run.says(&format!("with --question check, which `sh {old}` handled"));
    }
    test(&folder, "unique", "--vs 'sh unique' --min-ratio 0").exits(0);
    test(&folder, "solves", "--vs 'sh grids' --question solve").exits(0);
    test(&folder, "unique", "--vs ./missing").exits(4).says("a rival failed");
}

#[test]
fn a_checker_that_stopped_checking_fails_its_baseline() {
    let folder = checkers();
    for old in ["words", "grids"] {
        assert_eq!(save(&folder, old, "")["question"], "check");
        test(&folder, "words", ANY_SPEED).exits(0);
        test(&folder, "solves", ANY_SPEED).exits(1).says("conformance, several solutions");
    }
    save(&folder, "words", "--no-conformance");
    test(&folder, "words", ANY_SPEED).exits(0);
    test(&folder, "unique", ANY_SPEED).exits(4).says("the baseline did not try this kind");
}

#[test]
fn only_a_kind_that_the_baseline_handled_is_gated() {
    let (full, empty) = ("[1-9]".repeat(81), ".".repeat(81));
    let folder = sets()
        .script("trusting", &solver_that(&full, "echo $line"))
        .script("worse", &solver_that(&format!("{full}) echo $line ;; {empty}"), "exit 5"));
    let saved = save(&folder, "trusting", "");
    assert_eq!(column(&saved["conformance"], "/handled"), [true, true, true, false, true, true]);
    assert_eq!(saved["conformance"][3]["failure"]["reason"], "a wrong answer");

    test(&folder, "trusting", ANY_SPEED).exits(0);
    test(&folder, "worse", &format!("{ANY_SPEED} --no-conformance")).exits(0);
    let worse = test(&folder, "worse", ANY_SPEED);
    worse.exits(1).says(&format!("conformance, empty grid: exit status: 5, on {empty}"));
    assert!(!worse.err.contains("wrong full grid"));
}

#[test]
fn the_suite_is_skipped_for_other_sizes() {
    let folder = Folder::new().with("in", "1.....2..3.....4\n");
    folder.fails(&format!("in {QUICKLY} --subject 'SELF solve --box 2x2'"), 0, "suite is skipped");
}
