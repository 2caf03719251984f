//! Random puzzles in random layouts, some of them damaged.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::common::{SOLUTIONS, on_file};

/// What happens to a record. A number is the index of the cell where it happens.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    None,
    LostCell(usize),
    ExtraCell(usize),
    Foreign(usize),
    LostRow(usize),
    ExtraRow(usize),
    Missing,
}

#[derive(Clone, Debug)]
struct Record {
    puzzle: String,
    solution: &'static str,
    damage: Damage,
}

fn record() -> impl Strategy<Value = Record> {
    let damage = prop_oneof![
        1 => Just(Damage::Missing),
        5 => (0..81usize, 0..5usize).prop_map(|(cell, kind)| {
            [Damage::LostCell, Damage::ExtraCell, Damage::Foreign, Damage::LostRow, Damage::ExtraRow][kind](cell)
        }),
        9 => Just(Damage::None),
    ];
    let givens = prop::collection::vec(prop::bool::weighted(0.35), 81);
    (select(&SOLUTIONS[..]), givens, damage).prop_map(|(solution, givens, damage)| {
        let cell = |(digit, is_given)| if is_given { digit } else { '.' };
        Record { puzzle: solution.chars().zip(givens).map(cell).collect(), solution, damage }
    })
}

impl Record {
    /// The text of each cell by rows, unless the record is missing.
    fn rows(&self, blank: &str) -> Option<Vec<Vec<String>>> {
        let cells: Vec<_> =
            self.puzzle.chars().map(|it| it.to_string().replace('.', blank)).collect();
        let mut rows: Vec<_> = cells.chunks(9).map(<[String]>::to_vec).collect();
        match self.damage {
            Damage::None => {}
            Damage::LostCell(cell) => drop(rows[cell / 9].remove(cell % 9)),
            Damage::ExtraCell(cell) => rows[cell / 9].insert(cell % 9, "7".into()),
            Damage::Foreign(cell) => rows[cell / 9][cell % 9] = "q".into(),
            Damage::LostRow(cell) => drop(rows.remove(cell / 9)),
            Damage::ExtraRow(cell) => rows.insert(cell / 9, vec!["7".into(); 9]),
            Damage::Missing => return None,
        }
        Some(rows)
    }
}

/// A way to write a grid: its blank, what stands between cells, around a row and between rows.
type Notation = (&'static str, &'static str, [&'static str; 2], &'static str);

fn write(record: &Record, (blank, within, [left, right], between): Notation) -> Option<String> {
    let row = |cells: &Vec<String>| format!("{left}{}{right}", cells.join(within));
    Some(record.rows(blank)?.iter().map(row).collect::<Vec<_>>().join(between))
}

fn symbol() -> impl Strategy<Value = &'static str> {
    select(&[".", "0", "-", "_", "*", "?", "+", "x", "X"][..])
}

fn plain() -> impl Strategy<Value = Notation> {
    symbol().prop_map(|blank| (blank, "", ["", ""], ""))
}

fn in_one_line() -> impl Strategy<Value = Notation> {
    let word = || prop_oneof![3 => symbol(), 1 => Just("-1")];
    prop_oneof![
        plain(),
        word().prop_map(|blank| (blank, " ", ["", ""], " ")),
        word().prop_map(|blank| (blank, ", ", ["[", "]"], ", ")),
        symbol().prop_map(|blank| (blank, "", ["", ""], "/")),
    ]
}

fn in_rows() -> impl Strategy<Value = Notation> {
    prop_oneof![
        (symbol(), select(&["", " ", ",", "\t"][..])).prop_map(|(blank, within)| (
            blank,
            within,
            ["", ""],
            "\n"
        )),
        select(&["0", "-1"][..]).prop_map(|blank| (blank, ", ", ["[", "],"], "\n")),
        select(&[".", " "][..]).prop_map(|blank| (blank, " | ", ["| ", " |"], "\n")),
        Just(("", ",", ["", ""], "\n")),
    ]
}

/// A file: what comes first, each record given its number, its puzzle and its solution, what comes
/// between records, and what comes last.
type Frame = (&'static str, fn(usize, Option<String>, &str) -> String, &'static str, &'static str);

fn or_error(puzzle: Option<String>) -> String {
    puzzle.unwrap_or("#N/A".into())
}

const OF_WORDS: [Frame; 9] = [
    ("", |_, p, _| or_error(p), "\n", ""),
    ("Easy\n", |n, p, _| format!("{}\nLevel {n}", or_error(p)), "\n", "\n"),
    ("", |n, p, _| format!("2020-03-1{n}\n{}", or_error(p)), "\n", "\n"),
    ("", |_, p, s| format!("{}\n{s}", or_error(p)), "\n", "\n"),
    ("# a bank\n", |n, p, _| format!("puzzle no {n}: {} 7.2", or_error(p)), "\r\n", ""),
    ("", |_, p, s| format!("{s} {}", or_error(p)), "\n", "\n"),
    ("", |_, p, s| format!("{},{s}", p.unwrap_or_default()), "\n", "\n"),
    ("", |_, p, _| format!("https://example.org/?p={}&v=2", p.unwrap_or_default()), "\n", ""),
    (
        "<pack>",
        |n, p, _| format!("<game id='{n}' data='{}'/>", p.unwrap_or_default()),
        "",
        "</pack>",
    ),
];

const OF_FIELDS: [Frame; 10] = [
    ("puzzle,solution\n", |_, p, s| format!("\"{}\",{s}", or_error(p)), "\n", "\n"),
    ("full;id;start\r\n", |n, p, s| format!("{s};{n};\"{}\"", p.unwrap_or_default()), "\r\n", ""),
    (
        "\"solution\"\t\"puzzle\"\n",
        |n, p, s| format!("\"{n}\"\t{s}\t\"{}\"", or_error(p)),
        "\n",
        "\n",
    ),
    ("", |n, p, s| json!({"id": n, "puzzle": p, "answer": s}).to_string(), "\n", "\n"),
    ("", |_, p, s| json!({"a": s, "b": {"grid": p}}).to_string(), "\n", "\n"),
    ("[", |_, p, _| json!(p).to_string(), ", ", "]"),
    ("[\n", |n, p, s| format!("{:#}", json!({"n": n, "done": s, "start": p})), ",\n", "\n]\n"),
    (
        "{\"n\": 3, \"easy\": [",
        |_, p, _| json!({"question": p}).to_string(),
        ",",
        "], \"tags\": [1]}",
    ),
    ("{\"data\": [", |n, p, s| json!([n, s, p]).to_string(), ",", "]}"),
    ("{\"puzzle\": {", |n, p, _| format!("\"{n}\": {}", json!(p)), ",", "}}"),
];

const OF_BLOCKS: [Frame; 4] = [
    ("", |_, p, s| format!("User:\n{}\nAssistant:\n{s}", p.unwrap_or("null".into())), "\n", "\n"),
    ("", |_, p, _| p.unwrap_or("null".into()), "\n\n", "\n"),
    ("", |n, p, _| format!("Grid {n}\n{}", p.unwrap_or("null".into())), "\n", ""),
    (
        "```\n",
        |_, p, _| p.map_or("null".into(), |p| format!("+=====+\n{p}\n+=====+")),
        "\n\n",
        "\n```",
    ),
];

fn layout() -> impl Strategy<Value = (Frame, Notation)> {
    let in_links = plain().prop_filter("a link gives `?` a meaning", |it| it.0 != "?");
    prop_oneof![
        2 => (select(&OF_WORDS[..]), in_links),
        1 => (select(&OF_WORDS[..1]), in_one_line()),
        3 => (select(&OF_FIELDS[..]), in_one_line()),
        1 => (select(&OF_FIELDS[..]), in_rows()),
        3 => (select(&OF_BLOCKS[..]), in_rows()),
    ]
}

fn file((first, each, between, last): Frame, notation: Notation, records: &[Record]) -> String {
    let texts = records.iter().enumerate().map(|(n, it)| each(n, write(it, notation), it.solution));
    format!("{first}{}{last}", texts.collect::<Vec<_>>().join(between))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_record_is_read_rightly_or_is_malformed_in_its_place(
        (frame, notation) in layout(),
        mut records in prop::collection::vec(record(), 4..8),
    ) {
        // Detection goes by the majority.
        records.iter_mut().skip(1).step_by(2).for_each(|it| it.damage = Damage::None);
        records[2].damage = Damage::None;
        let text = file(frame, notation, &records);
        let run = on_file("count --limit 1 --format pair -q", &text);
        let read = |line: &str| match line.split_once(',').unwrap() {
            (_, "malformed") => "malformed".into(),
            (typed, _) => typed.replace(|it| !('1'..='9').contains(&it), "."),
        };
        let is_sound = |record: &&Record| record.damage == Damage::None;
        let expected = records.iter().map(|it| if is_sound(&it) { &it.puzzle } else { "malformed" });
        let (found, expected): (Vec<String>, Vec<_>) = (run.out.lines().map(read).collect(), expected.collect());
        prop_assert!(found == expected, "{}\ngave\n{}{}", text, run.out, run.err);
        prop_assert_eq!(run.code, Some(if records.iter().all(|it| is_sound(&it)) { 0 } else { 2 }));
    }

    #[test]
    fn a_file_of_damaged_records_is_refused_once_unless_their_column_is_named(
        frame in select([&OF_WORDS[..2], &OF_WORDS[4..], &OF_FIELDS, &OF_BLOCKS[1..]].concat()),
        mut records in prop::collection::vec(record(), 2..5),
        cell in 0..81usize,
    ) {
        records.iter_mut().for_each(|it| it.damage = Damage::LostCell(cell));
        let text = file(frame, (".", "", ["", ""], ""), &records);
        let run = on_file("check -q", &text);
        let is_refused = run.out.is_empty() && run.err.matches("ninefold:").count() == 1;
        let is_named = ["puzzle", "question"].iter().any(|name| text.contains(name));
        let has_statuses = is_named && run.out == "malformed\n".repeat(records.len());
        prop_assert!(run.code == Some(2) && (is_refused || has_statuses), "{}\ngave\n{:?}", text, run);
    }

    #[test]
    fn a_record_with_rules_is_never_solved_as_a_plain_one(
        rule in select(&["cages", "regions", "thermoCells", "ARROWS", "anti_knight"][..]),
        (is_csv, notation) in (any::<bool>(), in_one_line()),
        mut record in record(),
    ) {
        record.damage = Damage::None;
        let grid = write(&record, notation).unwrap();
        let text = match is_csv {
            true => format!("{rule},grid\n1 2,\"{grid}\"\n"),
            false => json!({rule: [1, 2], "grid": grid}).to_string(),
        };
        on_file("count --limit 1 -q", &text).gives(2, "").says(rule);
    }
}
