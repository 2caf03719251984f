//! Timing the engines on puzzles in memory.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::stats::{Estimate, copies_to_last};
use super::workload::Workload;
use super::{Settings, WrongAnswer, proceed};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Timing {
    pub threads: usize,
    pub runs: usize,
    pub puzzles_per_second: Estimate,
    /// The median time of a fixed piece of work that was done after each run. It shows how fast the
    /// machine was, whatever the engine did.
    pub yardstick_seconds: f64,
}

/// A timing for each thread count, with the index of its workload. Each workload must take as many
/// `guesses` as its audit did.
///
/// Every round runs everything once, so a burst of noise spoils one run of many timings, which
/// medians ignore, and not all the runs of one.
pub(super) fn measure(
    workloads: &[Workload<'_>],
    settings: &Settings<'_>,
    guesses: &[u64],
) -> anyhow::Result<Vec<(usize, Timing)>> {
    let pool = |&threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = settings.threads.iter().map(pool).collect::<Result<Vec<_>, _>>()?;
    let mut trials = Vec::new();
    for (index, workload) in workloads.iter().enumerate() {
        for pool in &pools {
            let mut trial = Trial::new(workload, pool, guesses[index]);
            trial.warm_up(settings.repeats.warmup, settings.repeats.min_time)?;
            settings.monitor.advance(trial.puzzles(), 1);
            trials.push((index, trial));
        }
    }
    for _ in 0..settings.repeats.runs {
        for (_, trial) in &mut trials {
            trial.sample()?;
            settings.monitor.advance(trial.puzzles(), 1);
        }
    }
    Ok(trials.iter().map(|(index, trial)| (*index, trial.timing())).collect())
}

/// The runs of one workload on one pool.
struct Trial<'a> {
    workload: &'a Workload<'a>,
    pool: &'a ThreadPool,
    /// The guesses of the audited run, which every copy of the set must repeat.
    guesses: u64,
    copies: usize,
    rates: Vec<f64>,
    yardsticks: Vec<f64>,
}

impl<'a> Trial<'a> {
    fn new(workload: &'a Workload<'a>, pool: &'a ThreadPool, guesses: u64) -> Self {
        Trial { workload, pool, guesses, copies: 1, rates: Vec::new(), yardsticks: Vec::new() }
    }

    /// Runs at least `runs` times, and until there are copies enough to last `min_time`.
    fn warm_up(&mut self, runs: usize, min_time: Duration) -> anyhow::Result<()> {
        let mut taken = self.run()?;
        while taken < min_time {
            self.copies = copies_to_last(min_time, self.copies, taken);
            taken = self.run()?;
        }
        (1..runs).try_for_each(|_| self.run().map(drop))
    }

    fn puzzles(&self) -> u64 {
        (self.workload.set.len() * self.copies) as u64
    }

    fn run(&self) -> anyhow::Result<Duration> {
        let start = Instant::now();
        let guesses = self.pool.install(|| self.workload.guesses(self.copies))?;
        let taken = start.elapsed();
        proceed(&self.workload.cancel)?;
        if guesses != self.guesses * self.copies as u64 {
            Err(WrongAnswer(format!("{}: two runs searched differently", self.workload)))?;
        }
        Ok(taken)
    }

    fn sample(&mut self) -> anyhow::Result<()> {
        self.rates.push(self.puzzles() as f64 / self.run()?.as_secs_f64());
        let start = Instant::now();
        self.pool.broadcast(|_| black_box(yardstick()));
        self.yardsticks.push(start.elapsed().as_secs_f64());
        Ok(())
    }

    fn timing(&self) -> Timing {
        Timing {
            threads: self.pool.current_num_threads(),
            runs: self.rates.len(),
            puzzles_per_second: Estimate::of(&self.rates),
            yardstick_seconds: Estimate::of(&self.yardsticks).median,
        }
    }
}

/// The fixed arithmetic that shows how fast the machine is. It takes about ten milliseconds, longer
/// than a time slice, so other processes slow it. Its chains are independent, so a busy sibling
/// thread slows it as it slows an engine. Baselines hold its time, so it must never change.
fn yardstick() -> [u64; 8] {
    let mut chains = black_box([1u64, 2, 3, 4, 5, 6, 7, 8]);
    for _ in 0..2_500_000 {
        for chain in &mut chains {
            *chain ^= *chain << 13;
            *chain ^= *chain >> 7;
            *chain ^= *chain << 17;
        }
    }
    chains
}
