//! The whole command, from a file to its output.

mod command;

use criterion::{Criterion, criterion_group, criterion_main};

const SETS: [(&str, &str); 2] = [
    ("easy", include_str!("../src/bench/sets/easy.txt")),
    ("minimal", include_str!("../src/bench/sets/minimal.txt")),
];

fn pipeline(criterion: &mut Criterion) {
    let mut group = command::group(criterion, "pipeline");
    for (set, text) in SETS {
        let input = text.repeat(command::PUZZLES / text.lines().count());
        for arguments in
            ["solve -j 1", "solve", "check", "solve --format csv", "solve --format jsonl"]
        {
            command::time(&mut group, &format!("{set}/{arguments}"), arguments, input.as_bytes());
        }
    }
    group.finish();
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
