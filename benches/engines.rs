//! Each engine on each class of puzzle, on one thread, through the library.

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ninefold::{Engine, Grid, Shape, Solver};

const SETS: [(&str, &str); 5] = [
    ("easy", include_str!("../src/bench/sets/easy.txt")),
    ("minimal", include_str!("../src/bench/sets/minimal.txt")),
    ("hard", include_str!("../src/bench/sets/hard.txt")),
    ("unsolvable", include_str!("../src/bench/sets/unsolvable.txt")),
    ("multiple", include_str!("../src/bench/sets/multiple.txt")),
];

/// Each with the size of its batch: the lanes need a long one to stay full.
const ENGINES: [(&str, Engine, usize); 3] = [
    ("lanes", Engine::Lanes, 20_000),
    ("dlx", Engine::Dlx, 100),
    ("backtrack", Engine::Backtrack, 10),
];

fn engines(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (name, engine, puzzles) in ENGINES {
        let solver = Solver::new(Shape::CLASSIC).engine(engine);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles as u64));
        group.sampling_mode(SamplingMode::Flat).sample_size(20);
        for (set, text) in SETS {
            let grids =
                text.lines().cycle().take(puzzles).map(|line| line.parse::<Grid>().unwrap());
            let cells: Vec<u8> = grids.flat_map(|grid| grid.cells().to_vec()).collect();
            group.bench_function(set, |timer| {
                timer.iter(|| pool.install(|| solver.check(&cells).unwrap()));
            });
        }
        group.finish();
    }
}

/// Shuffled copies of two sparse 25x25 puzzles that only a matching refutes quickly.
fn impossible_rows(criterion: &mut Criterion) {
    let grids: Vec<Grid> =
        shuffled(include_str!("../tests/inputs/25x25-unsolvable.txt")).take(100).collect();
    let cells: Vec<u8> = grids.iter().flat_map(Grid::cells).copied().collect();
    let solver = Solver::new(grids[0].shape());
    criterion.bench_function("dlx/25x25-unsolvable", |timer| {
        timer.iter(|| solver.check(&cells).unwrap());
    });
}

/// A loop over puzzles, from their text, and then batches that are too small to fill the lanes.
fn few_at_a_time(criterion: &mut Criterion) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut group = criterion.benchmark_group("few");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group.throughput(Throughput::Elements(SHUFFLED as u64));
    for (set, text) in SETS {
        let lines: Vec<_> = shuffled(text).map(|grid| grid.to_string()).collect();
        group.bench_function(format!("single/{set}"), |timer| {
            timer.iter(|| {
                for line in &lines {
                    black_box(line.parse::<Grid>().unwrap().check());
                }
            });
        });
    }
    let cells: Vec<u8> = shuffled(SETS[1].1).flat_map(|grid| grid.cells().to_vec()).collect();
    let solver = Solver::new(Shape::CLASSIC);
    for size in [2, 10, 100, 1000] {
        let check_all = || {
            for batch in cells.chunks(81 * size) {
                black_box(solver.check(batch).unwrap());
            }
        };
        group.bench_function(format!("batch/{size}"), |timer| {
            timer.iter(|| pool.install(check_all))
        });
    }
    group.finish();
}

/// So many different puzzles that the processor cannot learn their branches.
const SHUFFLED: usize = 10_000;

fn shuffled(set: &str) -> impl Iterator<Item = Grid> {
    let copy = |(seed, line): (u64, &str)| line.parse::<Grid>().unwrap().shuffle(seed).unwrap();
    (0..).zip(set.lines().cycle()).map(copy).take(SHUFFLED)
}

criterion_group!(benches, engines, few_at_a_time, impossible_rows);
criterion_main!(benches);
