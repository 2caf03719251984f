//! Counting instructions. Most tests use a stand-in for Valgrind, whose counts are round.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::setup::{column, sets};
use crate::common::{Folder, Run};

/// Runs `sh solver START EACH FILE`, and counts START millions, and EACH millions for each puzzle
/// with more than one blank.
const VALGRIND: &str = r#"#!/bin/sh
while [ "$1" != sh ]; do
    case $1 in --cachegrind-out-file=*) count=${1#*=} ;; --log-file=*) log=${1#*=} ;; esac
    shift
done
case $4 in
    avx512) echo 'vex amd64->IR: unhandled instruction bytes: 0x62' > "$log"; kill -ILL $$ ;;
    crash) exit 9 ;;
esac
echo "summary: $((1000000 * ($3 + $4 * $(grep -c '\..*\.' "$5"))))" > "$count"
exec "$@"
"#;

fn with_stand_in() -> Folder {
    let folder = sets().script("solver", "$ninefold check -q $3").with("valgrind.txt", VALGRIND);
    // A file that this process has written may still be open in a child that another test is
    // starting, and could then not be run.
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.args(["valgrind.txt", "valgrind"].map(|it| folder.path(it)))
            .status()
            .unwrap()
            .success()
    );
    fs::set_permissions(folder.path("valgrind"), Permissions::from_mode(0o755)).unwrap();
    folder
}

fn count(folder: &Folder, costs: &str, options: &str) -> Run {
    let subject = format!("--subject 'sh solver {costs} {{}}' --no-conformance");
    let mut command = folder.bench_command(&format!("hard.txt --instructions {subject} {options}"));
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path).output().unwrap().into()
}

#[test]
fn instructions_gate_on_any_processor_with_a_tolerance_of_2_percent() {
    let folder = with_stand_in();
    count(&folder, "1 100", "--save saved.json").exits(0);
    let saved: Value = folder.read("saved.json").parse().unwrap();
    let elsewhere = [("/machine/processor", json!("another")), ("/machine/threads", json!(99))];
    folder.save_edited(&saved, &elsewhere);
    count(&folder, "1 101", "--baseline base.json").exits(0);
    let slower = count(&folder, "1 103", "--baseline base.json");
    slower.exits(1).says("regression in hard.txt: instructions a puzzle +3.0%");
    count(&folder, "1 103", "--baseline base.json --speed-tolerance 4").exits(0);

    folder.save_edited(&saved, &[("/machine/platform", json!("vax-vms"))]);
    count(&folder, "1 100", "--baseline base.json").exits(4).says("another platform");
    folder.save_edited(&saved, &[("/measurements/0/instructions", json!([]))]);
    count(&folder, "1 100", "--baseline base.json").exits(4).says("no such count");
}

#[test]
fn start_up_hides_no_regression_and_is_gated_by_itself() {
    let folder = with_stand_in();
    let race = "--vs 'sh solver 500 2 {}' --min-ratio 0.85";
    count(&folder, "500 2", race).exits(0);
    count(&folder, "500 3", race).exits(1).says("instructions a puzzle +50.0%");
    let late = count(&folder, "600 2", race);
    assert!(!late.exits(1).says("instructions to start +20.0%").err.contains("a puzzle"));

    count(&folder, "500 2", "--save base.json").exits(0);
    count(&folder, "500 3", "--baseline base.json").exits(1).says("instructions a puzzle +50.0%");
    count(&folder, "520 2", "--baseline base.json").exits(1).says("instructions to start +4.0%");
}

#[test]
fn counts_and_their_ratios_make_a_trend() {
    let folder = with_stand_in();
    for (costs, file) in [("1 100", "1.json"), ("1 50", "2.json")] {
        count(&folder, costs, &format!("--vs 'sh solver 1 200 {{}}' --save {file}")).exits(0);
    }
    let series = &folder.json("--trend 1.json 2.json")["series"];
    assert_eq!(column(series, "/figure"), ["instructions", "rival_instruction_ratio"]);
    assert_eq!(column(&series[0]["points"], "/median"), [1e8, 5e7]);
    assert_eq!(column(&series[1]["points"], "/median"), [2.0, 4.0]);
}

#[test]
fn what_cannot_be_counted_is_not_judged_and_the_cause_is_named() {
    let folder = with_stand_in();
    count(&folder, "1 avx512", "").gives(4, "").says("an instruction that Valgrind lacks");
    count(&folder, "1 crash", "").gives(4, "").says("fails under Valgrind, though not by itself");
    let rival = count(&folder, "1 1", "--vs 'sh solver 1 avx512 {}' --min-ratio 0");
    rival.exits(4).says("is not ranked on hard.txt: cannot count instructions");

    let mut command = folder.bench_command("hard.txt --instructions");
    let run = Run::from(command.env("PATH", folder.path("nothing")).output().unwrap());
    run.gives(4, "").says("install your system's valgrind package");
}

#[test]
#[ignore = "needs Valgrind"]
fn valgrind_counts_the_work_of_every_process_and_not_start_up() {
    let check = "$ninefold check -q -j 1 --engine dlx $1";
    let folder = sets()
        .with("hard.txt", super::setup::HARD)
        .script("once", check)
        .script("twice", &format!("{check} > /dev/null; {check}"));
    let options = "hard.txt --instructions --no-conformance";
    let report = folder.json(&format!("{options} --subject 'sh twice {{}}' --vs 'sh once {{}}'"));
    let ratio = report["races"][0]["ratio"]["median"].as_f64().unwrap();
    assert!((0.49..0.51).contains(&ratio), "{ratio}");

    folder.json(&format!("{options} --subject 'sh once {{}}' --save base.json"));
    folder.json(&format!("{options} --subject 'sh once {{}}' --baseline base.json"));
    let slower = format!("{options} --subject 'sh twice {{}}' --baseline base.json");
    folder.fails(&slower, 1, "regression in hard.txt: instructions a puzzle +");
}

#[test]
#[ignore = "needs Valgrind"]
fn valgrind_counts_ninefold_itself() {
    let folder = sets().with("hard.txt", super::setup::HARD);
    folder.json("hard.txt --instructions --engine dlx --save base.json");
    let report = folder.json("hard.txt --instructions --engine dlx --baseline base.json");
    let figures = ["guesses", "instructions", "start_up_instructions"];
    assert_eq!(column(&report["changes"], "/figure"), figures);
}
