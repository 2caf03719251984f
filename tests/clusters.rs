//! The recipes of docs/clusters.md, run as they are written there.

#![cfg(all(unix, feature = "cli"))]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const MANUAL: &str = include_str!("../docs/clusters.md");
const RATE_AT_ONCE: &str = "ninefold rate puzzles.txt --format csv || [ $? -eq 1 ]";

/// The first shell block of the manual that holds `words`.
fn recipe(words: &str) -> &'static str {
    let mut blocks = MANUAL.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    blocks.find(|block| block.contains(words)).unwrap()
}

fn folder_with(sets: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("puzzles.txt"), sets.concat()).unwrap();
    folder
}

/// What a script prints, with the command on its path.
fn shell(folder: &TempDir, script: &str) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let output = (Command::new("sh").args(["-ec", script]).current_dir(folder))
        .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

const MINIMAL: &str = include_str!("../src/bench/sets/minimal.txt");
const MULTIPLE: &str = include_str!("../src/bench/sets/multiple.txt");

#[test]
fn the_tasks_of_a_job_array_add_up_to_one_run() {
    let folder = folder_with(&[MINIMAL, MULTIPLE]);
    for task in 1..=16 {
        let variables = format!("SLURM_CPUS_PER_TASK=2 SLURM_ARRAY_TASK_ID={task}");
        shell(&folder, &format!("{variables}\n{}", recipe("#SBATCH --array=1-16")));
    }
    let joined = shell(&folder, &format!("{}cat rated.csv", recipe("xargs cat")));
    assert_eq!(joined.lines().count(), 201);
    assert_eq!(joined, shell(&folder, RATE_AT_ONCE));
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_gives_the_output_of_one_run() {
    let folder = folder_with(&[MINIMAL]);
    let rated = shell(&folder, &format!("{}cat rated.csv", recipe("order ninefold rate")));
    assert_eq!(rated.lines().count(), 101);
    assert_eq!(rated, shell(&folder, RATE_AT_ONCE));
    let new = shell(&folder, &format!("{}cat new.txt", recipe("order ninefold generate")));
    assert_eq!(new, shell(&folder, "ninefold generate -n 1000 --seed 7"));
}
