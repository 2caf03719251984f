//! `canon`, `shuffle` and `dedupe`.

use std::collections::HashSet;

use super::{clashing, out, pencil_marks, stats};
use crate::common::{Folder, PUZZLES, SOLUTIONS, input, lines, pipe};

fn table() -> String {
    let row =
        |n: usize| format!("{n},{},{},\"a, b\"\n", PUZZLES[n].replace('.', "0"), SOLUTIONS[n]);
    format!("id,quizzes,solutions,note\n{}", [0, 1, 2].map(row).concat())
}

#[test]
fn canon_prints_the_minlex_form_with_dots() {
    let puzzle =
        "009000000500080200400020090010300060080600007050000900608730000000106500000040700";
    let form = "........1.....2.3..14.5.2........4673...48...7..2.......3......1.6....9398..75...";
    let empty = ".".repeat(81);
    pipe("canon", lines(&[puzzle, &empty, &clashing()]))
        .gives(1, &lines(&[form, &empty, "invalid"]));
}

#[test]
fn shuffling_any_layout_keeps_the_class() {
    for file in std::fs::read_dir(input("layouts")).unwrap() {
        let path = file.unwrap().path();
        let folder = Folder::new().with("in", std::fs::read(&path).unwrap());
        let shuffled = folder.run("shuffle --seed 1 in").out;
        assert_eq!(out("check", &shuffled), "unique\n".repeat(3), "{path:?}");
        assert_ne!(out("solve", &shuffled), folder.run("solve in").out, "{path:?}");
        if !path.ends_with("pencilmarks.txt") {
            assert_eq!(out("canon", &shuffled), folder.run("canon in").out, "{path:?}");
        }
    }
}

#[test]
fn shuffle_keeps_the_columns_and_transforms_the_solution_alike() {
    let shuffled = out("shuffle --seed 1 --copies 4", &table());
    assert_eq!(out("verify", &shuffled), "correct\n".repeat(12));
    assert_eq!(shuffled.lines().collect::<HashSet<_>>().len(), 13);
    for (index, row) in shuffled.lines().skip(1).enumerate() {
        assert!(row.starts_with(&format!("{},", index / 4)) && row.ends_with(",\"a, b\""), "{row}");
        assert!(!row.contains('.'), "{row}");
    }
}

#[test]
fn a_shuffle_depends_on_the_seed_and_the_position_alone() {
    let folder = Folder::new().with("in", lines(&PUZZLES).repeat(500));
    let shuffle = |options: &str| folder.run(&format!("shuffle in --seed {options}")).out;
    let whole = shuffle("1 -j 1");
    assert_eq!(
        &whole[..81],
        ".7.....95......28..51......4.316.......8..........7..4..9418.5.2..3....13...2.7.."
    );
    assert_eq!(whole.lines().collect::<HashSet<_>>().len(), 1500);
    assert_eq!(shuffle("1 -j 4"), whole);
    assert_eq!(shuffle("1 --shard 1/2") + &shuffle("1 --shard 2/2"), whole);
    assert_eq!(shuffle("1 --skip 1000"), whole[82_000..]);
    assert_ne!(shuffle("2"), whole);
}

#[test]
fn dedupe_keeps_the_first_record_of_each_class() {
    let copies = out("shuffle --seed 1 --copies 700", &table());
    let folder = Folder::new().with("a", table()).with("b", &copies);
    folder.run("dedupe a b -j 4 --stats-json stats.json").gives(0, &table());
    assert_eq!((&stats(&folder)["kept"], &stats(&folder)["duplicates"]), (&3.into(), &2100.into()));
    folder.run("dedupe b b --exact").gives(0, &copies);
    let rest = copies.lines().nth(1401).unwrap();
    folder.run("dedupe b --skip 900").gives(0, &lines(&[rest]));
}

#[test]
fn dedupe_against_reports_the_overlap() {
    let train = out("shuffle --seed 1", &lines(&PUZZLES[..2]));
    let folder = Folder::new().with("train", train).with("test", lines(&PUZZLES).repeat(2));
    folder
        .run("dedupe test --against train --stats-json stats.json")
        .gives(0, &lines(&PUZZLES[2..]));
    assert_eq!((&stats(&folder)["overlap"], &stats(&folder)["duplicates"]), (&4.into(), &1.into()));
    folder.run("dedupe test --against train --exact").gives(0, &lines(&PUZZLES));
    folder.run("dedupe test --against train -o train").gives(2, "").says("also an input");
    let flawed = lines(&[PUZZLES[0], "123"]);
    folder.pipe("dedupe test --against -", flawed).gives(2, &lines(&PUZZLES[1..])).says("stdin:2");
}

#[test]
fn puzzles_with_one_solution_between_them_match_by_solution() {
    let test = out("generate --seed 42 -n 600", "");
    let train = out("solve", &test[..500 * 82]);
    let folder = Folder::new().with("test", &test).with("train", train);
    folder.write("shuffled", folder.run("shuffle --seed 1 train").out);
    let unseen = &test[500 * 82..];
    folder.run("dedupe test --against train").gives(0, &test);
    folder.run("dedupe test --against train --by solution --exact").gives(0, unseen);
    folder.run("dedupe test --against shuffled --by solution").gives(0, unseen);
    folder.run("dedupe test --against shuffled --by solution --exact").gives(0, &test);
}

#[test]
fn a_stored_solution_counts_only_if_it_solves_its_puzzle() {
    let empty = ".".repeat(81);
    let rows = [
        format!("{},{}", PUZZLES[0], SOLUTIONS[1]),
        format!("{},", PUZZLES[1]),
        format!("{empty},{}", SOLUTIONS[0]),
        format!("{},{}", PUZZLES[1], SOLUTIONS[2]),
        format!("{empty},"),
        format!("{empty},"),
    ];
    let kept = lines(&["puzzle,solution", &rows[0], &rows[1], &rows[4]]);
    let table = format!("puzzle,solution\n{}\n", rows.join("\n"));
    pipe("dedupe --by solution", table).gives(0, &kept);
    pipe("dedupe --by solution", pencil_marks().repeat(2)).gives(0, &pencil_marks());
}

#[test]
fn a_puzzle_without_one_solution_is_matched_by_itself() {
    let (loose, other) = (".".repeat(81), format!("1{}", ".".repeat(80)));
    let folder = Folder::new().with("train", lines(&[PUZZLES[0], &loose]));
    let run =
        folder.pipe("dedupe --by solution --against train", lines(&[&loose, &other, PUZZLES[0]]));
    run.gives(0, &lines(&[&other]));
}

#[test]
fn shuffle_moves_every_column_that_holds_a_grid() {
    let (puzzle, solution) = (PUZZLES[0], SOLUTIONS[0]);
    let json = serde_json::json!({"question": puzzle, "answer": solution, "target": solution});
    for text in [
        format!(
            "question,answer,target
{puzzle},{solution},{solution}
"
        ),
        format!(
            "{json}
"
        ),
        format!(
            "{puzzle} {solution} {solution}
"
        ),
    ] {
        let moved = out("shuffle --seed 1", &text);
        let solved = out("solve", &moved);
        assert_ne!(solved.trim(), solution);
        assert_eq!(moved.matches(solved.trim()).count(), 2, "{moved}");
    }
}

#[test]
fn the_classes_of_4x4_are_the_known_ones() {
    let puzzles = out("generate --seed 1 --box 2x2 -n 30000", "");
    let grids = out("dedupe --exact", &out("solve", &puzzles));
    let classes = [&puzzles, &grids].map(|text| out("dedupe", text).lines().count());
    assert_eq!((grids.lines().count(), classes), (288, [36, 2]));
    let forms = out("canon", &out("dedupe", &grids));
    let expected = HashSet::from(["1234341221434321", "1234341223414123"]);
    assert_eq!(forms.lines().collect::<HashSet<_>>(), expected);
}

#[test]
fn full_6x6_grids_fall_into_the_49_known_classes() {
    // The rarest class has about one grid in 20,000, and this seed meets it early.
    let grids = out("solve", &out("generate --seed 2 --box 2x3 -n 5000", ""));
    assert_eq!(out("dedupe", &grids).lines().count(), 49);
}

#[test]
fn bad_records_are_reported_and_kept() {
    let text = lines(&[&clashing(), "123", &clashing(), "123"]);
    for command in ["dedupe", "dedupe --exact", "shuffle --seed 1"] {
        pipe(command, &text).gives(2, &text).says("stdin:3: 4 is given twice");
    }
}

#[test]
fn what_cannot_be_served_is_refused() {
    let eight = out("generate --seed 1 --box 2x4 -n 2", "");
    for text in [eight, pencil_marks()] {
        pipe("canon", &text).gives(2, "").says("minlex form");
        pipe("dedupe", &text).gives(2, "").says("--exact");
        pipe("dedupe --exact", text.repeat(2)).gives(0, &text);
    }
    pipe("dedupe --shard 1/2", "").gives(2, "").says("--shard");
    pipe("dedupe --skip 1", lines(&[PUZZLES[0], PUZZLES[0], PUZZLES[1]]))
        .gives(0, &lines(&PUZZLES[1..2]));
    pipe("dedupe --skip 1", "").gives(2, "").says("needs files");
    pipe("dedupe --against -", "").gives(2, "").says("only once");
}
