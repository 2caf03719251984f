//! Continuing a run that was interrupted or killed, in the real binary.

#![cfg(all(feature = "cli", target_os = "linux"))]

mod common;

use std::io::Write;
use std::time::Duration;

use common::{Folder, PUZZLES, SOLUTIONS, finish, lines, signal, wait_until};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const COMMANDS: [&str; 22] = [
    "solve",
    "solve --format pair",
    "solve --format keep",
    "solve --format csv",
    "solve --format jsonl",
    "solve --format grid",
    "solve --format numbers",
    "check",
    "check --only unique,malformed",
    "count --limit 3",
    "rate --format csv",
    "verify --format keep",
    "minimize",
    "canon",
    "solve --all --format csv",
    "minimize --all",
    "neighbors --format pair",
    "dedupe",
    "shuffle --seed 1",
    "shuffle --seed 1 --copies 300",
    "explain --next",
    "explain --next --format jsonl",
];

/// Rows with line breaks inside quotes, repeats, a comment, and a malformed puzzle near the start.
fn rows() -> Vec<String> {
    let row = |index: usize| {
        let puzzle = if index == 1 { "garbled" } else { PUZZLES[index / 2 % 3] };
        let comment = if index == 7 { "# a comment\n" } else { "" };
        format!("{comment}{puzzle},{},\"note\n{index}\"\n", SOLUTIONS[index / 2 % 3])
    };
    (0..12).map(row).collect()
}

fn table(count: usize) -> String {
    "puzzle,solution,note\n".to_owned() + &rows()[..count].concat()
}

fn noted_records(folder: &Folder) -> u64 {
    let note = std::fs::read(folder.path("out.partial.json")).unwrap_or_default();
    let note = serde_json::from_slice::<serde_json::Value>(&note).unwrap_or_default();
    note["records"].as_u64().unwrap_or(0)
}

/// Feeds a run the first `count` rows, and stops it once it has noted some progress.
fn stop(folder: &Folder, arguments: &str, count: usize, signal_name: &str) {
    let (before, mut child) = (noted_records(folder), folder.spawn(&format!("{arguments} -o out")));
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(table(count).as_bytes()).unwrap();
    wait_until(|| noted_records(folder) > before);
    signal(&child, signal_name);
    finish(child);
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_an_uninterrupted_one() {
    for command in COMMANDS {
        let (folder, resume) = (Folder::new(), format!("{command} --resume"));
        let whole = folder.pipe(command, table(12));
        for count in [3, 6, 10] {
            stop(&folder, &resume, count, "KILL");
        }
        folder.pipe(&format!("{resume} -o out"), table(12)).gives(2, "").says("resumed after");
        assert!(folder.read("out") == whole.out, "{command}");
        assert_eq!(folder.names(), ["out"]);
    }
}

#[test]
fn generating_is_killed_at_random_moments() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for format in ["line", "pair", "csv", "jsonl"] {
        let (folder, command) =
            (Folder::new(), format!("generate -n 600 --seed 5 --format {format}"));
        for _ in 0..4 {
            let mut child = folder.spawn(&format!("{command} -o out --resume"));
            std::thread::sleep(Duration::from_millis(random.next_u64() % 80));
            child.kill().and(child.wait()).unwrap();
        }
        folder.run(&format!("{command} -o out --resume")).gives(0, "");
        assert!(folder.read("out") == folder.run(&command).out, "{format}");
    }
}

#[test]
fn a_partial_file_may_be_cut_or_damaged_anywhere() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for command in COMMANDS {
        let (folder, resume) = (Folder::new(), format!("{command} --resume"));
        let whole = folder.pipe(command, table(12)).out;
        stop(&folder, &resume, 4, "TERM");
        stop(&folder, &resume, 9, "TERM");
        let (partial, note) = (folder.read("out.partial"), folder.read("out.partial.json"));
        for round in 0..4 {
            let mut left =
                partial.as_bytes()[..random.next_u64() as usize % partial.len()].to_vec();
            // After a power cut, a file may have its length and zeros for its content.
            left.resize(if round == 0 { partial.len() } else { left.len() }, 0);
            folder.write("out.partial", left);
            folder.write("out.partial.json", &note);
            folder.pipe(&format!("{resume} -o out"), table(12)).gives(2, "");
            assert!(folder.read("out") == whole, "{command}");
        }
    }
}

#[test]
fn the_results_of_another_run_are_not_continued() {
    let edited = table(12).replacen("196432578", "196432587", 1);
    let folder = Folder::new().with("in", table(12)).with("edited", edited);
    stop(&folder, "solve --format pair", 5, "INT");
    let (skip, partial) = (noted_records(&folder), folder.read("out.partial"));
    for (arguments, cause) in [
        ("check --format pair in", "another run, `solve --format pair`"),
        ("solve in", "another run"),
        ("solve --format pair --unique in", "another run"),
        ("solve --format pair --column 2 in", "another run"),
        ("solve --format pair edited", "another input"),
    ] {
        for how in ["--resume".into(), format!("--skip {skip}")] {
            folder.run(&format!("{arguments} -o out {how}")).gives(2, "").says(cause);
            assert_eq!(folder.read("out.partial"), partial);
        }
    }
    folder
        .run("solve --format=pair --engine auto -q -j3 --cross-check ./in -o out --resume")
        .gives(2, "");
    assert_eq!(folder.read("out"), folder.run("solve --format pair in").out);
}

#[test]
fn seeds_and_other_files_are_part_of_a_run() {
    let folder = Folder::new().with("in", table(12)).with("seen", PUZZLES[2]);
    stop(&folder, "shuffle --seed 1", 3, "INT");
    folder.run("shuffle --seed 2 in -o out --resume").gives(2, "").says("`shuffle --seed 1`");
    folder.run("shuffle in -o out --resume").gives(2, "").says("need --seed");
    std::fs::remove_file(folder.path("out.partial.json")).unwrap();
    stop(&folder, "dedupe --against seen", 3, "INT");
    folder.write("seen", PUZZLES[0]);
    folder.run("dedupe --against seen in -o out --resume").gives(2, "").says("other files");
}

#[test]
fn generating_goes_on_with_more_effort_or_for_longer() {
    let folder = Folder::new();
    let command = "generate --seed 3 --clues 24";
    folder.run(&format!("{command} -n 30 --max-attempts 3 -o out")).gives(1, "").says("--skip");
    folder
        .run("generate --seed 3 --clues 25 -n 30 -o out --resume")
        .gives(2, "")
        .says("another run");
    folder.run(&format!("{command} -n 40 -o out --resume")).gives(0, "").says("resumed after");
    assert_eq!(folder.read("out"), folder.run(&format!("{command} -n 40")).out);
}

#[test]
fn a_partial_file_with_no_note_may_end_inside_quotes() {
    let folder = Folder::new().with("in", table(4));
    let whole = folder.run("check --format keep in").out;
    for (cut, _) in whole.match_indices('\n') {
        folder.write("out.partial", &whole[..=cut]);
        folder.run("check --format keep in -o out --resume");
        assert_eq!(folder.read("out"), whole, "cut at {cut}");
    }
}

#[test]
fn resuming_needs_a_file() {
    let folder = Folder::new().with("in", lines(&PUZZLES));
    folder.run("solve in --resume").gives(2, "").says("--output");
    folder.run("solve in --resume -o -").gives(2, "").says("a regular file");
    folder.run("solve in --resume -o out").gives(0, "");
    assert_eq!(folder.read("out"), lines(&SOLUTIONS));
}

mod released {
    use super::*;

    /// A copy of what released versions wrote.
    fn samples() -> Folder {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released"));
        files.unwrap().map(|it| it.unwrap()).fold(Folder::new(), |folder, file| {
            folder.with(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap())
        })
    }

    #[test]
    fn its_partial_files_are_continued() {
        for (options, output) in
            [("--only unique", "unique.csv"), ("--format pair", "verdicts.txt")]
        {
            for how in ["--skip 4", "--resume"] {
                let (folder, command) = (samples(), format!("check puzzles.csv {options}"));
                let run = folder.run(&format!("{command} -o {output} {how}"));
                run.gives(1, "").says("2 puzzles in");
                assert_eq!(folder.read(output), folder.run(&command).out);
            }
        }
    }

    /// The run that left the two files was killed after four records, with a checkpoint at the first.
    #[test]
    fn a_note_of_version_2_is_continued() {
        let (folder, command) = (samples(), "shuffle puzzles.csv --copies 2");
        let resume = |seed| folder.run(&format!("{command} --seed {seed} -o copies.csv --resume"));
        resume(8).gives(2, "").says("another run");
        resume(7).gives(0, "").says("5 puzzles in");
        assert_eq!(folder.read("copies.csv"), folder.run(&format!("{command} --seed 7")).out);
    }

    #[test]
    fn its_csv_goes_on_with_the_columns_that_it_has() {
        let folder = samples();
        folder.run("generate -n 4 --seed 1 --format csv -o generated.csv --resume").gives(0, "");
        let pairs = folder.run("generate -n 4 --seed 1 --format pair").out;
        assert_eq!(folder.read("generated.csv"), format!("puzzle,solution\n{pairs}"));
    }

    #[test]
    fn its_summary_keeps_every_key_and_meaning() {
        let folder = samples();
        folder.run("check puzzles.csv --cross-check --stats-json new.json").exits(1);
        let read = |name| serde_json::from_str::<serde_json::Value>(&folder.read(name)).unwrap();
        let (old, new) = (read("summary.json"), read("new.json"));
        for (key, value) in old.as_object().unwrap() {
            assert_eq!(std::mem::discriminant(value), std::mem::discriminant(&new[key]), "{key}");
        }
        for key in ["version", "complete", "puzzles", "statuses", "bytes", "engine", "cross_check"]
        {
            assert_eq!(old[key], new[key], "{key}");
        }
    }
}
