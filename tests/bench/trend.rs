//! Saved runs side by side.

use serde_json::{Value, json};

use super::setup::{QUICKLY, column, exactly, sets};

#[test]
fn each_set_has_a_chart_with_a_point_for_each_run() {
    let folder = sets();
    let subject = format!("{QUICKLY} --no-conformance --subject 'SELF solve'");
    let first = folder.json(&format!("hard.txt mixed.txt {subject} --label '<b>old'"));
    folder.write("1.json", first.to_string());
    let figure = "/measurements/0/timings/0/puzzles_per_yardstick";
    folder.save_edited(&first, &[("/label", Value::Null), (figure, exactly(0.004))]);

    let trend = folder.json("--trend 1.json base.json --html page.html");
    assert_eq!(trend["runs"], json!(["<b>old", "base.json"]));
    assert_eq!(column(&trend["series"], "/set"), ["hard.txt", "mixed.txt"]);
    assert_eq!(trend["series"][0]["points"][1]["median"], 0.004);

    let page = folder.read("page.html");
    let counts = ["<svg ", "<circle "].map(|it| page.matches(it).count());
    assert_eq!(counts, [2, 4]);
    assert!(page.contains("&lt;b&gt;old") && page.contains("0.00400"));
    assert!(["<b>", "<script", "NaN"].iter().all(|text| !page.contains(text)));
}

#[test]
fn a_run_is_compared_with_the_last_on_its_processor_and_so_is_its_ratio_to_a_rival() {
    let folder = sets();
    let race =
        format!("hard.txt {QUICKLY} --no-conformance --subject 'SELF solve' --vs 'SELF solve'");
    let mut run = folder.json(&race);
    for (label, processor, ratio) in [("a", "P", 2.0), ("b", "Q", 9.0), ("c", "P", 1.0)] {
        run["machine"]["processor"] = json!(processor);
        run["races"][0]["ratio"] = exactly(ratio);
        folder.write(label, run.to_string());
    }
    let trend = folder.json("--trend a b c --html page.html");
    assert_eq!(trend["processors"], json!(["P", "Q", "P"]));
    assert_eq!(column(&trend["series"], "/figure"), ["rival_ratio"]);
    let like = column(&trend["series"][0]["points"], "/last_like_run");
    assert_eq!(like, [&Value::Null, &Value::Null, &json!(0)]);
    let page = folder.read("page.html");
    assert_eq!(page.matches("stroke-width=\"2\"").count(), 1);
    for text in ["<td>Q</td>", "not comparable: another processor", "-50.0% since a"] {
        assert!(page.contains(text), "{text}");
    }
}

#[test]
fn other_puzzles_under_the_same_name_are_another_set() {
    let folder = sets();
    folder.json("hard.txt --guesses-only --save 1.json");
    folder.write("renamed.txt", folder.read("hard.txt"));
    folder.write("hard.txt", folder.read("mixed.txt"));
    folder.json("hard.txt renamed.txt --guesses-only --save 2.json");
    let series = &folder.json("--trend 1.json 2.json")["series"];
    assert_eq!(column(series, "/figure"), ["guesses"; 2]);
    assert_eq!(column(&series[0]["points"], "/run"), [0, 1]);
    assert_eq!(column(&series[1]["points"], "/run"), [1]);
    let digest = &series[1]["sha256"].as_str().unwrap()[..8];
    assert!(folder.bench("--trend 1.json 2.json").out.contains(&format!("hard.txt ({digest})")));
}

#[test]
fn a_trend_takes_saved_runs_and_nothing_else() {
    let folder = sets();
    folder.json("hard.txt --guesses-only --save 1.json");
    for (arguments, message) in [
        ("--trend 1.json hard.txt", "the saved run hard.txt: it is not a file from"),
        ("--trend 1.json --html 1.json", "also an input"),
        ("hard.txt --trend 1.json", "cannot be used with"),
        ("--trend 1.json --subject x", "cannot be used with"),
        ("--trend 1.json --runs 7", "cannot be used with"),
        ("hard.txt --label ''", "--label"),
    ] {
        folder.fails(arguments, 2, message);
    }
}
