//! Files that released binaries saved. They must never be written again.

use serde_json::{Value, json};

use super::setup::{QUICKLY, column, exactly, sets};

/// This and the race are from commit 1b4734d.
const BASELINE: &str = include_str!("../released/bench-baseline.json");
const RACE: &str = include_str!("../released/bench-race.json");
/// This and the trend are from commit b15e2f6. The subject is a checker.
const SUBJECT: &str = include_str!("../released/bench-subject.json");
/// The trend of `base.json race.json subject.json base.json`.
const TREND: &str = include_str!("../released/bench-trend.json");
/// The options with which the baseline was saved.
const OPTIONS: &str = "hard.txt mixed.txt -j 1 --max-guesses 1000000 --baseline base.json";

#[test]
fn every_figure_of_a_released_baseline_is_compared() {
    let folder = sets().with("base.json", BASELINE);
    let lenient = "--engine lanes,backtrack --guess-tolerance 1000 --speed-tolerance 100";
    let run = folder.bench(&format!("{OPTIONS} {QUICKLY} {lenient} --format json"));
    let report: Value = run.out.parse().unwrap();
    let saved: Value = BASELINE.parse().unwrap();
    let figures = ["/guesses/total", "/answers/gave_up", "/timings/0/puzzles_per_second/median"];
    let expected = saved["measurements"].as_array().unwrap().iter();
    let expected =
        expected.flat_map(|of| figures.map(|it| of.pointer(it).unwrap().as_f64().unwrap()));
    let found = column(&report["changes"], "/before");
    assert_eq!(found.len(), 12);
    for (found, expected) in found.iter().zip(expected) {
        // Reading JSON may change the last bit.
        assert!((found.as_f64().unwrap() - expected).abs() <= 1e-12 * expected);
    }
}

#[test]
fn a_released_baseline_gates_on_a_single_guess() {
    let folder = sets().with("base.json", BASELINE);
    // The backtracker's search is the one that is not tuned.
    let compare = format!("{OPTIONS} --engine backtrack --guesses-only");
    assert_eq!(column(&folder.json(&compare)["changes"], "/verdict"), ["ok"; 4]);

    let saved: Value = BASELINE.parse().unwrap();
    let total = "/measurements/1/guesses/total";
    let fewer = saved.pointer(total).unwrap().as_u64().unwrap() - 1;
    folder.save_edited(&saved, &[(total, json!(fewer))]);
    folder.fails(&compare, 1, "regression in hard.txt with backtrack: guesses");
    folder.fails("hard.txt --baseline base.json", 2, "saved with --max-guesses 1000000");
}

#[test]
fn released_timings_and_races_enter_a_trend() {
    let folder = sets().with("base.json", BASELINE).with("race.json", RACE);
    let series = &folder.json("--trend base.json race.json")["series"];
    let timed = "puzzles_per_second";
    assert_eq!(column(series, "/figure"), [timed, timed, timed, timed, "rival_ratio"]);
    let saved: Value = RACE.parse().unwrap();
    assert_eq!(series[4]["points"][0]["high"], saved["races"][0]["ratio"]["high"]);
    folder.bench("hard.txt --guesses-only --baseline race.json --guess-tolerance 1000").exits(0);
}

#[test]
fn a_released_time_gates_on_the_machine_that_it_names() {
    let folder = sets();
    let here = folder.json("hard.txt --guesses-only --engine backtrack");
    let compare = format!("{OPTIONS} {QUICKLY} --engine backtrack").replace(" mixed.txt", "");
    for (speed, code) in [(1e-9, 0), (1e12, 1)] {
        let speed = ("/measurements/1/timings/0/puzzles_per_second", exactly(speed));
        folder.save_edited(
            &BASELINE.parse().unwrap(),
            &[("/machine", here["machine"].clone()), speed],
        );
        folder.bench(&compare).exits(code);
    }
}

#[test]
fn a_released_subject_gates_conformance_with_its_question_and_leaves_speed_unjudged() {
    let folder = sets().with("base.json", SUBJECT);
    let compare =
        |question| format!("hard.txt {QUICKLY} --subject 'SELF {question}' --baseline base.json");
    folder.fails(&compare("check"), 4, "no such time; give the options");
    folder.fails(&compare("solve"), 1, "regression in conformance, several solutions");
}

/// Whether `new` has every field and item of `old`, with the same value.
fn holds(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(fields) => fields.iter().all(|(key, old)| holds(&new[key], old)),
        Value::Array(items) => {
            let mut candidates = new.as_array().into_iter().flatten();
            items.iter().all(|old| candidates.any(|new| holds(new, old)))
        }
        // Reading JSON may change the last bit.
        Value::Number(old) => (new.as_f64().zip(old.as_f64()))
            .is_some_and(|(new, old)| (new - old).abs() <= 1e-12 * old),
        _ => new == old,
    }
}

#[test]
fn a_released_trend_opens_whole_and_its_runs_give_it_again() {
    let runs = sets().with("base.json", BASELINE).with("race.json", RACE);
    let folder = runs.with("subject.json", SUBJECT).with("trend.json", TREND);
    for files in ["trend.json", "base.json race.json subject.json base.json"] {
        let trend = folder.json(&format!("--trend {files} --html page.html"));
        assert!(holds(&trend, &TREND.parse().unwrap()), "{trend:#}");
        assert!(folder.read("page.html").contains("speed against ninefold"));
    }
}
