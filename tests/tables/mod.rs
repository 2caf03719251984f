//! Parquet and .npy, in and out, in the real binary.

#![cfg(feature = "cli")]

#[cfg(feature = "parquet")]
mod copies;
mod npy;
#[cfg(feature = "parquet")]
mod parquet;

use crate::common::Folder;

/// Checks that the shards and the skips of a table add up to the whole run.
fn parts_add_up(folder: &Folder, inputs: &str) {
    let run = |options: &str| folder.run(&format!("shuffle --seed 1 {inputs} {options}")).out;
    let (whole, csv) = (run("-j3"), |options: &str| {
        folder.run(&format!("check --format csv {inputs} {options}")).out
    });
    assert!(whole.lines().count() > 3);
    assert!((1..=5).map(|shard| run(&format!("--shard {shard}/5"))).collect::<String>() == whole);
    assert!((1..=3).map(|shard| csv(&format!("--shard {shard}/3"))).collect::<String>() == csv(""));
    assert!(run("--skip 2").lines().eq(whole.lines().skip(3)));
}
