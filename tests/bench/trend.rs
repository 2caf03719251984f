//! Saved runs side by side.

use serde_json::{Value, json};

use crate::setup::{QUICKLY, column, exactly, sets};

#[test]
fn each_set_has_a_chart_with_a_point_for_each_run() {
    let folder = sets();
    let subject = format!("{QUICKLY} --no-conformance --subject 'SELF solve'");
    let first =
        folder.json(&format!("hard.txt mixed.txt {subject} --label '<b>old' --save 1.json"));
    folder.save_edited(&first, &[("/label", Value::Null), ("/races/0/ratio", exactly(0.004))]);
    folder.json(&format!("hard.txt {subject} --label dlx --engine dlx --save 3.json"));

    let trend = folder.json("--trend 1.json base.json 3.json --html page.html");
    assert_eq!(trend["runs"], json!(["<b>old", "base.json", "dlx"]));
    assert_eq!(column(&trend["series"], "/set"), ["hard.txt", "mixed.txt"]);
    let points = &trend["series"][0]["points"];
    assert_eq!(points[1]["median"], 0.004);
    let unlike = [&Value::Null, &Value::Null, &json!("the yardstick has another engine")];
    assert_eq!(column(points, "/unlike_previous"), unlike);

    let page = folder.read("page.html");
    let counts = ["<svg ", "<circle ", "stroke-width=\"2\""].map(|it| page.matches(it).count());
    assert_eq!(counts, [2, 5, 2]);
    assert!(page.contains("&lt;b&gt;old") && page.contains("0.00400"));
    assert!(["<b>", "<script", "NaN"].iter().all(|text| !page.contains(text)));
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
