//! Files that the binary of commit 1b4734d saved. They must never be written again.

use serde_json::{Value, json};

use crate::setup::{QUICKLY, column, sets};

const BASELINE: &str = include_str!("../released/bench-baseline.json");
const RACE: &str = include_str!("../released/bench-race.json");
/// The options with which the baseline was saved.
const OPTIONS: &str = "hard.txt mixed.txt -j 1 --max-guesses 1000000 --baseline base.json";

#[test]
fn every_figure_of_a_released_baseline_is_compared() {
    let folder = sets().with("base.json", BASELINE);
    let lenient = "--engine lanes,backtrack --guess-tolerance 1000 --speed-tolerance 100";
    let report = folder.json(&format!("{OPTIONS} {QUICKLY} {lenient}"));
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
