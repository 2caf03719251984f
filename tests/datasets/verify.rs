use super::{clashing, out, pencil_marks, stats};
use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, lines, pipe};

#[test]
fn each_verdict_names_its_first_fault() {
    let (puzzle, solution, empty) = (PUZZLES[0], SOLUTIONS[0], ".".repeat(81));
    let rows = [
        (puzzle, solution, "correct", ""),
        (&empty, SOLUTIONS[1], "correct", ""),
        (puzzle, SOLUTIONS[1], "wrong", "r1c6 is 3 but the given is 2"),
        (puzzle, &format!("9{}", &solution[1..]), "wrong", "9 is twice in row 1"),
        (puzzle, &format!("{}0", &solution[..80]), "incomplete", "r9c9 is blank"),
        (puzzle, "12345", "wrong", "unreadable: expected 81 cells, found 5"),
        (puzzle, "", "wrong", "there is no answer"),
        (&clashing(), solution, "invalid", ""),
    ];
    let csv = rows.map(|(puzzle, answer, ..)| format!("{puzzle},{answer}\n")).concat();
    let folder = Folder::new().with("in", format!("puzzle,solution\n{csv}"));
    let run = folder.run("verify in --format jsonl --stats-json stats.json");
    assert_eq!((run.code, run.out.lines().count()), (Some(1), rows.len()));
    for (line, (_, _, status, fault)) in run.out.lines().zip(rows) {
        let result: serde_json::Value = serde_json::from_str(line).unwrap();
        assert_eq!(result["status"], status);
        assert_eq!(result["fault"].as_str().unwrap_or(""), fault);
    }
    assert_eq!(stats(&folder)["share_correct"], 0.25);
}

#[test]
fn answers_are_matched_by_line_however_the_work_is_cut() {
    let pairs = out("generate --seed 1 -n 3000 --clues 70 --format pair", "");
    let (mut answers, mut expected) = (b"\xef\xbb\xbf".to_vec(), String::new());
    for (index, pair) in pairs.lines().enumerate() {
        let junk = [&b""[..], b"I cannot solve \xff", b"# no", &[b'1'; 5000]];
        let unreadable = junk.get(index % 101).copied();
        answers.extend([unreadable.unwrap_or(&pair.as_bytes()[82..]), b"\r\n"].concat());
        expected += if unreadable.is_some() { "wrong\n" } else { "correct\n" };
    }
    let folder = Folder::new().with("in", &pairs).with("a", &answers).with("gz", gzip(&answers));
    folder.run("verify in --answers a -j 3").gives(1, &expected);
    folder.run("verify in --answers gz").gives(1, &expected);
    folder.pipe("verify in --answers -", &answers).gives(1, &expected);
    let shard = |k| folder.run(&format!("verify in --answers a --shard {k}/2")).out;
    assert_eq!(shard(1) + &shard(2), expected);
    folder.run("verify in --answers a --skip 2999").gives(0, "correct\n");
}

#[test]
fn another_number_of_lines_is_an_error() {
    for count in [0, 2, 4] {
        let answers: Vec<_> = SOLUTIONS.into_iter().cycle().take(count).collect();
        let folder = Folder::new().with("in", lines(&PUZZLES)).with("a", lines(&answers));
        folder.run("verify in --answers a -o out").gives(2, "").says("number of puzzles is 3");
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn missing_answers_are_wrong_usage() {
    assert_eq!(pipe("verify", lines(&PUZZLES)).says("--answers FILE").code, Some(2));
    pipe("verify --answers -", "").gives(2, "").says("only once");
    pipe("verify --answers nowhere", "").gives(2, "").says("nowhere");
    let folder = Folder::new().with("in", lines(&PUZZLES)).with("a", lines(&SOLUTIONS));
    folder.run("verify in --answers a -o a").gives(2, "").says("also an input");
}

#[test]
fn pencil_marks_are_served() {
    let folder = Folder::new().with("in", pencil_marks());
    let answers = out("solve", &pencil_marks());
    folder.pipe("verify in --answers -", answers).gives(0, &"correct\n".repeat(3));
}

#[test]
fn the_answer_is_taken_from_its_own_column_only() {
    let (puzzle, right, wrong) = (PUZZLES[0], SOLUTIONS[0], SOLUTIONS[1]);
    let rows = [
        format!("1,{puzzle},{wrong},{right},{wrong}"),
        format!("2,{puzzle} ,,{right}\r"),
        format!("3,\"{puzzle}\",\",{wrong},\", {right}"),
        format!("4,{puzzle},\",{right},\",{wrong}"),
        format!("5,{puzzle},,{right}1"),
        format!("6,{puzzle},{right}"),
    ];
    let text = format!("id,puzzle,note,solution,more\n{}", rows.join("\n"));
    pipe("verify --answer-column solution", text)
        .gives(1, &("correct\n".repeat(3) + &"wrong\n".repeat(3)));
}

#[test]
fn the_first_fault_is_named_with_the_givens_counted_in() {
    for (answer, fault) in [
        ("1234234134124123", "2 is twice in box 1"),
        ("1.343412214343.2", "2 is twice in column 4"),
        ("...1............", "1 is twice in row 1"),
        ("123434122143.32.", "r4c1 is blank"),
    ] {
        let run = pipe("verify --format csv", format!("puzzle,solution\n{:.<16},{answer}", 1));
        assert!(run.out.contains(&format!(",{fault},")), "{}", run.out);
    }
}

#[test]
fn the_column_that_is_judged_is_named_and_can_be_chosen() {
    let (puzzle, solution) = (PUZZLES[0], SOLUTIONS[0]);
    let json = serde_json::json!({"input": puzzle, "solution": solution, "prediction": puzzle});
    for text in
        [format!("input,solution,prediction\n{puzzle},{solution},{puzzle}\n"), json.to_string()]
    {
        let folder = Folder::new().with("in", text);
        let run = folder.run("verify in --answer-column Prediction --stats-json stats.json");
        assert!(!run.gives(1, "incomplete\n").err.contains("warning"));
        assert_eq!(stats(&folder)["puzzle_column"], "input");
        assert_eq!(stats(&folder)["answer_column"], "prediction");
        let run = folder.run("verify in --column input");
        run.gives(2, "").says("may both be the answer").says("--answer-column");
        folder.run("verify in --answer-column guess").gives(2, "").says("\"guess\"");
    }
    pipe("verify --answer-column 3", format!("{puzzle} {solution} {puzzle}"))
        .gives(1, "incomplete\n");
    pipe("verify --answer-column 3", format!("{puzzle},{solution}"))
        .gives(2, "")
        .says("no column 3");
}

#[test]
fn a_label_is_never_judged_in_place_of_a_prediction() {
    let (puzzle, solution) = (PUZZLES[0], SOLUTIONS[0]);
    let table = |name, value| format!("puzzle,solution,{name}\n{puzzle},{solution},{value}\n");
    for (name, value) in [("prediction", "no idea"), ("model_output", ""), ("other", SOLUTIONS[1])]
    {
        pipe("verify", table(name, value)).gives(2, "").says("--answer-column");
    }
    pipe("verify", table("output_tokens", "17")).gives(0, "correct\n");
}

#[test]
fn a_text_is_answered_by_its_last_grid_and_unreadable_ones_are_counted_apart() {
    let (right, wrong) = (SOLUTIONS[0], SOLUTIONS[1]);
    let texts = [
        format!("Solution: {right}."),
        format!("{} gives \\boxed{{{right}}}", PUZZLES[0]),
        format!("{right}\\n# final answer: {wrong}"),
        format!("<think>\\n{right}\\n</think>\\nThere is none."),
    ];
    let folder =
        Folder::new().with("in", lines(&[PUZZLES[0]; 4])).with("answers", texts.join("\n"));
    let run = folder.run("verify in --answers answers --stats-json stats.json");
    run.gives(1, "correct\ncorrect\nwrong\nwrong\n").says("50%");
    assert_eq!(stats(&folder)["unreadable"], 1);
}

#[test]
fn an_answer_is_written_in_any_way_that_a_puzzle_is() {
    let rows: Vec<_> = (0..9).map(|row| &SOLUTIONS[0][9 * row..][..9]).collect();
    let digits: Vec<_> = SOLUTIONS[0].bytes().map(|digit| digit - b'0').collect();
    let spaced = format!("{digits:?}").replace(['[', ']', ','], "");
    let fenced = format!("The solution:\n```\n{}\n```", rows.join("\n"));
    for answer in [spaced, fenced, format!("{digits:?}"), format!("{rows:?}")] {
        let json = serde_json::json!({"puzzle": PUZZLES[0], "answer": answer});
        pipe("verify", json.to_string()).gives(0, "correct\n");
        let csv = format!("puzzle,answer\n{},\"{}\"\n", PUZZLES[0], answer.replace('"', "\"\""));
        pipe("verify", csv).gives(0, "correct\n");
    }
}

/// `cells_right` and `cells_blank` of each row of csv.
fn cells(csv: &str) -> Vec<&str> {
    assert!(csv.starts_with("line,puzzle,status,answer,guesses,fault,cells_right,cells_blank\n"));
    let last_two = |row: &str| row.rmatch_indices(',').nth(1).unwrap().0 + 1;
    csv.lines().skip(1).map(|row| &row[last_two(row)..]).collect()
}

#[test]
fn cells_are_counted_over_the_blanks() {
    let (puzzle, solution, open) = ("1.....2..3.....4", "1243342143122134", "1...............");
    let rows = [
        (puzzle, solution, "12,12"),
        (puzzle, puzzle, "0,12"),
        (puzzle, "1234342143122134", "10,12"),
        (puzzle, "4243..2..3.....4", "2,12"),
        (puzzle, "no idea", "0,12"),
        (open, solution, "15,15"),
        (open, "12..............", ",15"),
        ("11..............", solution, ","),
    ];
    let table = rows.map(|(puzzle, answer, _)| format!("{puzzle},{answer}\n")).concat();
    let folder = Folder::new().with("in", format!("puzzle,answer\n{table}"));
    let run = folder.run("verify in --format csv --stats-json stats.json");
    assert_eq!(cells(&run.exits(1).says("43.33% of their blank cells").out), rows.map(|row| row.2));
    assert_eq!(stats(&folder)["share_cells"], 39.0 / 90.0);
    assert_eq!(stats(&folder)["unscored"], 1);
}

#[test]
fn a_stored_solution_is_compared_with_only_if_it_solves_the_puzzle() {
    let (open, answer) = ("1...............", "1243............");
    for (puzzle, solution, expected) in [
        (open, "1243342143122134", "3,15"),
        (open, "1234341221434321", "1,15"),
        (open, "1111111111111111", ",15"),
        ("1.....2..3.....4", "1234341221434321", "0,12"),
    ] {
        let json = serde_json::json!({"puzzle": puzzle, "guess": answer, "solution": solution});
        for (text, options) in [
            (
                format!("puzzle,guess,solution\n{puzzle},{answer},{solution}"),
                "--answer-column guess",
            ),
            (format!("puzzle,truth,guess\n{puzzle},{solution},{answer}"), "--answer-column guess"),
            (json.to_string(), "--answer-column guess"),
            (format!("{puzzle} {answer} {solution}"), "--answer-column 2 --box 2x2"),
            (format!("puzzle,solution\n{puzzle},{solution}"), "--answers -"),
        ] {
            let folder = Folder::new().with("in", &text);
            let run = folder.pipe(&format!("verify in --format csv {options}"), answer);
            assert_eq!(cells(&run.exits(1).out), [expected], "{text}");
        }
    }
}

#[test]
fn cells_are_the_same_however_the_work_is_cut_and_need_a_budget() {
    let pairs = out("generate --seed 1 -n 2000 --format pair", "");
    let (mut table, mut expected) = (String::from("puzzle,answer\n"), vec![]);
    for (index, pair) in pairs.lines().enumerate() {
        let (puzzle, filled) = (&pair[..81], if index % 7 == 0 { 40 } else { 81 });
        table += &format!("{puzzle},{}{}\n", &pair[82..][..filled], &puzzle[filled..]);
        let blanks = |cells: &str| cells.matches('.').count();
        expected.push(format!("{},{}", blanks(&puzzle[..filled]), blanks(puzzle)));
    }
    let folder = Folder::new().with("in", table);
    assert_eq!(cells(&folder.run("verify in --format csv -j 3").out), expected);
    let run = folder.run("verify in --max-guesses 0 --stats-json stats.json");
    assert_eq!(run.out, folder.run("verify in").out);
    assert!((1..286).contains(&stats(&folder)["unscored"].as_u64().unwrap()));
}

fn groups(folder: &Folder) -> Vec<String> {
    let keys = ["name", "puzzles", "share_correct", "share_cells"];
    let row = |group: &serde_json::Value| keys.map(|key| group[key].to_string()).join(" ");
    stats(folder)["groups"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn the_shares_are_broken_down_by_a_column() {
    let (puzzle, solution) = ("1.....2..3.....4", "1243342143122134");
    let rows = [("\x1b[2Jb", solution), ("10", solution), ("9", "1243..2..3.....4"), ("10", "")];
    let table = rows.map(|(size, answer)| format!("{size},{puzzle},{answer}\n")).concat();
    let folder = Folder::new().with("in", format!("size,puzzle,answer\n{table}9,12,\n"));
    for by in ["Size", "1"] {
        let run = folder.run(&format!("verify in --by {by} --stats-json stats.json"));
        run.gives(2, "correct\ncorrect\nincomplete\nwrong\nmalformed\n").says("\\u{1b}[2Jb");
        let expected = [r#""9" 2 0.0 0.25"#, r#""10" 2 0.5 0.5"#, r#""\u001b[2Jb" 1 1.0 1.0"#];
        assert_eq!(groups(&folder), expected);
    }
    folder.run("verify in --by model").gives(2, "").says("\"model\"");
    folder.run("verify in --by level").gives(2, "").says("only 9x9");
}

#[test]
fn the_shares_are_broken_down_by_level() {
    let pairs =
        |level: &str| out(&format!("generate --seed 1 -n 2 --format pair --level {level}"), "");
    let blank = |pair: &str| format!("{0},{0}\n", &pair[..81]);
    let (hard, open) = (pairs("hard"), format!("{},{}\n", ".".repeat(81), SOLUTIONS[0]));
    let table = format!(
        "puzzle,answer\n{open}{}{}",
        hard.lines().map(blank).collect::<String>(),
        pairs("medium")
    );
    let folder = Folder::new().with("in", table);
    folder.run("verify in --by level --stats-json stats.json").exits(1).says("medium");
    let expected = [r#""medium" 2 1.0 1.0"#, r#""hard" 2 0.0 0.0"#, r#""unrated" 1 1.0 1.0"#];
    assert_eq!(groups(&folder), expected);
    pipe("verify --by level", out("generate --seed 1 --level easy --format csv", ""))
        .says("for the column `level`, give --by 5");
}
