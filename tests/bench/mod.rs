//! `ninefold bench`, run as a user runs it. No test here depends on how long anything takes.

#![cfg(feature = "cli")]

#[cfg(unix)]
mod conformance;
#[cfg(unix)]
mod instructions;
#[cfg(unix)]
mod processes;
mod released;
mod setup;
#[cfg(unix)]
mod subject;
mod trend;

use crate::common::Folder;
use serde_json::json;
use setup::{HARD, QUICKLY, column, sets, speed};

#[test]
fn every_engine_and_thread_count_is_measured_once() {
    let report = sets().json(&format!("mixed.txt {QUICKLY} --engine auto,lanes,dlx -j 2,1,2"));
    assert_eq!(column(&report["measurements"], "/engine"), ["lanes", "dlx"]);
    let dlx = &report["measurements"][1];
    assert_eq!(dlx["answers"], json!({"passed": 1, "multiple": 1, "unsolvable": 1, "gave_up": 0}));
    assert_eq!(column(&dlx["timings"], "/threads"), [1, 2]);
    let rate = &dlx["timings"][0]["puzzles_per_second"];
    let rates = ["low", "median", "high"].map(|key| rate[key].as_f64().unwrap());
    assert!(rates[0] > 0.0 && rates.is_sorted());
    assert!(report["machine"]["compiler"].as_str().unwrap().starts_with("rustc 1."));
}

#[test]
fn the_worst_puzzle_is_named_by_its_line_in_the_file() {
    let folder = sets();
    let easy = &include_str!("../../src/bench/sets/easy.txt")[..81];
    folder.write("set.csv", format!("id,puzzle\n7,{easy}\n8,{}\n9,{easy}\n", &HARD[..81]));
    assert_eq!(
        folder.json("set.csv --guesses-only")["measurements"][0]["guesses"]["worst_line"],
        3
    );
}

#[test]
fn with_no_file_the_built_in_sets_are_used() {
    let report = sets().json("--guesses-only --max-guesses 0");
    let names = ["easy", "minimal", "hard", "unsolvable", "multiple"];
    assert_eq!(column(&report["measurements"], "/set"), names);
    assert_eq!(report["measurements"][2]["answers"]["gave_up"], 2000);
    assert_eq!(report["measurements"][2]["guesses"]["no_guess"], 0.0);
}

#[test]
fn more_guesses_than_the_baseline_fail_and_name_the_set() {
    let folder = sets();
    let mut saved = folder.json("hard.txt --guesses-only --save base.json");
    let compare = "hard.txt --guesses-only --baseline base.json";
    assert_eq!(folder.json(compare)["changes"][0]["verdict"], "ok");

    let total = &mut saved["measurements"][0]["guesses"]["total"];
    *total = json!(total.as_u64().unwrap().div_ceil(2) - 1);
    folder.write("base.json", saved.to_string());
    folder.fails(compare, 1, "regression in hard.txt with lanes: guesses +10");
    folder.bench(&format!("{compare} --guess-tolerance 110")).exits(0);
}

#[test]
fn every_report_opens_with_the_verdict_that_the_exit_code_gives() {
    let (folder, timed) = (sets(), format!("hard.txt -j 1 {QUICKLY}"));
    let mut saved = folder.json(&timed);
    assert!(saved["verdict"].is_null());
    saved["machine"]["processor"] = json!("another");
    let elsewhere = saved.clone();
    let here = folder.json(&timed);
    for (saved, saved_speed, code, verdict, headline) in [
        (&here, 1e-9, 0, "passed", "PASSED: 2 of 2 gates passed"),
        (&here, 1e12, 1, "failed", "FAILED: 1 of 2 gates failed"),
        (&elsewhere, 1e12, 4, "not_judged", "NOT JUDGED: 1 of 2 gates could not be judged"),
    ] {
        folder.save_edited(saved, &speed(saved_speed));
        let json = format!("{{\n  \"ninefold_bench\": 2,\n  \"verdict\": \"{verdict}\"");
        let markdown = format!("## {headline}\n");
        for (format, start) in [("table", headline), ("markdown", &markdown), ("json", &json)] {
            let run = folder
                .bench(&format!("{timed} --baseline base.json --html page --format {format}"));
            assert!(run.exits(code).out.starts_with(start), "{}", run.out);
        }
        let header = format!("<body>\n<header class=\"{}\">", verdict.replace('_', "-"));
        assert!(folder.read("page").contains(&format!("{header}\n<h1>{headline}</h1>")));
    }
    let compare = format!("{timed} --baseline base.json");
    folder.fails(&compare, 4, "with lanes: another processor; use --instructions");
    folder.bench(&format!("{compare} --guesses-only")).exits(0);
}

#[test]
fn a_baseline_of_guesses_cannot_judge_a_time() {
    let folder = sets();
    folder.json("hard.txt --guesses-only --save base.json");
    for race in ["", "--vs 'SELF check'"] {
        let compare = format!("hard.txt {QUICKLY} --baseline base.json {race}");
        folder.fails(&compare, 4, "the baseline has no such time");
    }
}

#[test]
fn a_baseline_of_anything_else_is_refused() {
    let folder = sets();
    folder.json("hard.txt --guesses-only --save base.json");
    folder.write("future.json", r#"{"ninefold_bench": 3}"#);
    for (arguments, message) in [
        ("mixed.txt --baseline base.json", "from other input"),
        ("hard.txt --baseline base.json --shuffle 1", "saved without --shuffle"),
        ("hard.txt --baseline base.json --max-guesses 9", "saved without --max-guesses"),
        ("hard.txt --baseline base.json --question solve", "saved with --question check"),
        (
            "hard.txt --baseline base.json --engine dlx",
            "did not measure hard.txt with --engine dlx",
        ),
        ("hard.txt --baseline future.json", "it has version 3"),
        ("hard.txt --baseline hard.txt", "not a file from `ninefold bench --save`"),
    ] {
        folder.fails(arguments, 2, message);
    }
}

#[test]
fn bad_input_is_refused_and_nothing_is_overwritten() {
    let folder = sets();
    folder.write("empty.txt", "");
    folder.write("broken.txt", format!("{}{}\n", &HARD[..164], &HARD[..80]));
    folder.fails("missing.txt", 2, "missing.txt");
    folder.fails("empty.txt", 2, "empty.txt holds no puzzle");
    folder.fails("broken.txt", 2, "broken.txt:3");
    folder.fails("hard.txt --runs 5", 2, "--runs");
    folder.fails("hard.txt --min-ratio 1", 2, "--vs");
    folder.fails("hard.txt --vs \"it's\"", 2, "a quote is not closed");
    folder.fails("hard.txt --guesses-only --save hard.txt", 2, "hard.txt");
    assert_eq!(folder.read("hard.txt"), HARD[..5 * 82]);
}

#[test]
fn no_output_replaces_another_or_the_baseline() {
    let folder = sets();
    folder.json("hard.txt --guesses-only --save base.json");
    let saved = folder.read("base.json");
    for (options, message) in [
        ("--baseline base.json --save base.json", "also an input"),
        ("--baseline base.json --html ./base.json", "also an input"),
        ("--save base.json --svg ./base.json", "--save and --svg cannot go to the same place"),
        ("--save base.json --html no/page", "no/page"),
    ] {
        folder.bench(&format!("hard.txt --guesses-only {options}")).gives(2, "").says(message);
    }
    assert_eq!(folder.read("base.json"), saved);
    assert_eq!(folder.names(), ["base.json", "hard.txt", "mixed.txt"]);
}

#[test]
fn a_set_whose_alphabet_is_not_evident_can_be_raced() {
    let folder = Folder::new().with("in", format!("{:.<256}", 12));
    let options = "--alphabet 1-9A-G";
    let report = folder.json(&format!("in {options} {QUICKLY} --vs 'SELF check {options}'"));
    assert_eq!(report["races"][0]["result"], "ranked");
}

#[test]
fn a_rival_is_asked_the_question_that_it_answers() {
    let rivals = "--vs 'SELF solve {}' --vs 'SELF check' --vs 'SELF solve --format pair {}'";
    let report = sets().json(&format!("mixed.txt {QUICKLY} {rivals}"));
    assert_eq!(column(&report["races"], "/question"), ["solve", "check", "solve"]);
    assert_eq!(column(&report["races"], "/pairs"), [6, 6, 6]);
}

#[test]
fn min_ratio_sets_the_exit_code() {
    let (folder, race) = (sets(), format!("hard.txt {QUICKLY} --vs 'SELF check {{}}'"));
    folder.bench(&format!("{race} --min-ratio 0")).exits(0);
    folder.fails(&format!("{race} --min-ratio 1e9"), 1, "--min-ratio is not met on hard.txt");
    let missing = "hard.txt --vs no-such-solver --min-ratio 0";
    folder.fails(missing, 4, "is not ranked on hard.txt: cannot start");
}

#[cfg(unix)]
#[test]
fn a_rival_that_fails_or_is_wrong_is_not_ranked() {
    let folder = sets();
    for (rival, reason) in [
        ("'false {}'", "exit status: 1"),
        ("'true {}'", "no output"),
        ("'cat {}'", "0 answers where 5 were expected"),
        ("'tr . 1'", "a wrong answer for line 1"),
        ("'SELF solve {}' --question check --vs 'sed s/.*/multiple/'", "a wrong answer for line 1"),
        ("'echo {} > written'", "0 answers where 5 were expected"),
    ] {
        let report = folder.json(&format!("hard.txt {QUICKLY} --vs {rival}"));
        let race = report["races"].as_array().unwrap().last().unwrap();
        assert_eq!((&race["result"], &race["reason"]), (&json!("not_ranked"), &json!(reason)));
    }
    assert!(!folder.path("written").exists(), "no shell reads the command");
    let report = folder.json("hard.txt --vs 'sleep 600' --timeout 0");
    assert!(report["races"][0]["reason"].as_str().unwrap().starts_with("still running"));
}

#[cfg(unix)]
#[test]
fn the_page_stands_alone_and_a_name_stays_text() {
    let folder = sets();
    folder.write("<b>.txt", &HARD[..82]);
    folder.write("base.json", folder.json(&format!("<b>.txt {QUICKLY} -j 1,2")).to_string());
    let outputs = "--html page.html --svg chart.svg --format markdown";
    let arguments =
        format!("<b>.txt {QUICKLY} -j 1,2 --baseline base.json --speed-tolerance 100 {outputs}");
    assert!(folder.bench(&arguments).out.contains(r"| \<b\>.txt | lanes |"));
    let page = folder.read("page.html");
    assert_eq!(page.matches("<svg ").count(), 4);
    assert!(page.contains("&lt;b&gt;.txt") && page.contains(&folder.read("chart.svg")));
    assert!(["<b>", "<script", "src=", "href=", "NaN"].iter().all(|text| !page.contains(text)));
}
