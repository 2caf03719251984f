//! The layouts that are read, and the formats that are written.

#![cfg(feature = "cli")]

use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, input, lines, on_file, pipe, zstd};

fn layout(name: &str) -> String {
    std::fs::read_to_string(input(&format!("layouts/{name}"))).unwrap()
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    let files: Vec<_> = std::fs::read_dir(input("layouts")).unwrap().collect();
    assert!(files.len() > 20);
    files.into_iter().map(|file| std::fs::read(file.unwrap().path()).unwrap())
}

#[test]
fn every_layout_is_read_from_files_pipes_and_archives() {
    let expected = std::fs::read_to_string(input("layouts.solutions")).unwrap();
    for sample in samples() {
        for bytes in [gzip(&sample), zstd(&sample), sample] {
            on_file("solve", &bytes).gives(0, &expected);
            pipe("solve", &bytes).gives(0, &expected);
        }
    }
}

#[test]
fn every_layout_is_read_as_other_systems_save_it() {
    for text in samples().filter_map(|sample| String::from_utf8(sample).ok()) {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
        };
        let saved: [Vec<u8>; 7] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "\n\n").into(),
            text.trim_end().into(),
            format!("\u{feff}```\n{text}\n```\n").into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in saved {
            on_file("solve", bytes).gives(0, &lines(&SOLUTIONS));
        }
    }
}

#[test]
fn the_puzzle_is_found_among_other_fields() {
    let ([puzzle, ..], [solution, ..]) = (PUZZLES, SOLUTIONS);
    for text in [
        format!("Exported today\n\nID\t Puzzle \n,,\n7\t{puzzle}"),
        format!("n,QUESTION\n#1,\"'{puzzle}\""),
        format!("sep=;\nname;grid\n\"a;b\";=\"{puzzle}\""),
        format!("{solution},{puzzle}"),
        format!("{solution} {puzzle}"),
        format!("A name of some words: {puzzle} 1234123412341234"),
        format!("\u{a0}{puzzle}\u{200b}"),
        format!(
            "{{\"Quizzes\": [{}]}}",
            puzzle
                .replace('.', "0")
                .split("")
                .filter(|s| !s.is_empty())
                .collect::<Vec<_>>()
                .join(",")
        ),
    ] {
        on_file("solve --format pair", &text).gives(
            0,
            &format!(
                "{},{solution}\n",
                if text.starts_with('{') { puzzle.replace('.', "0") } else { puzzle.into() }
            ),
        );
    }
}

#[test]
fn two_possible_columns_need_an_option() {
    let text = format!("a,b\n{},{}\n", PUZZLES[0], PUZZLES[1]);
    on_file("solve", &text).gives(2, "").says("--column");
    on_file("solve --column B", &text).gives(0, &lines(&SOLUTIONS[1..2]));
    on_file("solve --column 1", &text).gives(0, &lines(&SOLUTIONS[..1]));
    on_file("solve --column c", &text).gives(2, "").says("no header names a column \"c\"");
    on_file("solve", "[{\"puzzle\": \"\"}]").gives(2, "malformed\n");
}

#[test]
fn a_first_line_that_is_nearly_a_puzzle_is_no_title() {
    let expected = lines(&["malformed", SOLUTIONS[1]]);
    for (first, cause) in [
        (&PUZZLES[0][..80], "in:1: expected 81 cells, found 80"),
        (&PUZZLES[0][..30], "in:1: expected 81 cells, found 30"),
        (&PUZZLES[0].replacen('4', "q", 1), "in:1: cell 4 holds 'q'"),
        ("4.30021E+78", "in:1: a spreadsheet"),
        ("4,30021E+78", "in:1: a spreadsheet"),
    ] {
        on_file("solve", lines(&[first, PUZZLES[1]])).gives(2, &expected).says(cause);
    }
    on_file("solve", "no puzzle here\n").gives(2, "").says("starts with `no puzzle here`");
}

#[test]
fn a_damaged_puzzle_is_not_replaced_by_its_stored_solution() {
    for (start, separator) in [("", ":"), ("", ","), ("name ", " ")] {
        let record = |puzzle: &str| format!("{start}{puzzle}{separator}{}\n", SOLUTIONS[0]);
        let text = record(PUZZLES[0]) + &record(&PUZZLES[0][..79]) + &record(&PUZZLES[0][..40]);
        on_file("check", text).gives(2, "unique\nmalformed\nmalformed\n");
    }
}

#[test]
fn a_count_that_disagrees_is_no_pass() {
    let run = |count| on_file("solve -q", format!("{count}\n{}", lines(&PUZZLES)));
    assert_eq!(run(3).gives(0, &lines(&SOLUTIONS)).err, "");
    run(4).gives(1, &lines(&SOLUTIONS)).says("says 4, but there are 3");
    for command in ["explain --next", "bench --guesses-only"] {
        assert_ne!(
            on_file(command, format!("4\n{}", lines(&PUZZLES))).says("says 4").code,
            Some(0)
        );
    }
}

#[test]
fn a_missing_row_spoils_one_puzzle_only() {
    let expected = lines(&["malformed", SOLUTIONS[1], SOLUTIONS[2]]);
    for name in ["euler.txt", "compact-blocks.sdk", "framed.ss", "readable-blocks.txt", "n-r-c.txt"]
    {
        let text = layout(name);
        let mut rows: Vec<_> = text.lines().collect();
        rows.remove(2);
        on_file("solve", lines(&rows)).gives(2, &expected);
    }
}

#[test]
fn blocks_are_read_as_web_pages_draw_them() {
    let text = layout("readable-blocks.txt");
    for drawn in [
        text.replace('|', "│").replace('-', "─"),
        text.replace("-------|-------|-------", ""),
        text.replace('.', "-"),
        text.replace('.', "_").replace(' ', "\u{a0}"),
    ] {
        on_file("solve", drawn).gives(0, &lines(&SOLUTIONS));
    }
}

#[test]
fn a_table_with_empty_blanks_is_one_block() {
    let top_row_empty = ".".repeat(9) + &SOLUTIONS[0][9..];
    for (puzzle, delimiter) in [(PUZZLES[0], "\t"), (&top_row_empty, ",")] {
        let cells: Vec<_> = puzzle.chars().map(|cell| cell.to_string().replace('.', "")).collect();
        let table: String = cells.chunks(9).map(|row| row.join(delimiter) + "\r\n").collect();
        pipe("solve", table).gives(0, &lines(&SOLUTIONS[..1]));
    }
}

#[test]
fn a_block_may_be_spread_over_one_line() {
    for (width, separator) in [(1, " "), (1, ","), (9, " | ")] {
        let spread = |puzzle: &str| {
            (0..81)
                .step_by(width)
                .map(|at| &puzzle[at..at + width])
                .collect::<Vec<_>>()
                .join(separator)
                + "\n"
        };
        on_file("solve", PUZZLES.map(spread).concat()).gives(0, &lines(&SOLUTIONS));
    }
    let mixed = format!("{}\n{}", PUZZLES[2], layout("euler.txt"));
    on_file("solve", mixed).gives(0, &(lines(&SOLUTIONS[2..]) + &lines(&SOLUTIONS)));
}

#[test]
fn a_row_with_no_puzzle_keeps_its_place() {
    let [puzzle, ..] = PUZZLES;
    let expected = "malformed\nunique\n";
    on_file("check", format!("puzzle\n\"\"\n{puzzle}\n")).gives(2, expected);
    on_file("check", format!("n,puzzle\n#1,\n# one, two\n#2,{puzzle}\n")).gives(2, expected);
}

#[test]
fn an_open_quote_is_reported() {
    let text = format!("puzzle,note\n{},\"oops\n{},fine\n", PUZZLES[0], PUZZLES[1]);
    on_file("solve", text).gives(2, "malformed\n").says("in:2: a quote is opened and never closed");
}

/// A full grid with boxes of this height and width.
fn pattern(height: usize, width: usize) -> Vec<usize> {
    let side = height * width;
    let digit =
        |row: usize, column: usize| (row % height * width + row / height + column) % side + 1;
    (0..side * side).map(|cell| digit(cell / side, cell % side)).collect()
}

/// The grid less its first row and one more cell, which the other cells force.
fn with_blanks(grid: &[usize]) -> Vec<usize> {
    let side = grid.len().isqrt();
    let is_blank = |cell: usize| cell <= side;
    grid.iter().enumerate().map(|(cell, &digit)| if is_blank(cell) { 0 } else { digit }).collect()
}

fn integers(grid: &[usize]) -> String {
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n";
    grid.chunks(grid.len().isqrt()).map(row).collect()
}

fn spell(grid: &[usize], blank_and_symbols: &str) -> String {
    grid.iter()
        .map(|&digit| char::from(blank_and_symbols.as_bytes()[digit]))
        .chain(['\n'])
        .collect()
}

#[test]
fn each_n_r_c_record_has_its_own_shape() {
    let (mut text, mut expected) = (String::new(), String::new());
    for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (2, 2)] {
        let grid = pattern(height, width);
        text += &format!("{} {height} {width}\n{}", height * width, integers(&with_blanks(&grid)));
        expected += &integers(&grid);
    }
    pipe("solve --format numbers", &text).gives(0, &expected);
    on_file("solve --format numbers", text.replacen("4 2 2", "4 2 3", 1))
        .says("in:1: expected `N R C`");
}

#[test]
fn answers_are_in_the_alphabet_of_the_input() {
    for (height, width, symbols) in [
        (2, 2, ".1234"),
        (2, 3, "0123456"),
        (3, 4, ".123456789ABC"),
        (4, 4, "0123456789ABCDEFG"),
        (4, 4, ".123456789abcdefg"),
        (4, 4, "x0123456789ABCDEF"),
        (4, 4, ".ABCDEFGHIJKLMNOP"),
        (5, 5, ".123456789ABCDEFGHIJKLMNOP"),
        (5, 5, ".ABCDEFGHIJKLMNOPQRSTUVWXY"),
    ] {
        let grid = pattern(height, width);
        let puzzle = with_blanks(&grid);
        let rows: String = puzzle.chunks(height * width).map(|row| spell(row, symbols)).collect();
        for text in [spell(&puzzle, symbols), rows] {
            on_file("solve", text).gives(0, &spell(&grid, symbols));
        }
    }
    let grid = pattern(4, 4);
    on_file("solve --format numbers", integers(&with_blanks(&grid))).gives(0, &integers(&grid));
}

#[test]
fn what_stays_ambiguous_names_its_option() {
    let sparse = format!("12{}\n", ".".repeat(254));
    on_file("check", &sparse).gives(2, "").says("--alphabet");
    on_file("check --alphabet 0-9A-F", &sparse).gives(1, "multiple\n");

    let rows = format!("12{}\n", ".".repeat(14)) + &format!("{}\n", ".".repeat(16)).repeat(15);
    on_file("check", &rows).gives(2, "").says("--box");
    on_file("check --box 2x2", &rows).gives(1, &"multiple\n".repeat(16));
    on_file("check --box 4x4 --alphabet 1-9A-G", &rows).gives(1, "multiple\n");

    let tall = spell(&with_blanks(&pattern(3, 2)), ".123456");
    on_file("check", &tall).gives(2, "").says("--box 3x2");
    on_file("check --box 2x3", &tall).gives(1, "invalid\n");
    on_file("check --box 3x2", &tall).gives(0, "unique\n");
    on_file("check", ".".repeat(36 * 36)).gives(2, "").says("the limit is 25x25");
}

#[test]
fn keep_adds_one_field() {
    let ([puzzle, ..], [solution, ..]) = (PUZZLES, SOLUTIONS);
    for (text, expected) in [
        (format!("{puzzle}\n"), format!("{puzzle},{solution}\n")),
        (format!("ab {puzzle} 7.2"), format!("ab {puzzle} 7.2 {solution}\n")),
        (
            format!("Puzzle;solution;x\r\n{puzzle};\"a\nb\"\r\n"),
            format!("Puzzle;solution;x;solution_2\r\n{puzzle};\"a\nb\";;{solution}\r\n"),
        ),
        (
            format!("{{\"puzzle\": \"{puzzle}\"}}\n"),
            format!(
                "{{\"puzzle\": \"{puzzle}\",\"solution\":\"{solution}\",\"status\":\"solved\"}}\n"
            ),
        ),
    ] {
        on_file("solve --format keep", text).gives(0, &expected);
    }
    on_file("solve --format keep", layout("euler.txt")).gives(2, "").says("--format keep");
}

#[test]
fn csv_and_jsonl_give_the_source_line() {
    let text = "# four by four\n1234341221434.21\n\n11..............\n12\n";
    let csv = "line,puzzle,status,answer,guesses\n2,1234341221434.21,solved,1234341221434321,0\n\
               4,11..............,invalid,invalid,0\n5,12,malformed,malformed,\n";
    on_file("solve --format csv", text).gives(2, csv);
    let jsonl = r#"{"line":2,"puzzle":"1234341221434.21","status":"counted","answer":1,"guesses":0}
{"line":4,"puzzle":"11..............","status":"invalid","answer":"invalid","guesses":0}
{"line":5,"puzzle":"12","status":"malformed","answer":"malformed","guesses":null}
"#;
    on_file("count --format jsonl", text).gives(2, jsonl);
}

#[test]
fn grid_draws_both_side_by_side() {
    let expected = "\
+-----+-----+    +-----+-----+
| 1 . | . . |    | 1 2 | 4 3 |
| . . | 2 . |    | 3 4 | 2 1 |
+-----+-----+    +-----+-----+
| . 3 | . . |    | 4 3 | 1 2 |
| . . | . 4 |    | 2 1 | 3 4 |
+-----+-----+    +-----+-----+

";
    Folder::new().run("solve --format grid 1.....2..3.....4").gives(0, expected);
}

#[test]
fn only_prints_records_unchanged() {
    for name in ["solution-first.csv", "kaggle-3m.csv", "records.jsonl", "n-r-c.txt", "bank.txt"] {
        on_file("check --only unique", layout(name)).gives(0, &layout(name));
    }
    let blocks = on_file("check --only unique", layout("framed.ss")).out;
    assert_eq!(blocks.trim_end(), layout("framed.ss").trim_end());
    on_file("check --only multiple", layout("kaggle-1m.csv")).gives(0, "quizzes,solutions\n");
}

#[cfg(feature = "parquet")]
mod parquet {
    use super::*;

    fn fixture(name: &str) -> Vec<u8> {
        std::fs::read(input(&format!("parquet/{name}.parquet"))).unwrap()
    }

    #[test]
    fn it_gives_the_output_of_its_csv() {
        for arguments in ["solve --format keep", "solve --format csv", "verify"] {
            let expected = on_file(arguments, layout("kaggle-3m.csv")).out;
            for codec in ["snappy", "zstd", "gzip"] {
                on_file(arguments, fixture(codec)).gives(0, &expected).says("from Parquet");
            }
        }
    }

    #[test]
    fn puzzles_are_strings_or_lists_and_a_null_keeps_its_place() {
        for column in ["", "--column flat", "--column 5"] {
            on_file(&format!("solve {column}"), fixture("kinds"))
                .gives(2, &(lines(&SOLUTIONS) + "malformed\n"));
        }
        let kept = on_file("check --only unique", fixture("kinds")).out;
        assert!(
            kept.starts_with("note,day,Question,flat,rows\n\"a \"\"b\"\", c\nd\",2020-01-02,...4")
        );
    }

    #[test]
    fn what_cannot_be_read_is_refused() {
        let whole = fixture("snappy");
        on_file("solve", &whole[..whole.len() - 9])
            .gives(2, "")
            .says("cannot read this Parquet file");
        pipe("solve", &whole).gives(2, "").says("not a pipe");
    }
}

#[cfg(not(feature = "parquet"))]
#[test]
fn parquet_names_its_feature() {
    on_file("solve", "PAR1").gives(2, "").says("the `parquet` feature");
}
