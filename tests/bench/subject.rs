//! Another solver in ninefold's place. Its speed is made to change by editing the saved ratio.

use serde_json::{Value, json};

use crate::common::Folder;
use crate::setup::{HARD, QUICKLY, column, exactly, sets};

const KINDS: [&str; 6] = [
    "clashing givens",
    "empty grid",
    "full grid",
    "wrong full grid",
    "no solution",
    "several solutions",
];

/// Solves line by line, but runs `action` in place of any puzzle that matches the shell's `pattern`.
fn solver_that(pattern: &str, action: &str) -> String {
    format!(
        "while read -r line; do case $line in
            {pattern}) {action} ;;
            *) echo $line | $ninefold solve -q || true ;;
        esac; done"
    )
}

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
    assert_eq!(column(&report["races"], "/yardstick"), [false]);
    assert_eq!(report["races"][0]["question"], "check");
    folder.fails(&format!("{race} --min-ratio 1e9"), 1, "--min-ratio is not met on hard.txt");
    folder.fails(&format!("{race} --vs false --min-ratio 0"), 1, "`false`: it is not ranked");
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

#[test]
fn a_subject_is_gated_on_its_ratio_to_the_yardstick() {
    let folder = sets();
    let (saved, compare) = (saved(&folder), timing("SELF solve") + " --baseline base.json");
    assert_eq!(column(&saved["races"], "/yardstick"), [true]);

    folder.save_edited(&saved, &[("/races/0/ratio", exactly(1e9))]);
    folder.fails(&compare, 1, "regression in hard.txt: speed against ninefold -100.0%");
    folder.bench(&format!("{compare} --speed-tolerance 100")).exits(0);

    let sizes = ["/races/0/puzzles_per_run", "/races/0/rival_puzzles_per_run"];
    let edits = [("/races/0/ratio", exactly(1e-9)), (sizes[0], json!(10)), (sizes[1], json!(35))];
    folder.save_edited(&saved, &edits);
    let report = folder.json(&compare);
    assert_eq!(column(&report["changes"], "/verdict"), ["improved"]);
    assert_eq!(sizes.map(|size| report.pointer(size).unwrap()), [10, 35]);
}

#[test]
fn a_changed_yardstick_is_not_gated_and_the_reason_is_given() {
    let folder = sets();
    let (saved, compare) = (saved(&folder), timing("SELF solve {}") + " --baseline base.json");
    let slower = ("/races/0/ratio", exactly(1e9));
    for (pointer, value, reason) in [
        ("/machine/ninefold", json!("0.0.1"), "the yardstick is another version of ninefold"),
        ("/measurements/0/instruction_set", json!("mmx"), "the yardstick has another back end"),
        ("/measurements/0/guesses/total", json!(1), "the yardstick searches differently"),
        ("/machine/compiler", json!("rustc 1.0.0"), "the yardstick was compiled differently"),
        ("/machine/platform", json!("vax-vms"), "another machine"),
    ] {
        folder.save_edited(&saved, &[slower.clone(), (pointer, value)]);
        folder.fails(&compare, 0, &format!("speed on hard.txt is not gated: {reason}"));
    }
    folder.save_edited(&saved, &[slower]);
    folder.fails(&format!("{compare} --engine dlx"), 0, "the yardstick has another engine");
}

#[test]
fn a_baseline_says_that_it_does_not_gate_rivals() {
    let (folder, race) = (sets(), format!("hard.txt {QUICKLY} --vs 'SELF check'"));
    assert_eq!(folder.bench(&format!("{race} --save base.json")).exits(0).err, "");
    let run = folder.bench(&format!("{race} --baseline base.json"));
    run.exits(0).says("rivals are not gated by --baseline").says("--subject");
    assert!(run.out.contains("(rivals are not gated)"), "{}", run.out);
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
        ("--baseline duel.json", "no race against ninefold"),
        ("--baseline subject.json --question check", "saved with --question solve"),
        ("--baseline subject.json -j 2", "saved with -j 1"),
        ("-j 1,2", "one value each"),
        ("--guesses-only", "cannot be used with"),
        ("--min-ratio 1", "--vs"),
    ] {
        folder.fails(&format!("{subject} {options}"), 2, message);
    }
    folder.fails("hard.txt --subject ./missing", 2, "--subject: cannot start");
    folder.fails(&timing("./missing"), 2, "--subject: cannot start");
}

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
fn only_a_kind_that_the_baseline_handled_is_gated() {
    let (full, empty) = ("[1-9]".repeat(81), ".".repeat(81));
    let folder = sets()
        .script("trusting", &solver_that(&full, "echo $line"))
        .script("worse", &solver_that(&format!("{full}) echo $line ;; {empty}"), "exit 5"));
    let run = |subject, options| {
        folder.bench(&format!("hard.txt {QUICKLY} --subject 'sh {subject}' {options}"))
    };
    run("trusting", "--save base.json").exits(0);
    let saved: Value = folder.read("base.json").parse().unwrap();
    assert_eq!(column(&saved["conformance"], "/handled"), [true, true, true, false, true, true]);
    assert_eq!(saved["conformance"][3]["failure"]["reason"], "a wrong answer");

    // The suite does not depend on the yardstick, so it gates where speed does not.
    folder.save_edited(&saved, &[("/machine/ninefold", json!("0.0.1"))]);
    run("trusting", "--baseline base.json").exits(0);
    run("worse", "--baseline base.json --no-conformance").exits(0);
    let worse = run("worse", "--baseline base.json");
    worse.exits(1).says(&format!("conformance, empty grid: exit status: 5, on {empty}"));
    assert!(!worse.err.contains("wrong full grid"));
}

#[test]
fn the_suite_is_skipped_for_other_sizes() {
    let folder = Folder::new().with("in", "1.....2..3.....4\n");
    folder.fails(&format!("in {QUICKLY} --subject 'SELF solve'"), 0, "suite is skipped");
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
