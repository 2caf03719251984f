//! JSON and XML documents.

use serde_json::json;

use crate::common::{PUZZLES, SOLUTIONS, gzip, lines, on_file, pipe};

#[test]
fn the_grids_of_a_json_document_come_in_its_order() {
    let ([a, b, c], [x, y, z]) = (PUZZLES, SOLUTIONS);
    let digits = |it: &str| it.replace('.', "0").bytes().map(|it| it - b'0').collect::<Vec<_>>();
    let rows = |it: &str| digits(it).chunks(9).map(<[u8]>::to_vec).collect::<Vec<_>>();
    for document in [
        json!(PUZZLES.map(digits)),
        json!(PUZZLES.map(rows)),
        json!({"easy": [a, b], "hard": [c], "more": [], "name": "Three", "stars": [1, 2, 5]}),
        json!({"a": a, "b": b, "c": c}),
        json!({"puzzles": PUZZLES, "solutions": SOLUTIONS}),
        json!({"a": SOLUTIONS, "b": PUZZLES}),
        json!({"puzzle": {"0": a, "1": b, "2": c}, "solution": {"0": x, "1": y, "2": z}}),
        json!({"columns": ["full", "start"], "data": [[x, a], [y, b], [z, c]]}),
        json!({"pack": {"grids": PUZZLES.map(|it| json!({"value": rows(it), "full": rows(x)}))}}),
        json!({"1": {"puzzle": a}, "2": {"puzzle": b}, "3": {"puzzle": c, "steps": [a, b]}}),
    ] {
        for text in [format!("{document}"), format!("{document:#}").replace('"', "'")] {
            on_file("solve", &text).gives(0, &lines(&SOLUTIONS));
        }
    }
    for one in [json!(rows(a)), json!(digits(a)), json!({"board": rows(a), "full": x})] {
        pipe("solve", format!("{one:#}")).gives(0, &lines(&[x]));
    }
    let links = json!(PUZZLES.map(|it| format!("https://example.org/?s={x}&p={it}")));
    on_file("solve", format!("const links = {links};")).gives(0, &lines(&SOLUTIONS));
    let chat = json!({"messages": [{"content": format!("Solve:\n{a}")}, {"content": x}]});
    on_file("verify", format!("{chat}\n{chat}")).gives(0, "correct\ncorrect\n");
    for first in ["// exported", "Exported today"] {
        let text = format!("{first}\n{:#}", json!([{"puzzle": a, "solution": y}]));
        on_file("solve", text).gives(0, &lines(&[x]));
    }
    on_file("solve", "[]").gives(0, "");
}

#[test]
fn the_limit_is_on_a_record_and_not_on_the_document() {
    let (puzzles, count) = (vec![SOLUTIONS[0].replacen('1', ".", 1); 20_000], 20_000);
    let (solutions, ids) = (vec![SOLUTIONS[1]; count], vec![1_000_000_000; 6 * count]);
    let text = json!({"ids": ids, "puzzles": puzzles, "solutions": solutions}).to_string();
    for run in [on_file("check", &text), pipe("check", gzip(text.as_bytes()))] {
        assert!(run.exits(0).out == "unique\n".repeat(count));
    }
    on_file("check --skip 19999", &text).gives(0, "unique\n");
    let long = json!([PUZZLES[0], "x".repeat(1 << 20)]).to_string();
    on_file("check", long).gives(2, "unique\n").says("longer than the limit");
}

#[test]
fn a_document_that_is_cut_off_is_an_error() {
    for text in [format!("[\"{}\", ", PUZZLES[0]), format!("<pack><game>{}</game>", PUZZLES[0])] {
        on_file("check", text).gives(2, "unique\n").says("cut off");
    }
}

#[test]
fn the_records_of_a_document_are_printed_as_json_lines() {
    let (puzzle, solution) = (PUZZLES[0], SOLUTIONS[0]);
    let text = format!("{:#}", json!([{"id": 1, "puzzle": puzzle}, puzzle]));
    let kept = on_file("solve --format keep", &text).exits(0).out.clone();
    let kept: Vec<serde_json::Value> =
        kept.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    assert_eq!(
        kept[0],
        json!({"id": 1, "puzzle": puzzle, "solution": solution, "status": "solved"})
    );
    assert_eq!(kept[1], json!({"puzzle": puzzle, "solution": solution, "status": "solved"}));
    for command in ["check --only unique", "shuffle --seed 1"] {
        pipe("check", &on_file(command, &text).out).gives(0, "unique\nunique\n").says("JSON Lines");
    }
    let places = on_file("check --format csv", &text).out;
    assert!(places.contains("\n2,") && places.contains("\n6,"), "{places}");
    on_file("check --shard 1/2", &text).gives(2, "").says("a record a line");
}

#[test]
fn an_element_holds_its_puzzle_as_an_attribute_or_as_text() {
    let ([a, b, c], [x, ..]) = (PUZZLES, SOLUTIONS);
    let text = format!(
        "<?xml version='1.0'?>\n<!-- <puzzle>{c}</puzzle> -->\n<pack>\n\
         <game><solution>{x}</solution><puzzle>\n{a}\n</puzzle></game>\n\
         <game><puzzle/></game><game><puzzle level='a > b'><![CDATA[{b}]]></puzzle></game></pack>"
    );
    on_file("solve", text).gives(2, &lines(&[x, "malformed", SOLUTIONS[1]])).says("in:7: ");
    let levels = format!("<pack><easy>{a}</easy><hard>{b}</hard><hard>{c}</hard></pack>");
    on_file("solve", levels).gives(0, &lines(&SOLUTIONS));
}

#[test]
fn references_and_the_declared_encoding_are_honoured() {
    let rows: Vec<_> = (0..9).map(|row| &PUZZLES[0][9 * row..][..9]).collect();
    let text = format!("<game data='{}'/>", rows.join("&#10;").replace('.', "&#x2e;"));
    on_file("solve", text).gives(0, &lines(&SOLUTIONS[..1]));
    let start = b"<?xml version='1.0' encoding='ISO-8859-1'?><game>";
    let dots: Vec<_> = PUZZLES[0].bytes().map(|it| if it == b'.' { 0xb7 } else { it }).collect();
    on_file("solve", [start, &dots[..], b"</game>"].concat()).gives(0, &lines(&SOLUTIONS[..1]));
}

#[test]
fn a_record_that_is_not_json_is_malformed() {
    let record = |tail: &str| format!("{{\"puzzle\": \"{}\"{tail}}}\n", PUZZLES[0]);
    for tail in [r#" "x": 1"#, ",", r#", "x": 01"#, r#", "x": [1 2]"#, r#", "x": "\q""#, ", x: 1"] {
        let text = record("") + &record(tail);
        on_file("check", &text).gives(2, "unique\nmalformed\n").says("not valid JSON");
        for line in on_file("check --format keep", &text).out.lines() {
            serde_json::from_str::<serde_json::Value>(line).expect(line);
        }
    }
    let python = record(r#", 'x': [NaN, -Infinity, None, True], "it's": 'a "b" \' c'"#);
    on_file("check", python).gives(0, "unique\n");
}
