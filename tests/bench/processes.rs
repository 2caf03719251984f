//! What a solver's processes may use, and that none of them is left behind.

use std::io::Read;
use std::process::Command;

use super::setup::{QUICKLY, sets};

/// Runs `bench` against a rival whose child holds the named pipe `alive` open for ten minutes, and
/// returns the exit code once that child is gone.
fn after_a_lingering_child(then: &str, options: &str, signal: Option<&str>) -> Option<i32> {
    let script = format!("exec 3> alive; (trap '' INT TERM HUP; sleep 600; echo >&3) & {then}");
    let folder = sets().script("rival", &script);
    assert!(Command::new("mkfifo").arg(folder.path("alive")).status().unwrap().success());
    let mut bench = folder.command(&format!("bench hard.txt --vs 'sh rival' {options}"));
    let mut bench = bench.env("TMPDIR", folder.path("")).spawn().unwrap();
    // Opening waits for the rival to start, and reading for the last of its processes to end.
    let mut pipe = std::fs::File::open(folder.path("alive")).unwrap();
    if let Some(signal) = signal {
        let kill = format!("kill -{signal} {}", bench.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0, "the child slept to its end");
    bench.wait().unwrap().code()
}

#[test]
fn a_rivals_children_end_with_it() {
    assert_eq!(after_a_lingering_child("wait", "--timeout 2", None), Some(0));
    assert_eq!(after_a_lingering_child("exit 9", "", None), Some(0));
}

#[test]
fn a_rivals_children_end_on_any_signal_to_bench() {
    for (signal, code) in [("INT", Some(130)), ("TERM", Some(143)), ("KILL", None)] {
        assert_eq!(after_a_lingering_child("wait", "", Some(signal)), code);
    }
}

#[test]
fn output_is_capped_however_fast_it_is_written() {
    // The last makes 20 GB at once, as a hole that takes no room on the disk.
    for script in ["yes", "yes >&2", "dd if=/dev/zero bs=1048576 seek=20000 count=1"] {
        let report = sets().script("rival", script).json("hard.txt --vs 'sh rival'");
        assert_eq!(report["races"][0]["reason"], "far more output than the answers need");
    }
}

#[test]
fn each_side_has_a_peak_of_memory_of_its_own() {
    let hoard = "dd if=/dev/zero of=/dev/null bs=67108864 count=1; $ninefold check -q";
    let folder = sets().script("rival", hoard);
    let race = &folder.json(&format!("hard.txt {QUICKLY} --vs 'sh rival'"))["races"][0];
    let [ours, theirs] =
        ["our_peak_bytes", "rival_peak_bytes"].map(|it| race[it].as_u64().unwrap());
    assert!(0 < ours && ours < theirs && (64 << 20..128 << 20).contains(&theirs), "{race}");
}
