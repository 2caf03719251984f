//! The times of our side alone, and the timing of ninefold's engines on puzzles in memory.

use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::stats::{Confidence, Estimate, StoppingRule, more_copies};
use super::workload::Workload;
use super::{Settings, WrongAnswer, proceed, yardstick};

/// A process that keeps fewer processors than this busy counts as one thread.
const ONE_THREAD: f64 = 1.2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Timing {
    pub threads: usize,
    pub runs: usize,
    pub puzzles_per_second: Estimate,
    /// The median time of the yardstick.
    pub yardstick_seconds: f64,
    /// Each run's speed, times that of the yardstick beside it. Version 1 lacks it.
    puzzles_per_yardstick: Option<Estimate>,
    /// Only a subject is timed as a process.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub process: Option<ProcessTiming>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct ProcessTiming {
    pub puzzles_per_run: usize,
    pub start_up_seconds: Estimate,
    pub peak_bytes: Option<u64>,
    /// Processor time over elapsed time, where the system tells.
    pub busy_processors: Option<f64>,
}

/// One timed run, with the yardstick beside it.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub puzzles_per_second: f64,
    pub yardstick_seconds: f64,
}

impl Timing {
    pub fn of(laps: &[Lap], threads: usize, confidence: Confidence) -> Timing {
        let estimate = |figure: fn(&Lap) -> f64| confidence.estimate(laps.iter().map(figure));
        Timing {
            threads,
            runs: laps.len(),
            puzzles_per_second: estimate(|it| it.puzzles_per_second),
            yardstick_seconds: estimate(|it| it.yardstick_seconds).median,
            puzzles_per_yardstick: Some(estimate(|it| {
                it.puzzles_per_second * it.yardstick_seconds
            })),
            process: None,
        }
    }

    /// The puzzles that are solved in the time of one yardstick. It drifts less than a speed does.
    pub fn per_yardstick(&self) -> Estimate {
        let unpaired = self.puzzles_per_second.map(|rate| rate * self.yardstick_seconds);
        self.puzzles_per_yardstick.unwrap_or(unpaired)
    }

    pub fn may_be_parallel(&self) -> bool {
        let is_wide = |it: ProcessTiming| it.busy_processors.is_none_or(|busy| busy > ONE_THREAD);
        self.threads > 1 || self.process.is_some_and(is_wide)
    }
}

/// A timing for each thread count, with the index of its workload. Each workload must take as many
/// `guesses` as its audit did.
///
/// Every round runs everything once, so a burst of noise spoils one run of many timings, which
/// medians ignore, and not all the runs of one.
pub(super) fn of_engines(
    workloads: &[Workload<'_>],
    guesses: &[u64],
    settings: &Settings<'_>,
    rule: StoppingRule,
    is_settled: impl Fn(usize, &Timing) -> bool,
) -> anyhow::Result<Vec<(usize, Timing)>> {
    let pool = |&threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = settings.threads.iter().map(pool).collect::<Result<Vec<_>, _>>()?;
    let mut trials = Vec::new();
    for (index, workload) in workloads.iter().enumerate() {
        for pool in &pools {
            let mut trial = Trial { index, workload, pool, guesses: guesses[index], copies: 1 };
            trial.warm_up(settings.repeats.warmup, settings.repeats.min_time)?;
            settings.monitor.advance(trial.puzzles() as u64, 1);
            trials.push(trial);
        }
    }
    let round = |run| {
        let lap = |trial: &Trial| trial.lap().inspect(|_| settings.count_run(run, trial.puzzles()));
        trials.iter().map(lap).collect()
    };
    let timings = |rounds: &[Vec<Lap>], confidence| {
        let timing = |(place, trial): (usize, &Trial)| {
            let laps: Vec<Lap> = rounds.iter().map(|round| round[place]).collect();
            (trial.index, Timing::of(&laps, trial.pool.current_num_threads(), confidence))
        };
        trials.iter().enumerate().map(timing).collect::<Vec<_>>()
    };
    rule.run(round, timings, |all| all.iter().all(|(index, timing)| is_settled(*index, timing)))
}

/// The runs of one workload on one pool.
struct Trial<'a> {
    /// The workload's place among all.
    index: usize,
    workload: &'a Workload<'a>,
    pool: &'a ThreadPool,
    /// The guesses of the audited run, which every copy of the set must repeat.
    guesses: u64,
    copies: usize,
}

impl Trial<'_> {
    /// Runs at least `runs` times, and until there are copies enough to last `min_time`.
    fn warm_up(&mut self, runs: usize, min_time: Duration) -> anyhow::Result<()> {
        let mut taken = self.run()?;
        while taken < min_time {
            self.copies = more_copies(self.copies, min_time.div_duration_f64(taken));
            taken = self.run()?;
        }
        (1..runs).try_for_each(|_| self.run().map(drop))
    }

    fn puzzles(&self) -> usize {
        self.workload.set.len() * self.copies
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

    fn lap(&self) -> anyhow::Result<Lap> {
        let taken = self.run()?;
        Ok(Lap {
            puzzles_per_second: self.puzzles() as f64 / taken.as_secs_f64(),
            yardstick_seconds: yardstick::seconds(self.pool, taken),
        })
    }
}
