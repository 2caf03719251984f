//! Reading puzzles, in the library and in each common layout of the command.

mod command;

use std::hint::black_box;
use std::io::Write;

use criterion::{Criterion, criterion_group, criterion_main};
use flate2::{Compression, write::GzEncoder};
use ninefold::Grid;

/// A full grid leaves the engine next to nothing to do.
const FULL: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn grid(criterion: &mut Criterion) {
    criterion.bench_function("parsing/Grid", |timer| {
        timer.iter(|| black_box(FULL).parse::<Grid>().unwrap());
    });
}

fn layouts(criterion: &mut Criterion) {
    let many = |record: String| record.repeat(command::PUZZLES).into_bytes();
    let lines = many(format!("{FULL}\n"));
    let rows: String = (0..9).map(|row| format!("{}\n", &FULL[9 * row..][..9])).collect();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&lines).unwrap();
    let inputs = [
        ("csv", [b"puzzle,solution\n".into(), many(format!("{FULL},{FULL}\n"))].concat()),
        ("jsonl", many(format!("{{\"puzzle\":\"{FULL}\"}}\n"))),
        ("blocks", many(format!("{rows}\n"))),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd::encode_all(&*lines, 1).unwrap()),
        ("lines", lines),
    ];
    let mut group = command::group(criterion, "parsing");
    for (layout, input) in inputs {
        command::time(&mut group, layout, "check -j 1", &input);
    }
    group.finish();
}

criterion_group!(benches, grid, layouts);
criterion_main!(benches);
