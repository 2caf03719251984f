//! The recipes of docs/clusters.md, run as they are written there.

#![cfg(all(unix, feature = "cli"))]

use crate::common::Folder;

const MANUAL: &str = include_str!("../docs/clusters.md");
const MINIMAL: &str = include_str!("../src/bench/sets/minimal.txt");
const MULTIPLE: &str = include_str!("../src/bench/sets/multiple.txt");

/// The first shell block of the manual that holds `words`.
fn recipe(words: &str) -> &'static str {
    let mut blocks = MANUAL.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    blocks.find(|block| block.contains(words)).unwrap()
}

fn with_puzzles() -> Folder {
    Folder::new().with("puzzles.txt", [MINIMAL, MULTIPLE].concat())
}

#[track_caller]
fn assert_rated_as_by_one_run(folder: &Folder) {
    assert_eq!(folder.read("rated.csv").lines().count(), 201);
    folder.run("rate puzzles.txt --format csv").gives(1, &folder.read("rated.csv"));
}

#[test]
fn the_tasks_of_a_job_array_add_up_to_one_run() {
    let folder = with_puzzles();
    for task in 1..=16 {
        let variables = format!("SLURM_CPUS_PER_TASK=2 SLURM_ARRAY_TASK_ID={task}");
        folder.shell(&format!("{variables}\n{}", recipe("#SBATCH --array=1-16"))).exits(0);
    }
    folder.shell(recipe("xargs cat")).exits(0);
    assert_rated_as_by_one_run(&folder);
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_gives_the_output_of_one_run() {
    let folder = with_puzzles();
    folder.shell(recipe("parallel")).exits(0);
    assert_rated_as_by_one_run(&folder);
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_fails_if_a_shard_crashes() {
    use std::os::unix::fs::PermissionsExt;
    let real = env!("CARGO_BIN_EXE_ninefold");
    let crashing =
        format!("#!/bin/sh\ncase $* in *' 5/16') kill -KILL $$; esac\nexec '{real}' \"$@\"\n");
    let folder = with_puzzles().with("ninefold", crashing);
    std::fs::set_permissions(folder.path("ninefold"), PermissionsExt::from_mode(0o755)).unwrap();
    let run = folder.shell(&format!("PATH=$PWD:$PATH\n{}", recipe("parallel")));
    assert_ne!(run.says("5/16").code, Some(0));
    assert!(!folder.path("rated.csv").exists());
}
