//! `ninefold rate` on each scale, and its filters, as a user runs them.
#![cfg(feature = "cli")]

use crate::common::{PUZZLES, SOLUTIONS, lines, pipe};
use serde_json::{Value, json};

/// Generated puzzles, each with its hardest step and the figures of Sudoku Explainer 1.2.1.2.
const EXPLAINER: &str = include_str!("inputs/explainer.csv");
/// Generated puzzles of depths 0, 1 and 2.
const DEPTHS: [&str; 3] = [
    "43965718261784293528531976432617459.8942.537.5719..24.9435286171587..429762491853",
    "679538421251...3864..2617953.6.5.14212...657.7.512.86.81.6..25.9.2..561.567.1293.",
    "...6..1.4......3...1...9.8......8....8.15.9..6..4.....4.29....7.37..5...........2",
];

/// One field of each row of a simple CSV file.
fn column(csv: &str, index: usize) -> Vec<&str> {
    csv.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}

fn answers(arguments: &str, input: &str) -> Vec<String> {
    pipe(arguments, input).exits(0).out.lines().map(String::from).collect()
}

/// The first figure of an answer on any scale.
fn figure(answer: &str) -> f64 {
    answer.split([' ', '/']).next().unwrap().parse().unwrap()
}

fn summary(arguments: &str, input: &str) -> Value {
    pipe(&format!("{arguments} -o out --stats-json -"), input).out.parse().unwrap()
}

#[test]
fn each_step_of_explainer_has_its_figures() {
    let ours = answers("rate --scale explainer -j1", EXPLAINER);
    let steps = column(EXPLAINER, 0);
    assert_eq!(ours.len(), steps.len());
    for ((ours, theirs), step) in ours.iter().zip(column(EXPLAINER, 2)).zip(steps) {
        assert_eq!(ours, theirs, "{step}");
    }
}

#[test]
fn threads_that_share_a_puzzle_give_the_same_figures() {
    let hardest = *column(EXPLAINER, 1).last().unwrap();
    let expected = *column(EXPLAINER, 2).last().unwrap();
    assert!(figure(expected) > 9.5, "only nested chains are shared");
    assert_eq!(answers("rate --scale explainer -j3", hardest), [expected]);
}

#[test]
fn no_symmetry_changes_a_depth() {
    for (depth, puzzle) in DEPTHS.into_iter().enumerate() {
        let images = format!("{puzzle}\n{}", pipe("shuffle --seed 1 --copies 9", puzzle).out);
        assert_eq!(answers("rate --scale depth", &images), vec![depth.to_string(); 10]);
    }
}

#[test]
fn a_full_grid_is_zero_and_a_puzzle_that_is_not_unique_gets_its_status() {
    let padded = ["1", "12345678.........9", "11"].map(|start| format!("{start:.<81}\n"));
    let input = lines(&[SOLUTIONS[0]]) + &padded.concat();
    for (scale, zero) in [("explainer", "0.0/0.0/0.0"), ("depth", "0")] {
        let command = format!("rate --scale {scale}");
        pipe(&command, &input).gives(1, &lines(&[zero, "multiple", "unsolvable", "invalid"]));
        pipe(&format!("{command} --at-least 0"), &input).gives(1, &lines(&[SOLUTIONS[0]]));
        pipe(&command, "1000002003000004\n").gives(2, "").says("only 9x9 puzzles");
    }
}

#[test]
fn tables_have_a_column_for_each_figure() {
    let (puzzle, rating) = (column(EXPLAINER, 1)[20], column(EXPLAINER, 2)[20]);
    let table = pipe("rate --scale explainer --format csv", puzzle).out;
    assert!(table.starts_with("line,puzzle,status,answer,guesses,er,ep,ed\n"), "{table}");
    assert_eq!([5, 6, 7].map(|index| column(&table, index)[0]).join("/"), rating);
    let object: Value = pipe("rate --scale depth --format jsonl", DEPTHS[2]).out.parse().unwrap();
    assert_eq!((&object["answer"], &object["depth"]), (&json!(2), &json!(2)));
}

#[test]
fn the_summary_has_a_histogram_on_each_scale() {
    let input = lines(&DEPTHS) + &lines(&DEPTHS[..1]);
    let depths = summary("rate --scale depth", &input);
    assert_eq!(depths["levels"], json!({"0": 2, "1": 1, "2": 1, "3": 0, "4+": 0}));
    assert_eq!(depths["scale"], "depth");
    let ratings = &summary("rate --scale explainer", &input)["levels"];
    assert_eq!(["0-1.9", "7-7.9", "9-9.9", "11+"].map(|class| &ratings[class]), [2, 1, 1, 0]);
    let sides = summary("rate --scale depth --at-least 1 --at-most 1", &input);
    assert_eq!(sides["levels"], json!({"below": 2, "within": 1, "above": 1}));
}

/// A filter stops early. It must still choose as the whole rating would.
#[test]
fn bounds_choose_the_records_that_whole_ratings_would() {
    let puzzles: Vec<_> = column(EXPLAINER, 1).into_iter().step_by(2).chain([DEPTHS[2]]).collect();
    let input = lines(&puzzles);
    let cases: [(&str, &[f64]); 3] = [
        ("own", &[1.0, 1.2, 1.5, 1.85, 4.4, 6.3, 8.2, 9.0, 9.6]),
        ("explainer", &[1.0, 1.2, 2.3, 2.8, 4.6, 5.0, 6.55, 7.5, 8.3, 9.0]),
        ("depth", &[0.0, 0.5, 1.0, 2.0]),
    ];
    for (scale, limits) in cases {
        let command = format!("rate --scale {scale}");
        let figures: Vec<_> = answers(&command, &input).iter().map(|it| figure(it)).collect();
        let check = |options: String, bounds: std::ops::RangeInclusive<f64>| {
            let within = puzzles.iter().zip(&figures).filter(|(_, it)| bounds.contains(it));
            let expected: Vec<_> = within.map(|(&puzzle, _)| puzzle).collect();
            assert_eq!(
                answers(&format!("{command} {options}"), &input),
                expected,
                "{scale} {options}"
            );
        };
        for &x in limits {
            check(format!("--at-least {x}"), x..=20.0);
            check(format!("--at-most {x}"), 0.0..=x);
        }
        let (x, y) = (limits[1], limits[3]);
        check(format!("--at-least {x} --at-most {y}"), x..=y);
    }
}

#[test]
fn a_filter_keeps_the_header_and_the_other_columns() {
    let chosen = pipe("rate --scale explainer --at-least 4.2 --at-most 4.2", EXPLAINER);
    let wing = EXPLAINER.lines().find(|row| row.starts_with("XY-Wing,")).unwrap();
    chosen.gives(0, &lines(&["step,puzzle,rating", wing]));
}

#[test]
fn bounds_that_mean_nothing_are_refused() {
    for (options, cause) in [
        ("--at-least hard", "expected a number from 0 to 20"),
        ("--at-most -1", "expected a number from 0 to 20"),
        ("--at-most NaN", "expected a number from 0 to 20"),
        ("--at-least 5 --at-most 4.9", "no rating lies between"),
        ("--scale depth --at-least 1.1 --at-most 1.9", "no rating lies between"),
        ("--at-least 5 --format csv", "cannot be used with"),
        ("--at-most 5 --only hard", "cannot be used with"),
        ("--scale explainer --only x-wing", "expected one of"),
    ] {
        pipe(&format!("rate {options}"), PUZZLES[0]).gives(2, "").says(cause);
    }
}

#[test]
fn only_takes_the_hardest_technique_or_its_family() {
    let input = lines(&DEPTHS[..2]);
    for (words, chosen) in [
        ("medusa-1", &DEPTHS[1..2]),
        ("Medusa", &DEPTHS[1..2]),
        ("hidden-single", &DEPTHS[..1]),
        ("easy,medusa-1", &DEPTHS[..2]),
        ("turbot-fish,multiple", &[]),
    ] {
        pipe(&format!("rate --only {words}"), &input).gives(0, &lines(chosen));
    }
    pipe("rate --only x-wng", &input).gives(2, "").says("x-wing");
}

#[test]
fn pencil_marks_are_rated_without_uniqueness() {
    let row = EXPLAINER.lines().find(|row| row.starts_with("BUG type 1,")).unwrap();
    let puzzle = row.split(',').nth(1).unwrap();
    let (blank, given) = (puzzle.find('.').unwrap(), puzzle.chars().find(|&it| it != '.').unwrap());
    assert!(blank < 9 && puzzle[..9].contains(given), "the givens already rule this mark out");
    let marks = |struck: Option<(usize, char)>| -> String {
        let cell = |(index, given)| {
            let has = move |digit| given == digit || given == '.' && Some((index, digit)) != struck;
            ('1'..='9').map(move |digit| if has(digit) { digit } else { '.' })
        };
        puzzle.chars().enumerate().flat_map(cell).collect()
    };
    let input = lines(&[&marks(None), &marks(Some((blank, given)))]);
    let ratings = answers("rate --scale explainer", &input);
    assert!(figure(&ratings[0]) == 5.6 && figure(&ratings[1]) > 6.1, "{ratings:?}");
    assert_eq!(answers("rate --scale depth", &input), ["1", "1"]);
}

/// `scripts/logic-conformance` runs these, with the folder of the public data in `NINEFOLD_SETS`.
mod conformance {
    use super::{answers, column, figure, pipe};

    fn read(file: &str) -> String {
        let folder = std::env::var("NINEFOLD_SETS").expect("NINEFOLD_SETS names the data's folder");
        std::fs::read_to_string(format!("{folder}/ratings/{file}")).expect(file)
    }

    /// Our figures and the published ones, for each puzzle.
    fn explainer_pairs(file: &str) -> Vec<(String, String)> {
        let csv = read(file);
        let theirs = csv.lines().skip(1).map(|row| row[82..].replace(',', "/"));
        answers("rate --scale explainer", &csv).into_iter().zip(theirs).collect()
    }

    #[test]
    #[ignore = "needs the public data"]
    fn depths_are_those_published() {
        let csv = read("depth.csv");
        for input in [&csv, &pipe("shuffle --seed 1", &csv).out] {
            assert_eq!(answers("rate --scale depth", input), column(&csv, 1));
        }
        println!("{} depths are right, also shuffled", column(&csv, 1).len());
    }

    #[test]
    #[ignore = "needs the public data"]
    fn figures_are_those_of_explainer() {
        let pairs = explainer_pairs("explainer.csv");
        assert!(!pairs.is_empty());
        pairs.iter().for_each(|(ours, theirs)| assert_eq!(ours, theirs));
        println!("{} puzzles have all three figures", pairs.len());
    }

    #[test]
    #[ignore = "needs the public data"]
    fn the_hardest_puzzles_are_within_a_tenth() {
        let pairs = explainer_pairs("explainer-hardest.csv");
        let exact = pairs.iter().filter(|(ours, theirs)| ours == theirs).count();
        println!("{exact} of the {} hardest have all three figures", pairs.len());
        assert!(pairs.iter().all(|(ours, theirs)| (figure(ours) - figure(theirs)).abs() < 0.15));
        assert!(exact > 0 && exact * 100 >= pairs.len() * 98);
    }
}
