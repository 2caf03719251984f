use super::{clues, out};
use crate::common::pipe;

fn generate(arguments: &str) -> String {
    out(&format!("generate --seed 9 {arguments}"), "")
}

#[test]
fn puzzles_are_unique_minimal_and_distinct() {
    let csv = generate("-n 300 --format csv");
    assert!(csv.starts_with("puzzle,solution,clues\n"));
    assert_eq!(out("minimize --check --engine dlx", &csv), "minimal\n".repeat(300));
    assert_eq!(out("verify", &csv), "correct\n".repeat(300));
    assert_eq!(out("dedupe", &csv), csv);
}

#[test]
fn every_format_and_shape_is_read_back() {
    for options in ["--format pair --box 3x2", "--format jsonl --box 3x4", "--format csv --box 2x2"]
    {
        let shape = options.rsplit(' ').next().unwrap();
        let text = generate(&format!("-n 3 {options}"));
        assert_eq!(out(&format!("verify --box {shape}"), &text), "correct\n".repeat(3));
        assert_eq!(out(&format!("check --box {shape}"), &text), "unique\n".repeat(3));
    }
    assert_eq!(out("check", &generate("--box 5x5 --clues 400")), "unique\n");
}

#[test]
fn threads_length_shards_and_skips_change_no_byte() {
    let whole = generate("-n 200 --clues 24-26 --format csv -j 1");
    let part = |options: &str| generate(&format!("--clues 24-26 --format csv {options}"));
    assert_eq!(part("-n 200 -j 5"), whole);
    assert_eq!(part("-n 30 --engine dlx") + &part("-n 200 --skip 30"), whole);
    assert_eq!(["1/3", "2/3", "3/3"].map(|k| part(&format!("-n 200 --shard {k}"))).concat(), whole);
    assert_ne!(out("generate --seed 10", ""), generate(""));
}

#[test]
fn a_chosen_seed_is_reported_and_repeats_the_run() {
    let run = pipe("generate -n 2 -q", "");
    let seed = run.err.trim().rsplit(' ').next().unwrap();
    assert_eq!(out(&format!("generate -n 2 --seed {seed}"), ""), run.out);
    assert_ne!(out("generate -n 2", ""), run.out);
}

#[test]
fn clues_and_symmetry_are_as_asked() {
    for puzzle in generate("-n 20 --clues 27-31 --symmetry rotate180").lines() {
        assert!((27..=31).contains(&clues(puzzle)), "{puzzle}");
        let blanks = puzzle.chars().map(|symbol| symbol == '.');
        assert!(blanks.clone().eq(blanks.rev()), "{puzzle}");
    }
}

#[test]
fn the_level_is_that_of_rate() {
    for level in ["easy", "medium", "hard", "expert", "extreme"] {
        let ratings = out("rate", &generate(&format!("-n 3 --level {level}")));
        let levels: Vec<_> = ratings.lines().filter_map(|line| line.split(' ').nth(1)).collect();
        assert_eq!(levels, [level; 3]);
    }
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    for (options, code, message) in [
        ("--clues 10-16", 2, "from 17 to 81 clues"),
        ("--clues 30-20", 2, "rising range"),
        ("--clues 30 --symmetry rotate90", 2, "symmetry"),
        ("--box 2x3 --level easy", 2, "only 9x9"),
        ("--box 2x3 --engine lanes", 2, "only 3x3 boxes"),
        ("-n 2 --skip 3", 2, "only 2"),
        ("-n 1000 --clues 17 --max-attempts 500", 1, "500 attempts"),
        ("--clues 79-80 --level hard --max-attempts 500", 1, "--max-attempts"),
        ("--box 5x5", 2, "312 clues or more with --clues"),
        ("--box 5x5 --max-guesses 20", 1, "--clues"),
    ] {
        pipe(&format!("generate --seed 1 {options}"), "").gives(code, "").says(message);
    }
    pipe("generate -n 4 --shard 1/2", "").gives(2, "").says("need --seed");
}

#[test]
fn a_technique_or_a_score_chooses_the_puzzles_and_adds_their_rating() {
    for (options, ratings) in [
        ("--technique xy-wing", &["4.4 hard xy-wing"][..]),
        (
            "--technique locked,naked-single --level medium",
            &["2.0 medium pointing", "2.2 medium claiming"],
        ),
        ("--score 1.75-2 --clues 25-30", &["1.8 easy naked-single", "2.0 medium pointing"]),
        ("--score 3", &["3.0 medium hidden-pair"]),
    ] {
        let generate =
            |format| out(&format!("generate --seed 1 -n 30 {options} --format {format}"), "");
        let (csv, jsonl) = (generate("csv"), generate("jsonl"));
        let rated = out("rate", &csv);
        assert!(rated.lines().all(|it| ratings.contains(&it)), "{options}: {rated}");
        assert!(ratings.iter().all(|it| rated.contains(it)), "{options}: {rated}");
        assert!(csv.starts_with("puzzle,solution,clues,score,level,technique\n"));
        for ((row, object), rating) in csv.lines().skip(1).zip(jsonl.lines()).zip(rated.lines()) {
            let (puzzle, solution) = (&row[..81], &row[82..163]);
            assert_eq!(row[164..], format!("{},{}", clues(puzzle), rating.replace(' ', ",")));
            let [score, level, technique] = rating.split(' ').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let expected = serde_json::json!({
                "puzzle": puzzle, "solution": solution, "clues": clues(puzzle),
                "score": score.parse::<f64>().unwrap(), "level": level, "technique": technique,
            });
            assert_eq!(object.parse::<serde_json::Value>().unwrap(), expected);
        }
    }
    let unrated = out("generate --seed 1 --box 2x2 --clues 9 --format jsonl", "");
    assert!(unrated.ends_with("\",\"clues\":9}\n"), "{unrated}");
}

#[test]
fn a_difficulty_that_no_puzzle_has_is_refused_at_once() {
    for (options, cause) in [
        ("--technique x-wing --level easy", "no rating suits"),
        ("--technique x-wing --score 5-6", "no rating suits"),
        ("--score 12.1-20", "no rating suits"),
        ("--score 4.41-4.49", "no rating suits"),
        ("--score 5-4", "rising range"),
        ("--score nan", "rising range"),
        ("--technique xwing", "x-wing"),
        ("--score 2 --box 2x3", "only 9x9"),
    ] {
        crate::common::pipe(&format!("generate {options}"), "").gives(2, "").says(cause);
    }
}
