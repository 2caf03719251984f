use crate::common::{Folder, PUZZLES, SOLUTIONS, gzip, lines, pipe};
use crate::{clashing, out, pencil_marks, stats};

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
    pipe("verify", text).gives(1, &("correct\n".repeat(3) + &"wrong\n".repeat(3)));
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
        assert!(run.out.ends_with(&format!(",{fault}\n")), "{}", run.out);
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
        run.gives(0, "correct\n").says("the grids in column prediction are not");
        folder.run("verify in --answer-column guess").gives(2, "").says("\"guess\"");
    }
    pipe("verify --answer-column 3", format!("{puzzle} {solution} {puzzle}"))
        .gives(1, "incomplete\n");
    pipe("verify --answer-column 3", format!("{puzzle},{solution}"))
        .gives(2, "")
        .says("no column 3");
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
