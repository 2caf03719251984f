//! `ninefold rate` and `ninefold explain`, as a user runs them.
#![cfg(feature = "cli")]

use crate::common::{Folder, lines, pipe};
use serde_json::{Value, json};

const SINGLE: &str =
    "43965718261784293528531976432617459.8942.537.5719..24.9435286171587..429762491853";
const X_WING: &str =
    "5.19.283686.31.952923865..129.5316.86.52.819.1.8.96.25419623587.56.8921..8215..69";
const RECTANGLE: &str =
    "2578634916...1.283813942576...68.312.38.2196512635984738..76129972138654.6129.738";
const CHAIN: &str =
    "679538421251...3864..2617953.6.5.14212...657.7.512.86.81.6..25.9.2..561.567.1293.";
const NAMED: &str = include_str!("../data/named.csv");

fn objects(arguments: &str, input: &str) -> Vec<Value> {
    let out = pipe(&format!("{arguments} --format jsonl"), input).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn steps(explanation: &Value) -> &[Value] {
    explanation["steps"].as_array().unwrap()
}

/// Records that are multiple, unsolvable, invalid and malformed.
fn troubles() -> String {
    let padded = |start: &str| format!("{start:.<81}\n");
    ["1", "12345678.........9", "11"].map(padded).concat() + "123\n"
}

#[test]
fn rate_gives_a_score_a_level_and_a_technique() {
    let rated = pipe("rate", lines(&[SINGLE, RECTANGLE, CHAIN]));
    let expected = "1.2 easy hidden-single\n4.8 hard unique-rectangle-1\n7.5 expert medusa-1\n";
    rated.gives(0, expected);
    rated.says("medium        0\n  hard          1 #");
}

#[test]
fn the_summary_counts_each_level() {
    let run = pipe("rate -o out --stats-json -", lines(&[SINGLE, SINGLE, CHAIN]));
    let levels = json!({"easy": 2, "medium": 0, "hard": 0, "expert": 1, "extreme": 0});
    assert_eq!(run.out.parse::<Value>().unwrap()["levels"], levels);
}

#[test]
fn only_takes_levels() {
    let chosen = pipe("rate --only easy,expert", lines(&[SINGLE, RECTANGLE, CHAIN]));
    assert_eq!(chosen.out, format!("{SINGLE}\n{CHAIN}\n"));
}

#[test]
fn a_puzzle_that_is_not_unique_gets_its_status() {
    let statuses = ["multiple", "unsolvable", "invalid", "malformed"];
    let rated = pipe("rate", troubles());
    assert_eq!((rated.code, rated.out.lines().collect()), (Some(2), statuses.to_vec()));
    let explained = objects("explain", &troubles());
    assert_eq!(explained.iter().map(|it| &it["status"]).collect::<Vec<_>>(), statuses);
    assert!(explained.iter().all(|it| steps(it).is_empty() && it["score"].is_null()));
    let told = pipe("explain", troubles());
    assert_eq!(told.code, Some(2));
    assert!(statuses.iter().all(|status| told.out.contains(&format!("\n{status}: "))));
    told.says("stdin:3: 1 is given twice in row 1");
}

#[test]
fn another_shape_is_refused() {
    for command in ["rate", "explain"] {
        let refused = pipe(command, "1000002003000004\n");
        refused.gives(2, "");
        refused.says("only 9x9 puzzles");
    }
}

#[test]
fn a_full_grid_needs_nothing() {
    let full = pipe("solve", SINGLE).out;
    assert_eq!(pipe("rate", &full).out, "0.0 easy none\n");
    assert!(pipe("explain", &full).out.contains("The grid is already full."));
}

#[test]
fn explain_and_rate_tell_the_same_story() {
    let (ratings, explanations) = (objects("rate", NAMED), objects("explain", NAMED));
    assert_eq!((ratings.len(), explanations.len()), (46, 46));
    for (rating, explanation) in ratings.iter().zip(&explanations) {
        for key in ["line", "puzzle", "score", "level", "technique"] {
            assert_eq!(rating[key], explanation[key]);
        }
        for name in steps(explanation).iter().map(|step| &step["technique"]) {
            let count = steps(explanation).iter().filter(|step| step["technique"] == *name).count();
            assert_eq!(rating[name.as_str().unwrap()], count);
        }
    }
}

#[test]
fn the_placements_spell_the_solution() {
    let explanation = &objects("explain", CHAIN)[0];
    let mut cells = CHAIN.as_bytes().to_vec();
    for step in steps(explanation) {
        let placed: Vec<[u8; 3]> = serde_json::from_value(step["placements"].clone()).unwrap();
        for [row, column, digit] in placed {
            cells[usize::from(row * 9 + column - 10)] = b'0' + digit;
        }
    }
    let solution = pipe("solve", CHAIN).out;
    assert_eq!(cells, solution.trim().as_bytes());
    assert_eq!(explanation["solution"], solution.trim());
}

#[test]
fn the_text_starts_and_ends_with_both_grids() {
    let told = pipe("explain", CHAIN).out;
    let row = "|[2][5][1]| .  .  . |[3][8][6]|    |[2][5][1]| ";
    assert_eq!(told.matches(row).count(), 2, "{told}");
    assert!(told.trim_end().ends_with("steps: 7.5 expert medusa-1"));
    assert!(!told.contains('\x1b'));
}

#[test]
fn a_hint_is_one_step_and_spoils_nothing() {
    let hint = pipe("explain --next", CHAIN);
    let lines: Vec<_> = hint.out.trim_end().lines().collect();
    assert_eq!((hint.code, lines.len()), (Some(0), 6), "a name, a step and four links: {lines:?}");
    assert!(lines[1].starts_with("  1. turbot-fish: ") && lines[1].ends_with("4 from r7c6."));
    let hint = &objects("explain --next", X_WING)[0];
    assert_eq!((steps(hint).len(), &hint["solution"]), (1, &Value::Null));
    assert_eq!(steps(hint)[0]["eliminations"], json!([[6, 2, 7]]));
}

#[test]
fn candidates_show_the_pattern_and_the_removal() {
    let drawn = pipe("explain --next --candidates", X_WING).out;
    assert_eq!((drawn.matches("*7").count(), drawn.matches("-7").count()), (4, 1), "{drawn}");
}

#[test]
fn techniques_restrict_the_steps() {
    let stuck = pipe("explain --techniques singles,locked", CHAIN);
    assert_eq!(stuck.code, Some(1));
    assert!(stuck.out.contains("incomplete: after 0 steps"));
    let guessed = &objects("explain --techniques singles,guess", CHAIN)[0];
    assert_eq!(steps(guessed)[0]["technique"], "guess");
    assert_eq!((&guessed["status"], &guessed["score"]), (&json!("ok"), &Value::Null));
    let unknown = pipe("explain --techniques x-wng", CHAIN);
    unknown.gives(2, "").says("x-wing");
}

#[test]
fn pencil_marks_are_explained_without_uniqueness() {
    let cell = |(index, given): (usize, char)| {
        // A 1 in r2c2 is already ruled out by the givens. Its absence still makes these marks.
        let allowed = move |digit| given == digit || given == '.' && (index, digit) != (10, '1');
        ('1'..='9').map(move |digit| if allowed(digit) { digit } else { '.' })
    };
    let marks: String = RECTANGLE.chars().enumerate().flat_map(cell).collect();
    let explanation = &objects("explain", &marks)[0];
    assert_eq!(explanation["solution"], objects("explain", RECTANGLE)[0]["solution"]);
    assert_eq!(explanation["technique"], "turbot-fish");
}

#[test]
fn threads_do_not_change_the_output() {
    let input = format!("{SINGLE}\n{CHAIN}\n{X_WING}\n").repeat(50);
    let [one, three] = ["explain -j1", "explain -j3"].map(|command| objects(command, &input));
    assert!(one == three && one.len() == 150);
}

/// Windows allows no `<` in a name.
#[cfg(unix)]
#[test]
fn the_page_stands_alone_and_spares_the_input() {
    let folder = Folder::new().with("<!--x", CHAIN);
    assert_eq!(folder.run("explain --html page '<!--x'").code, Some(0));
    let html = folder.read("page");
    assert!(html.contains("turbot-fish") && html.ends_with("</html>\n"));
    assert!(["<!--", "src=", "href=", "http"].iter().all(|text| !html.contains(text)));
    folder.run("explain --html '<!--x' '<!--x'").gives(2, "").says("also an input");
    folder.run("explain --html page -o page '<!--x'").gives(2, "").says("the same place");
    assert_eq!((folder.read("<!--x").as_str(), folder.read("page")), (CHAIN, html));
}

#[test]
fn the_page_outlives_a_closed_pipe() {
    let folder = Folder::new().with("in", lines(&[CHAIN; 100]));
    let mut child = folder.spawn("explain --html page in");
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("page").matches(CHAIN).count(), 100);
}

#[test]
fn explain_skips_shards_and_filters() {
    let folder = Folder::new().with("in", lines(&[SINGLE, CHAIN, X_WING]) + &troubles());
    let run = |options| folder.run(&format!("explain in --next {options}"));
    let whole = run("").says("7 puzzles in").out.clone();
    assert_eq!(run("--shard 1/2").out + &run("--shard 2/2").out, whole);
    assert_eq!(run("--skip 2").out, whole[whole.find("in:3\n").unwrap()..]);
    run("--techniques singles --only incomplete").gives(2, &lines(&[CHAIN, X_WING]));
}

#[test]
fn explain_answers_in_the_alphabet_of_the_input() {
    let letters = |text: &str| text.replace('1', "A").replace('4', "D");
    let command = "explain --alphabet A23D5-9";
    let solution = letters(pipe("solve", SINGLE).out.trim());
    assert_eq!(objects(command, &letters(SINGLE))[0]["solution"], solution);
    let clash = pipe(command, format!("{:.<81}", "DD"));
    assert!(clash.says("D is given twice").out.contains("invalid: D is given twice in row 1."));
}
