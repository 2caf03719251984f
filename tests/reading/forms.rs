//! The forms of tests/inputs/forms, and the ways in which a record could be lost or replaced.

use crate::common::{Folder, PUZZLES, SOLUTIONS, input, lines, on_file, pipe};

/// The right output is in FILE.expected, or else it is the usual three solutions.
#[test]
fn each_sample_gives_its_expected_output() {
    let files = std::fs::read_dir(input("forms")).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = files.filter(|it| it.extension().unwrap() != "expected").collect();
    assert!(files.len() > 30);
    for file in files {
        let expected = std::fs::read_to_string(file.with_added_extension("expected"));
        let expected = expected.unwrap_or(lines(&SOLUTIONS));
        let code =
            if expected.contains("malformed") { 2 } else { expected.contains("unsolvable").into() };
        let text = std::fs::read(&file).unwrap();
        println!("{}", file.display());
        on_file("solve", &text).gives(code, &expected);
        let lines: Vec<_> = text.split(|&byte| byte == b'\n').collect();
        pipe("solve", lines.join(&b"\r\n"[..])).gives(code, &expected);
    }
}

fn sample(name: &str) -> String {
    std::fs::read_to_string(input(&format!("forms/{name}"))).unwrap()
}

#[test]
fn a_column_is_chosen_by_its_name_in_any_header() {
    for name in ["bars.csv", "hash-header.csv"] {
        on_file("solve --column puzzle", sample(name)).gives(0, &lines(&SOLUTIONS));
    }
    let markdown = format!("| n | grid |\n|---|:----:|\n| 1 | {} |\n", PUZZLES[0]);
    on_file("solve --column grid", markdown).gives(0, &lines(&SOLUTIONS[..1]));
}

#[test]
fn a_solution_never_stands_in_for_a_puzzle_that_cannot_be_read() {
    on_file("check", sample("csv-spreadsheet-numbers.csv")).exits(2).says("spreadsheet");
    let solution = SOLUTIONS[0];
    for puzzle in ["4.02500E+77", &PUZZLES[0][3..], &PUZZLES[0].replace('.', "o")] {
        on_file("check", format!("puzzle,solution\n{puzzle},{solution}\n")).gives(2, "malformed\n");
        for text in [
            format!("a,b\n{solution},{puzzle}\n"),
            format!("{puzzle},{solution}\n"),
            format!("{puzzle} {solution}\n"),
            format!("{{\"output\": \"{solution}\", \"input\": \"{puzzle}\"}}\n"),
            format!("[{{\"output\": \"{solution}\", \"input\": \"{puzzle}\"}}]\n"),
        ] {
            on_file("check", text).gives(2, "").says("no puzzle can be read");
        }
    }
    on_file("check", format!("id,solution\n1,{solution}\n"))
        .gives(2, "")
        .says("only grids are answers");
    on_file("check --column solution", format!("id,solution\n1,{solution}\n")).gives(0, "unique\n");
}

#[test]
fn deleted_candidates_are_never_dropped() {
    let text = sample("hodoku-line-deleted-candidates.txt");
    let [a, b, c] = text.lines().collect::<Vec<_>>()[..] else { panic!() };
    for start in [":0x00:x:", "0000:x:", ":000:x:", ":0000:", ":0000x:", "7 :0000:x:", "::0000:x:"]
    {
        let damaged = b.replace(":0000:x:", start);
        on_file("check", lines(&[a, &damaged, c])).gives(1, &"unsolvable\n".repeat(3));
        on_file("check", lines(&[&damaged, a, c])).gives(1, &"unsolvable\n".repeat(3));
        on_file("check", &damaged).gives(1, "unsolvable\n");
    }
    for damaged in [&b[7..], &b[8..], &b[1..b.len() - 2], &b.replace(':', " ")] {
        on_file("check", lines(&[a, damaged, c])).gives(2, "unsolvable\nmalformed\nunsolvable\n");
    }
    let named = format!("first {}\n{b}\nthird {}\n", PUZZLES[0], PUZZLES[2]);
    on_file("check", named).gives(2, "unique\nmalformed\nunique\n").says("pencil marks");
    for tail in [":111", ":111:4.5:easy"] {
        on_file("check", format!("set:7:{}{tail}", PUZZLES[0])).gives(0, "unique\n");
    }
}

#[test]
fn several_puzzles_in_a_line_are_not_taken_for_one() {
    for separator in [",", " "] {
        on_file("solve", PUZZLES.join(separator)).gives(2, "").says("--column");
    }
}

#[test]
fn a_heading_is_passed_over_and_a_missing_value_is_not() {
    let [a, b, _] = PUZZLES;
    let text = format!("Easy\n{a}\n\nHard ones\nNULL\n{b}\n");
    on_file("check", text).gives(2, "unique\nmalformed\nunique\n");
    on_file("check", format!("{a}\n== Hard ==\n{b}\n")).gives(0, "unique\nunique\n");
    for first in ["NULL", "#N/A", "unsolvable", "...4.25"] {
        on_file("check", lines(&[first, a])).gives(2, "malformed\nunique\n");
    }
}

#[test]
fn the_summary_counts_the_lines_that_were_passed_over() {
    let [a, b, _] = PUZZLES;
    for (text, count, first, words) in [
        (
            format!("\nA title\n{a}\n# a note\n{b}\n"),
            3,
            2,
            "3 lines, 1 of them empty; the first with text is in:2",
        ),
        (format!("# a note\npuzzle\n{a}\npuzzle\n{b}\n"), 2, 1, "2 lines; the first is in:1"),
        (format!("{a}\n\n{b}\n"), 1, 2, "1 empty line; the first is in:2"),
    ] {
        let folder = Folder::new().with("in", text);
        folder.run("check in --stats-json stats").gives(0, "unique\nunique\n").says(words);
        let stats: serde_json::Value = serde_json::from_str(&folder.read("stats")).unwrap();
        assert_eq!(stats["passed_over"]["lines"], count);
        assert_eq!(stats["passed_over"]["first"], format!("in:{first}"));
    }
    assert!(!on_file("check", format!("puzzle\n{a}\n")).err.contains("passed over"));
}

fn cells(puzzle: &str, blank: &str) -> Vec<String> {
    puzzle.chars().map(|cell| cell.to_string().replace('.', blank)).collect()
}

#[test]
fn a_puzzle_and_its_answer_may_have_a_column_for_each_cell() {
    let names =
        |stem: &str| (0..81).map(|cell| format!("{stem}_{cell}")).collect::<Vec<_>>().join(",");
    let pair = format!("{},{}", cells(SOLUTIONS[0], "").join(","), cells(PUZZLES[0], "").join(","));
    for text in [format!(",{},{}\n0,{pair}\n", names("solution"), names("puzzle")), pair] {
        on_file("verify", &text).gives(0, "correct\n");
        pipe("verify", on_file("shuffle --seed 1", &text).out).gives(0, "correct\n");
    }
}

#[test]
fn the_empty_rows_between_a_spreadsheet_s_grids_are_no_rows_of_them() {
    let table = |it| cells(it, "").chunks(9).map(|row| row.join(";") + "\n").collect::<String>();
    for gap in ["", ";;;;;;;;\n", ";;;;;;;;\n;;;;;;;;\n", ";;;;;;;;\nNext one;;;;;;;;\n"] {
        on_file("solve", PUZZLES.map(table).join(gap)).gives(0, &lines(&SOLUTIONS));
    }
    let whole = table(PUZZLES[0]);
    let floats =
        whole.chars().map(|it| if it.is_ascii_digit() { format!("{it}.0") } else { it.into() });
    on_file("solve", floats.collect::<String>()).gives(0, &lines(&SOLUTIONS[..1]));
    let labelled = format!("0;1;2;3;4;5;6;7;8\n{}", PUZZLES.map(table).concat());
    on_file("solve", labelled).gives(0, &lines(&SOLUTIONS));
}

#[test]
fn an_argument_is_written_in_any_way_that_a_puzzle_is() {
    let spaced = cells(PUZZLES[0], "x").join(" ");
    let list = format!("[{}]", cells(PUZZLES[0], "-1").join(","));
    for puzzle in [spaced, list, format!("https://example.org/?bd={}", PUZZLES[0])] {
        Folder::new().run(&format!("solve '{puzzle}'")).gives(0, &lines(&SOLUTIONS[..1]));
    }
}

fn rows(puzzle: &str, within: &str) -> String {
    cells(puzzle, "0").chunks(9).map(|row| row.join(within) + "\n").collect()
}

#[test]
fn any_title_may_stand_above_a_block() {
    for title in [
        "800x600:24 JPG",
        "800x600:24",
        "20200301",
        "2020-03-01 12:00:00",
        "No. 1234567",
        "ED=11.9/11.9/3.4",
        "seed 1234567890 run 9876543210 of 123",
        "9 9",
        "1234 5678\n11.9/11.9/3.4",
    ] {
        for (within, below, after) in [("", "", ""), (" ", "", "\n"), (",", "\n", "\n")] {
            let text = PUZZLES.map(|it| format!("{title}\n{below}{}{after}", rows(it, within)));
            let run = on_file("solve -q", text.concat());
            assert_eq!((run.out, run.err), (lines(&SOLUTIONS), String::new()), "{}", text[0]);
        }
    }
    let garbled = PUZZLES.map(|it| rows(it, "")).concat().replacen('4', "", 1);
    on_file("check", garbled).gives(2, "malformed\nunique\nunique\n");
}

#[test]
fn a_date_is_a_heading_and_a_size_may_stand_beside_a_count() {
    for date in ["2020-03-01", "1.3.2020", "03/01/20:", "[2020-03-01T12:00:00]", "1 March 2020"] {
        let text = PUZZLES.map(|it| format!("{date}\n{it}\n")).concat();
        on_file("solve", text).gives(0, &lines(&SOLUTIONS));
    }
    let dated = format!("2020-03-01 {}\n2020-03-02\n", PUZZLES[0]);
    on_file("check", dated).gives(2, "unique\nmalformed\n");
    for body in [lines(&PUZZLES), PUZZLES.map(|it| rows(it, " ")).concat()] {
        for first in ["8960 9", "9 8960"] {
            on_file("solve", format!("{first}\n{body}")).says("says 8960, but there are 3");
        }
    }
}

#[test]
fn minizinc_data_is_read_at_any_size() {
    for side in [4, 6, 9, 16] {
        let full = Folder::new().run(&format!(
            "solve --format numbers --alphabet {} {}",
            &"123456789ABCDEFG"[..side],
            ".".repeat(side * side)
        ));
        let rows = full.out.replacen('1', "_", usize::from(side < 10)).trim().replace(' ', ", ");
        for text in [
            format!("n = {side};\nx = array2d(1..n, 1..n, [\n{}\n]);\n", rows.replace('\n', ",\n")),
            format!("% 1 of 20\nx = array2d(1..{side},1..{side},[{}]);", rows.replace('\n', ", ")),
            format!("start = [|\n{} |];\n", rows.replace('\n', " |\n")),
        ] {
            // In one line, 16 cells could also be a row.
            let shape = if side == 4 { "--box 2x2" } else { "" };
            on_file(&format!("solve --format numbers {shape}"), &text).gives(0, &full.out);
        }
    }
}

#[test]
fn files_may_be_joined_with_their_byte_order_marks() {
    let frames: [fn(&str) -> String; 6] = [
        |it| format!("{it}\n"),
        |it| format!("\"puzzle\",n\r\n{it},1\r\n"),
        |it| format!("{{\"puzzle\": \"{it}\"}}\n"),
        |it| format!("[\n\"{it}\"\n]\n"),
        |it| format!("<?xml version='1.0'?>\n<game data='{it}'/>\n"),
        |it| rows(it, " "),
    ];
    for frame in frames {
        let text = PUZZLES.map(|it| format!("\u{feff}{}", frame(it))).concat();
        on_file("solve", text).gives(0, &lines(&SOLUTIONS));
    }
}

#[test]
fn a_full_grid_that_follows_its_puzzle_is_its_answer() {
    let frames: [fn(&str, &str) -> String; 3] = [
        |puzzle, answer| lines(&[puzzle, answer]),
        |puzzle, answer| format!("User: {puzzle}\nAssistant: {answer}\n\n"),
        |puzzle, answer| format!("{}\n{}\n", rows(puzzle, " "), rows(answer, " ")),
    ];
    for frame in frames {
        let text: String = PUZZLES.iter().zip(SOLUTIONS).map(|(p, s)| frame(p, s)).collect();
        pipe("solve", &text).gives(0, &lines(&SOLUTIONS)).says("followed by its answer");
        on_file("verify", &text).gives(0, &"correct\n".repeat(3));
        for command in ["check --only unique", "shuffle --seed 1"] {
            pipe("verify", on_file(command, &text).out).gives(0, &"correct\n".repeat(3));
        }
    }
    let ([a, b, c], [x, y, _]) = (PUZZLES, SOLUTIONS);
    on_file("solve", lines(&[a, x, c, b, y])).gives(0, &lines(&[x, SOLUTIONS[2], y]));
    on_file("solve", lines(&[a, y, b, x])).gives(0, &lines(&[x, y, y, x]));
}
