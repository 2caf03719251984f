//! `solve`, `check` and `count`, and the options that commands share.

#![cfg(feature = "cli")]

use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, input, lines, on_file, pipe};
use serde_json::{Value, json};

const EMPTY: &str = "................";
const UNSOLVABLE: &str = "12....3...4.....";

#[test]
fn awkward_lines_get_their_verdicts_and_counts() {
    let read = |name| std::fs::read_to_string(input(name)).unwrap();
    let run = on_file("check", read("awkward.txt"));
    run.gives(2, &read("awkward.check")).says("in:4: 1 is given twice in row 1");
    on_file("count", read("awkward.txt")).gives(2, &read("awkward.count"));
}

#[test]
fn the_exit_code_says_whether_every_puzzle_passed() {
    for (arguments, puzzle, code, answer) in [
        ("solve", UNSOLVABLE, 1, "unsolvable\n"),
        ("solve --unique", EMPTY, 1, "multiple\n"),
        ("solve --unique", PUZZLES[0], 0, &lines(&SOLUTIONS[..1])),
        ("check", EMPTY, 1, "multiple\n"),
        ("check --only unique", EMPTY, 1, ""),
        ("check --max-guesses 1", EMPTY, 1, "gave-up\n"),
        ("count", UNSOLVABLE, 0, "0\n"),
        ("count --limit 0", EMPTY, 0, "288\n"),
        ("count --limit 288", EMPTY, 0, "288+\n"),
        ("count", &PUZZLES[0][1..], 2, "malformed\n"),
        ("count --engine lanes", EMPTY, 2, ""),
        ("check --only uniq", EMPTY, 2, ""),
        ("check -j0", EMPTY, 2, ""),
        ("check -j1025", EMPTY, 2, ""),
    ] {
        Folder::new().run(&format!("{arguments} {puzzle}")).gives(code, answer);
    }
}

#[test]
fn inputs_of_different_kinds_follow_one_another() {
    let folder = Folder::new().with("a.csv", format!("id,puzzle\n1,{}\n", PUZZLES[0]));
    let run = folder.pipe("solve a.csv 1.....2..3.....4 - a.csv", PUZZLES[1]);
    run.gives(0, &lines(&[SOLUTIONS[0], "1243342143122134", SOLUTIONS[1], SOLUTIONS[0]]));
    let twice = format!("id,puzzle\n1,{0}\n1,{0}\n", PUZZLES[0]);
    folder.run("check --only unique a.csv a.csv").gives(0, &twice);
}

#[test]
fn the_summary_has_the_totals() {
    let folder = Folder::new().with("in", lines(&[EMPTY, UNSOLVABLE, "1.....2..3.....4", "1.1"]));
    let run = folder.run("check in -j3 --cross-check --cross-check-every 2 --stats-json stats");
    run.says("4 puzzles in").says("1 unique, 1 multiple, 1 unsolvable, 1 malformed");
    let stats: Value = serde_json::from_str(&folder.read("stats")).unwrap();
    assert_eq!(
        stats["statuses"],
        json!({"unique": 1, "multiple": 1, "unsolvable": 1, "malformed": 1})
    );
    assert_eq!(stats["cross_check"], json!({"agreed": 2, "disagreed": 0, "gave_up": 0}));
    assert_eq!(
        [&stats["engine"], &stats["threads"], &stats["bytes"]],
        [&json!("dlx"), &json!(3), &json!(55)]
    );
    assert_eq!(pipe("solve -q", lines(&PUZZLES)).err, "");
}

#[test]
fn a_cross_check_passes_only_if_some_engine_confirms_each_answer() {
    let awkward = std::fs::read_to_string(input("awkward.txt")).unwrap();
    let puzzles = lines(&[PUZZLES[0], awkward.lines().nth(1).unwrap()]);
    let verdicts = "unique
unique
";
    pipe("check --cross-check", &puzzles).gives(0, verdicts).says("1 by backtrack, 1 by dlx");
    let named = "check --cross-check=backtrack";
    pipe(named, &puzzles).gives(1, verdicts).says("1 agreed, 0 disagreed, 1 gave up");
    pipe(&format!("{named} -q"), &puzzles).exits(1).says("no second engine confirmed 1 answer");
}

#[test]
fn a_list_that_the_default_limit_cuts_short_is_no_pass() {
    let folder = Folder::new().with("in", ".".repeat(81));
    assert_eq!(folder.run("solve --all --limit 5 in").exits(0).out.lines().count(), 5);
    folder.run("solve -q --all in -o out").exits(1).says("--limit");
}

#[test]
fn a_file_in_place_of_a_command_gets_its_remedy() {
    pipe("puzzles.txt", "").gives(2, "").says("ninefold solve puzzles.txt");
    assert!(!pipe("chekc", "").exits(2).says("check").err.contains("ninefold solve"));
}

#[test]
fn the_name_of_an_output_chooses_its_format() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    for format in ["csv", "jsonl"] {
        folder.run(&format!("solve in -o out.{format}")).gives(0, "");
        assert_eq!(
            folder.read(&format!("out.{format}")),
            folder.run(&format!("solve in --format {format}")).out
        );
    }
    folder.run("solve in --format line -o line.csv").gives(0, "");
    assert_eq!(folder.read("line.csv"), lines(&SOLUTIONS));
    for name in ["out.pdf", "out.xlsx", "out.json"] {
        folder.run(&format!("solve in -o {name}")).gives(2, "").says("is not written");
    }
}

#[test]
fn no_engine_cross_checks_itself() {
    for (arguments, puzzle, engine) in [
        ("solve --engine backtrack --cross-check=backtrack", EMPTY, "backtrack"),
        ("check --cross-check=dlx", EMPTY, "dlx"),
        ("rate --cross-check=lanes", PUZZLES[0], "lanes"),
    ] {
        pipe(arguments, puzzle).gives(2, "").says(&format!("{engine} cannot cross-check itself"));
    }
    pipe("check --cross-check=dlx", PUZZLES[0]).gives(0, "unique\n").says("1 by dlx");
    pipe("check --engine backtrack --cross-check", PUZZLES[0]).exits(0).says("1 by lanes");
}

#[test]
fn only_takes_the_statuses_of_its_command() {
    for (arguments, statuses) in [
        ("solve --unique --only unique", "solved, multiple, unsolvable, gave-up, "),
        ("check --only solved", "unique, multiple, unsolvable, gave-up, "),
        ("count --only unsolvable", "counted, gave-up, "),
        ("verify --only ok", "correct, wrong, incomplete, "),
        ("minimize --only minimal", "multiple, unsolvable, gave-up, "),
        ("shuffle --seed 1 --only ok", ""),
    ] {
        let expected = format!("expected one of {statuses}invalid, malformed\n");
        pipe(arguments, PUZZLES[0]).gives(2, "").says(&expected);
    }
}

#[test]
fn the_summary_may_go_to_standard_output_if_the_results_do_not() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    for command in ["rate in", "generate -n 3"] {
        let run = folder.run(&format!("{command} -o out --stats-json -"));
        let stats: Value = run.exits(0).out.parse().unwrap();
        let figures = ["version", "complete", "skip", "puzzles"].map(|key| stats[key].clone());
        assert_eq!(figures, [json!(1), json!(true), Value::Null, json!(3)]);
        folder.run(&format!("{command} --stats-json -")).gives(2, "").says("the same place");
    }
}

/// A CSV of many chunks, with comments and bad records, and the lines that `check` gives for it.
fn table(records: usize, note: &str) -> (String, Vec<(u64, &'static str)>) {
    let (mut text, mut expected, mut line) = ("note,puzzle\n".to_owned(), Vec::new(), 2);
    for index in 0..records {
        let comment = if index % 11 == 0 { "# a \"comment\n" } else { "" };
        let puzzle = &PUZZLES[index % 3][usize::from(index % 97 == 5)..];
        text += &format!("{comment}{note},{puzzle}\n");
        line += comment.matches('\n').count() as u64;
        expected.push((line, if puzzle.len() == 81 { "unique" } else { "malformed" }));
        line += 1 + note.matches('\n').count() as u64;
    }
    (text, expected)
}

#[test]
fn results_and_line_numbers_keep_their_order_across_chunks_and_blocks() {
    let long = format!("\"{}\"", "a line, \"\"quoted\"\"\n".repeat(100));
    for (records, note) in [(3000, "plain"), (3000, &long)] {
        let (text, expected) = table(records, note);
        let folder = Folder::new().with("in", &text).with("in.gz", gzip(text.as_bytes()));
        for arguments in ["-j1 in", "-j5 in", "-j2 in.gz"] {
            let run = folder.run(&format!("check --format jsonl {arguments}"));
            let rows: Vec<Value> = run.out.lines().map(|row| row.parse().unwrap()).collect();
            let found = rows
                .iter()
                .map(|row| (row["line"].as_u64().unwrap(), row["status"].as_str().unwrap()));
            assert!(found.eq(expected.iter().copied()), "{arguments}");
        }
    }
}

#[test]
fn a_quoted_line_break_after_many_plain_rows_is_no_end_of_a_record() {
    let (plain, quoted) = (
        format!("{},\n", SOLUTIONS[0]),
        format!("{},\"{}\"\n", SOLUTIONS[0], "x\n".repeat(40_000)),
    );
    let text = format!("puzzle,note\n{}", (plain.repeat(5000) + &quoted).repeat(3));
    assert!(on_file("check -j2", text).out == "unique\n".repeat(15_003));
}

#[test]
fn shards_join_up_to_the_whole_run() {
    let folder = Folder::new().with("a", table(900, "x").0).with("b", lines(&PUZZLES));
    for options in ["--format csv a", "--format keep a b a", "--only unique b a", "--format csv b"]
    {
        let whole = folder.run(&format!("check {options}")).out;
        assert!(PUZZLES.iter().all(|puzzle| whole.contains(puzzle)), "{options}: {whole}");
        for count in [1, 2, 7] {
            let shard = |k| folder.run(&format!("check {options} --shard {k}/{count}")).out;
            assert_eq!((1..=count).map(shard).collect::<String>(), whole, "{options} in {count}");
        }
    }
}

#[test]
fn shards_are_refused_where_bytes_cannot_be_divided() {
    let text = lines(&PUZZLES);
    pipe("solve --shard 1/2", &text).gives(2, "").says("--shard needs plain files");
    on_file("solve --shard 1/2", gzip(text.as_bytes()))
        .gives(2, "")
        .says("--shard needs plain files");
    for name in ["euler.txt", "solution-first.csv"] {
        let text = std::fs::read(input(&format!("layouts/{name}"))).unwrap();
        on_file("solve --shard 1/2", text).gives(2, "").says("--shard needs a record a line");
    }
    on_file("solve --shard 3/2", &text).gives(2, "").says("K from 1 to N");
}

#[test]
fn skip_gives_the_rest_of_the_whole_run() {
    let folder = Folder::new().with("a", table(40, "\"x\ny\"").0).with("b", lines(&PUZZLES));
    let whole = folder.run("check --format csv a b").out;
    let rows: Vec<_> = whole.lines().collect();
    assert_eq!(rows.len(), 44);
    for skip in [1, 39, 40, 42, 43] {
        let rest = folder.run(&format!("check --format csv a b --skip {skip}")).out;
        assert_eq!(rest, lines(&rows[1 + skip..]), "--skip {skip}");
    }
    folder.run("check a b --skip 44").gives(2, "").says("there are only 43 records");
}

#[test]
fn every_command_has_a_manual_page_and_completions() {
    let folder = Folder::new();
    let (help, completions) = (folder.run("--help").out, folder.run("completions bash").out);
    let listed = help
        .split("Commands:\n")
        .skip(1)
        .flat_map(|it| it.lines().take_while(|line| !line.is_empty()));
    let commands: Vec<_> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"solve"));
    folder.run("man --dir pages").gives(0, "");
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        let page = folder.run(&format!("man {command}")).out;
        assert!(
            page.contains(".SH SYNOPSIS")
                && page == folder.read(&format!("pages/ninefold-{command}.1"))
        );
        assert!(completions.contains(&format!("ninefold,{command})")), "{command}");
    }
}

#[test]
fn the_help_leads_with_solving_and_checking() {
    let help = pipe("--help", "").exits(0).out.clone();
    let places =
        ["Solving Commands:\n  solve ", "\n  check ", "Dataset Commands:", "\n  man ", "--version"];
    let places =
        places.map(|text| help.find(text).unwrap_or_else(|| panic!("no {text:?} in {help}")));
    assert!(places.is_sorted());
}

#[test]
fn boxes_of_one_row_give_latin_squares() {
    pipe("count --box 1x4", ".".repeat(16)).gives(0, "576\n");
}
