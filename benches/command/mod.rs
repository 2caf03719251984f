//! Timing the built command on a file.

use std::fs;
use std::process::{Command, Stdio};

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use tempfile::NamedTempFile;

/// Enough that starting the process hardly counts.
pub const PUZZLES: usize = 200_000;

pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(PUZZLES as u64));
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group
}

/// Times `ninefold ARGUMENTS FILE`, which must succeed, where the file holds `input`.
pub fn time(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, arguments: &str, input: &[u8]) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(arguments.split(' ')).arg("-q").arg(file.path()).stdout(Stdio::null());
    group.bench_function(name, |timer| timer.iter(|| assert!(command.status().unwrap().success())));
}
