//! Files that are not understood: each gets one message with its cause, and no results.

use serde_json::json;

use crate::common::{Folder, PUZZLES, Run, SOLUTIONS, input, lines, on_file, pipe};

const SMALL: &str = "1.....2..3.....4";

#[track_caller]
fn is_refused(run: Run, cause: &str) {
    run.gives(2, "").says(cause);
    assert_eq!(run.err.matches("ninefold:").count(), 1, "{}", run.err);
}

#[test]
fn each_sample_is_refused_with_its_cause() {
    let causes = [
        ("csv-grid-short-rows.csv", "row 2 has 8 cells, not 9"),
        ("js-array-with-holes.txt", "taken as blocks"),
        ("json-cell-objects.json", "taken as a JSON document"),
        ("json-nested-by-box.json", "no field or value is a grid"),
        ("killer-cages.json", "`cages` gives rules"),
        ("mixed-sizes.json", "several sizes"),
        ("opensudoku-saved-game.opensudoku", "taken as XML"),
        ("row-column-digit-triples.jsonl", "cells"),
        ("xml-element-per-cell.xml", "taken as XML"),
    ];
    assert_eq!(std::fs::read_dir(input("refused")).unwrap().count(), causes.len());
    for (name, cause) in causes {
        let text = std::fs::read(input(&format!("refused/{name}"))).unwrap();
        is_refused(on_file("solve -q", &text), cause);
        is_refused(pipe("solve -q", &text), cause);
    }
}

#[test]
fn a_message_quotes_one_line_safely() {
    let text = format!("\x1b[2J\u{202e}no {}\nsecond line\n", "puzzle ".repeat(1000));
    let run = on_file("solve -q", text);
    assert!(run.err.len() < 500 && !run.err.contains("second"), "{}", run.err);
    is_refused(run, r"`\u{1b}[2J\u{202e}no puzzle");
}

#[test]
fn a_named_column_and_an_argument_keep_their_statuses() {
    let short = &PUZZLES[0][1..];
    is_refused(on_file("check -q", lines(&[short; 100])), "expected 81 cells, found 80");
    on_file("check", lines(&["puzzle", short, short])).gives(2, "malformed\nmalformed\n");
    on_file("check", lines(&["puzzle", PUZZLES[0], SMALL])).gives(2, "unique\nmalformed\n");
    Folder::new().run(&format!("check {short} {}", PUZZLES[0])).gives(2, "malformed\nunique\n");
}

#[test]
fn a_model_s_tokens_are_named() {
    let tokens: Vec<_> = PUZZLES[0].bytes().map(|it| it.saturating_sub(b'0') + 1).collect();
    is_refused(on_file("solve -q", json!({"inputs": tokens}).to_string()), "from 1 to 10");
}

#[test]
fn puzzles_of_several_sizes_need_a_choice() {
    let [a, b, _] = PUZZLES;
    let block = |grid: &str| {
        let side = grid.len().isqrt();
        (0..side).map(|row| format!("{}\n", &grid[row * side..][..side])).collect::<String>()
    };
    for text in [
        lines(&[a, SMALL, b]),
        lines(&[SMALL, a]),
        format!("id,grid\n1,{a}\n2,{SMALL}\n"),
        [a, SMALL, b].map(block).join("\n"),
        json!([{"grid": a}, {"grid": SMALL}]).to_string(),
        json!({"large": [a, b], "small": [SMALL, SMALL]}).to_string(),
    ] {
        is_refused(on_file("check -q", text), "several sizes");
    }
    on_file("check --box 3x3", lines(&[a, SMALL, b])).gives(2, "unique\nmalformed\nunique\n");
    // This is as long as a 4x4 grid, and has only its digits.
    on_file("check", lines(&[a, "...4.2.........."])).gives(2, "unique\nmalformed\n");
}

#[test]
fn a_variant_s_rules_are_never_ignored() {
    let [a, b, _] = PUZZLES;
    let regions = "000111222".repeat(9);
    for (text, column) in [
        (json!({"puzzle": a, "killerCages": [[0, 1]]}).to_string(), "puzzle"),
        (json!({"grid": a, "regions": regions}).to_string(), "grid"),
        (json!({"grid": a, "extra": {"thermos": [[1, 2]]}}).to_string(), "grid"),
        (json!({"grid": a, "variant": "Anti-Knight"}).to_string(), "grid"),
        (json!({"puzzles": [a], "diagonal": true}).to_string(), "puzzles"),
        (format!("puzzle,cage_sums\n{a},3 17\n"), "puzzle"),
        (format!("<game data='{a}'><cage sum='3'/></game>"), "data"),
    ] {
        is_refused(on_file("check -q", &text), "rules that are not applied");
        on_file(&format!("check --column {column}"), &text).gives(0, "unique\n");
    }
    let rows: Vec<_> = (0..9).map(|row| &a[9 * row..][..9]).collect();
    is_refused(on_file("check -q", format!("{0}\nRegions:\n{0}", lines(&rows))), "`Regions`");

    let plain = json!({"puzzle": a, "cages": [], "diagonal": false, "variant": "classic"});
    let late = format!("{plain}\n").repeat(70) + &json!({"puzzle": b, "cages": [1]}).to_string();
    on_file("check", late).gives(2, &("unique\n".repeat(70) + "malformed\n")).says("cages");
    let late = format!("puzzle,cages\n{}{b},1\n", format!("{a},\n").repeat(70));
    is_refused(on_file("check -q", late), "`cages`");
}

#[test]
fn tall_boxes_are_not_taken_for_wide_ones() {
    let generate = |shape| Folder::new().run(&format!("generate -n 30 --seed 1 --box {shape}")).out;
    for (tall, wide) in [("3x2", "2x3"), ("4x2", "2x4")] {
        let puzzles = generate(tall);
        is_refused(on_file("solve -q", &puzzles), &format!("choose with --box {tall}"));
        on_file(&format!("check --box {tall}"), &puzzles).gives(0, &"unique\n".repeat(30));
        on_file("check", generate(wide)).gives(0, &"unique\n".repeat(30));
    }
    // Alone, a puzzle may clash in neither shape, and is then told by its solutions.
    for puzzle in generate("3x2").lines() {
        let run = on_file("check -q", puzzle);
        assert!(run.out == "unique\n" || run.err.contains("--box 3x2"), "{puzzle}: {run:?}");
    }
}

#[test]
fn too_many_columns_are_refused() {
    let table = |width: usize| {
        format!("puzzle{}\n{}{}\n", ",x".repeat(width - 1), PUZZLES[0], ",y".repeat(width - 1))
    };
    on_file("check", table(2000)).gives(0, "unique\n");
    is_refused(on_file("check -q", table(2001)), "the limit is 2000");
    let keys: String = (0..2000).map(|key| format!(",\"k{key}\":1")).collect();
    let wide = format!("{{\"puzzle\":\"{}\"{keys}}}\n", PUZZLES[0]);
    is_refused(on_file("check -q", wide), "the limit is 2000");
}

#[test]
fn rows_that_alternate_with_their_answers_need_a_choice() {
    let turns = [PUZZLES[0], SOLUTIONS[0]].map(|it| json!({"content": it}).to_string() + "\n");
    let chat = turns.concat().repeat(2);
    is_refused(on_file("check -q", &chat), "alternate");
    on_file("check --column content", &chat).gives(0, &"unique\n".repeat(4));
}
