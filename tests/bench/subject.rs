//! Another solver in ninefold's place. Its speed is made to change by editing the saved run.

use serde_json::{Value, json};

use super::setup::{HARD, QUICKLY, column, exactly, sets, solver_that, speed};
use crate::common::Folder;

fn third_puzzle() -> &'static str {
    &HARD[2 * 82..][..81]
}

/// The options for a quick run of `subject` on `hard.txt`, with no conformance suite.
fn timing(subject: &str) -> String {
    format!("hard.txt {QUICKLY} --no-conformance --subject '{subject}'")
}

fn saved(folder: &Folder) -> Value {
    folder.json(&timing("SELF solve {}"))
}

#[test]
fn a_subject_races_each_rival_and_min_ratio_gates_it() {
    let (folder, race) = (sets(), timing("SELF check {}") + " --vs 'SELF check'");
    let report = folder.json(&format!("{race} --min-ratio 0"));
    assert_eq!(column(&report["changes"], "/figure"), ["puzzles_per_second", "start_up_seconds"]);
    assert_eq!(report["races"][0]["question"], "check");
    folder.fails(&format!("{race} --min-ratio 1e9"), 1, "--min-ratio is not met on hard.txt");
    folder.fails(&format!("{race} --vs false --min-ratio 0"), 4, "`false` is not ranked");
}

#[test]
fn a_subject_that_fails_exits_with_3_and_the_puzzle_is_named() {
    for (action, options, reason, description) in [
        ("echo $line | tr . 1", "", "a wrong answer for line 3", "that it got wrong"),
        (":", "", "a wrong answer for line 3", "that it got wrong"),
        ("exit 0", "", "2 answers where 5 were expected", "on which it fails alone"),
        ("kill -KILL $$", "", "signal: 9", "on which it fails alone"),
        ("echo oh >&2; exit 7", "", "exit status: 7: oh", "on which it fails alone"),
        ("sleep 600", "--timeout 3", "still running after 3s", "on which it fails alone"),
    ] {
        let folder = sets().script("solver", &solver_that(third_puzzle(), action));
        let run = folder.bench(&format!("{} --save base.json {options}", timing("sh solver")));
        run.gives(3, "").says("the subject failed").says("hard.txt").says(reason);
        run.says(&format!("{description} is at line 3:\n  {}\n", third_puzzle()));
        assert!(!folder.path("base.json").exists());
    }
}

#[test]
fn the_puzzle_is_found_where_the_output_does_not_show_it() {
    let puzzle = third_puzzle();
    let loses_its_buffer = format!("grep -qF {puzzle} $1 && exit 9; $ninefold solve -q $1");
    let skips_a_verdict = format!("grep -vF {puzzle} $1 | $ninefold check -q");
    for script in [loses_its_buffer, skips_a_verdict] {
        let folder = sets().script("solver", &script);
        folder.fails(&timing("sh solver {}"), 3, "on which it fails alone is at line 3:");
    }
    let folder = sets().script("solver", "head -3 $1 | $ninefold solve -q");
    folder.fails(&timing("sh solver {}"), 3, "the first puzzle with no answer is at line 4:");
}

const START_UP: &str = "/measurements/0/timings/0/process/start_up_seconds";

/// Saves a baseline with this speed, a start-up that anything beats, and any other edits.
fn save_with(folder: &Folder, saved: &Value, saved_speed: f64, edits: &[(&'static str, Value)]) {
    let all = [&speed(saved_speed), &[(START_UP, exactly(1e6))][..], edits].concat();
    folder.save_edited(saved, &all);
}

#[test]
fn a_subject_is_gated_on_its_saved_speed_with_runs_of_the_saved_size() {
    let folder = sets();
    let (saved, compare) = (saved(&folder), timing("SELF solve") + " --baseline base.json");
    save_with(&folder, &saved, 1e12, &[]);
    folder.fails(&compare, 1, "regression in hard.txt: puzzles/s -100.0%");
    folder.bench(&format!("{compare} --speed-tolerance 100")).exits(0);

    let size = "/measurements/0/timings/0/process/puzzles_per_run";
    save_with(&folder, &saved, 1e-9, &[(size, json!(35))]);
    let report = folder.json(&compare);
    assert_eq!(column(&report["changes"], "/verdict"), ["improved", "ok"]);
    assert_eq!(report.pointer(size).unwrap(), 35);
}

#[test]
fn a_slower_subject_fails_after_an_upgrade_and_never_passes_on_another_machine() {
    let folder = sets();
    let (saved, compare) = (saved(&folder), timing("SELF solve {}") + " --baseline base.json");
    let upgrade = [
        ("/machine/ninefold", json!("0.0.1")),
        ("/machine/compiler", json!("rustc 1.0.0")),
        ("/measurements/0/engine", json!("dlx")),
        ("/measurements/0/instruction_set", json!("mmx")),
        ("/measurements/0/guesses/total", json!(1)),
    ];
    save_with(&folder, &saved, 1e12, &upgrade);
    folder.fails(&compare, 1, "regression in hard.txt");
    save_with(&folder, &saved, 1e12, &[("/machine/platform", json!("vax-vms"))]);
    folder.fails(
        &compare,
        4,
        "could not judge puzzles/s in hard.txt, and 1 more: another platform",
    );
}

#[test]
fn a_late_start_is_measured_apart_and_fails_by_itself() {
    let folder = sets().script("late", "sleep 0.1; $ninefold solve -q");
    // The machine seems to have become faster, so that scaling cannot excuse the start-up.
    let yardstick = ("/measurements/0/timings/0/yardstick_seconds", json!(1e3));
    save_with(&folder, &saved(&folder), 1e-9, &[(START_UP, exactly(0.001)), yardstick]);
    let compare = timing("sh late") + " --baseline base.json --format json";
    let run = folder.bench(&compare);
    let report: Value =
        run.exits(1).says("regression in hard.txt: start-up +").out.parse().unwrap();
    assert_eq!(column(&report["changes"], "/verdict"), ["improved", "regressed"]);
    assert!(report.pointer(START_UP).unwrap()["low"].as_f64().unwrap() >= 0.1);
}

#[test]
fn what_is_not_gated_is_said() {
    let (folder, race) = (sets(), timing("SELF solve {}") + " --vs 'SELF solve'");
    save_with(&folder, &saved(&folder), 1e-9, &[]);
    folder.fails(&format!("{race} --baseline base.json"), 0, "rivals are not gated by --baseline");
    folder.fails(&race.replace("--no-conformance", ""), 0, "speed is not gated: give --min-ratio");
}

#[test]
fn a_subject_and_a_baseline_that_do_not_belong_together_are_refused() {
    let (folder, subject) = (sets(), timing("SELF solve {}"));
    folder.write("subject.json", saved(&folder).to_string());
    folder.write("duel.json", folder.json(&format!("{subject} --vs 'SELF solve'")).to_string());
    folder.json("hard.txt --guesses-only --save own.json");
    folder.fails("hard.txt --baseline subject.json", 2, "saved with --subject");
    for (options, message) in [
        ("--baseline own.json", "saved without --subject"),
        ("--baseline subject.json --question check", "saved with --question solve"),
        ("-j 1,2", "one value each"),
        ("--guesses-only", "cannot be used with"),
        ("--min-ratio 1", "--vs"),
    ] {
        folder.fails(&format!("{subject} {options}"), 2, message);
    }
    for options in ["--baseline duel.json", "--baseline subject.json -j 2"] {
        folder.fails(&format!("{subject} {options}"), 4, "the baseline has no such time");
    }
    folder.fails("hard.txt --subject ./missing", 2, "--subject: cannot start");
    folder.fails(&timing("./missing"), 2, "--subject: cannot start");
}

#[test]
fn a_subjects_command_label_and_messages_stay_text() {
    let folder = sets().script("solver", "$ninefold solve -q");
    let (text, outputs) =
        ("<i>*x*|\u{1b}[2J", "--html page.html --svg chart.svg --format markdown");
    let subject = timing(&format!("sh solver \"{text}\""));
    let run =
        folder.bench(&format!("{subject} --vs 'sh solver \"{text}\"' --label '{text}' {outputs}"));
    assert_eq!(run.exits(0).out.matches(r"\<i\>\*x\*\|\\u{1b}\[2J").count(), 4, "{}", run.out);
    for page in ["page.html", "chart.svg"].map(|name| folder.read(name)) {
        assert!(page.contains("&lt;i&gt;") && !page.contains("<i>") && !page.contains('\u{1b}'));
    }
    let folder = folder.script("solver", r"printf '\033[2J' >&2; exit 4");
    folder.fails(&timing("sh solver"), 3, r"exit status: 4: \u{1b}[2J");
}
