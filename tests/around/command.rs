use super::{MINIMAL, MULTIPLE};
use crate::common::{Folder, PUZZLES, SOLUTIONS, input, lines, on_file, pipe};

const TWO: &str = "12343412.1.3.3.1";

#[test]
fn each_result_is_tied_to_its_source() {
    let text = lines(&[TWO, "11..............", "123....4........", "1.....2..3.....4"]);
    let run =
        |format: &str| pipe(&format!("solve --all --engine backtrack --format {format}"), &text);
    let solutions = ["1234341221434321", "1234341241232341"];
    let expected = [solutions[0], solutions[1], "invalid", "unsolvable", "1243342143122134"];
    run("line").gives(1, &lines(&expected)).says("results       3");
    assert!(
        run("pair").out.starts_with(&format!("{TWO},{}\n{TWO},{}\n", solutions[0], solutions[1]))
    );
    let (csv, header) = (run("csv").out, "line,puzzle,status,answer,guesses,number");
    assert!(
        csv.starts_with(header) && csv.contains(&format!("\n1,{TWO},solved,{},,2\n", solutions[1]))
    );
    assert!(run("jsonl").out.lines().nth(1).unwrap().ends_with(r#""number":2}"#));
}

#[test]
fn reaching_a_limit_that_was_given_is_in_the_summary() {
    for (command, puzzle) in [("solve", &".".repeat(81)[..]), ("minimize", SOLUTIONS[0])] {
        let run = pipe(&format!("{command} --all --limit 5"), lines(&[puzzle, PUZZLES[0]]));
        assert_eq!(run.exits(0).says("1 puzzle reached --limit").out.lines().count(), 6);
    }
    assert_eq!(pipe("solve --all -q", TWO).exits(0).err, "");
}

#[test]
fn a_budget_and_a_second_engine_judge_a_puzzle_before_it_is_listed() {
    pipe("solve --all --max-guesses 10", ".".repeat(81)).gives(1, "gave-up\n");
    pipe("solve --all --cross-check", TWO).exits(0).says("1 agreed");
    pipe("neighbors --cross-check", TWO).gives(2, "").says("pipe its results");
    pipe("minimize --all", TWO).gives(1, "multiple\n");
}

#[test]
fn the_order_does_not_depend_on_threads_or_the_back_end() {
    let seeds = MINIMAL.lines().take(8).collect::<Vec<_>>();
    let folder = Folder::new().with("multiple", MULTIPLE).with("seeds", lines(&seeds));
    folder.write("expanded", folder.run("neighbors --minus 0 --plus 1 seeds").out);
    for command in
        ["solve --all --limit 2000 multiple", "minimize --all expanded", "neighbors seeds"]
    {
        let alone = folder
            .command(&format!("{command} -j1"))
            .env("NINEFOLD_BACKEND", "portable")
            .output()
            .unwrap();
        let run = folder.run(&format!("{command} -j3"));
        assert!(run.out.lines().count() > 100 && run.out.as_bytes() == alone.stdout, "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_neighbours_of_a_large_seed_stream_out_in_little_memory() {
    let seed = pipe("generate --box 5x5 --clues 500 --seed 1", "").out;
    let folder = Folder::new().with("seed", seed);
    for plus in ["1", "2"] {
        let script =
            r#"ulimit -d 100000; "$0" neighbors -q -j1 --minus 2 --plus $1 seed | head -1"#;
        let run = std::process::Command::new("sh")
            .args(["-c", script, env!("CARGO_BIN_EXE_ninefold"), plus])
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(run.stdout.len(), 626, "{}", String::from_utf8_lossy(&run.stderr));
    }
}

#[test]
fn a_seed_that_gives_up_leaves_the_rest_of_its_search_undone() {
    let seeds = lines(&[&".".repeat(81), &".".repeat(81)]);
    pipe("neighbors --minus 0 --plus 9 --max-guesses 1", seeds).gives(1, "gave-up\ngave-up\n");
}

#[test]
fn puzzles_that_stall_the_lanes_are_listed_too() {
    let awkward = std::fs::read(input("awkward.txt")).unwrap();
    let listed = on_file("solve --all --limit 50 --format csv", &awkward).out;
    let rows: Vec<Vec<_>> = listed.lines().skip(1).map(|row| row.split(',').collect()).collect();
    let counts = on_file("count --limit 50", &awkward).out;
    assert_eq!(rows.chunk_by(|a, b| a[0] == b[0]).count(), counts.lines().count());
    for (rows, count) in rows.chunk_by(|a, b| a[0] == b[0]).zip(counts.lines()) {
        let solved = rows.iter().filter(|row| row[2] == "solved").map(|row| row[3]);
        let distinct = solved.collect::<std::collections::HashSet<_>>().len();
        assert_eq!(distinct, count.trim_end_matches('+').parse().unwrap_or(0));
    }
}

#[test]
fn singles_leave_what_needs_more() {
    let text = lines(&["1.....2..3.....4", TWO, "123....4........", "11.............."]);
    pipe("solve --singles", &text)
        .gives(1, &lines(&["1243342143122134", TWO, "unsolvable", "invalid"]));
    pipe("solve --singles --only ok", &text).gives(1, &lines(&[TWO]));
}

#[cfg(unix)]
#[test]
fn the_loop_in_the_manual_finds_new_minimal_puzzles() {
    let manual = include_str!("../../docs/searching.md");
    let script = manual.split("```").filter_map(|block| block.strip_prefix("sh\n")).last().unwrap();
    let folder =
        Folder::new().with("seeds.txt", &include_str!("../../src/bench/sets/hard.txt")[..82]);
    // The seed is not extreme, and Explainer's scale is slow without optimisation.
    let script = &script.replace("--at-least 2", "--at-least 1").replace("explainer", "own");
    let script = &script.replace("--all", "--all --limit 3");
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = std::process::Command::new("sh");
    let run = shell
        .args(["-ec", script])
        .current_dir(folder.path(""))
        .env("PATH", path)
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    let found = folder.read("found.txt");
    assert!(found.lines().count() > 10);
    folder.run("minimize --check found.txt").gives(0, &"minimal\n".repeat(found.lines().count()));
    folder.run("dedupe found.txt --against seeds.txt").gives(0, &found);
    assert_eq!(folder.read("rated.csv").lines().count(), 1 + found.lines().count());
}
