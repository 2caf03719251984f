//! A program in a race, and what its runs cost: to start, and to solve.

use std::time::Duration;

use anyhow::anyhow;

use super::cachegrind::CannotCount;
use super::culprit;
use super::judge::{Disqualified, Symptom};
use super::launcher::Usage;
use super::process::about_subject;
use super::runner::Runner;
use crate::bench::stats::more_copies;
use crate::bench::{Meter, Repeats};

/// The input grows no further once a run lasts the time-out divided by this.
const TIMEOUT_MARGIN: u32 = 8;
/// Solving is made to cost at least as much as start-up, whose noise would otherwise swamp it, but
/// not on that account to take more seconds than this.
const LONGEST_FOR_START_UP: f64 = 1.0;
/// The least share of a run that is put down to solving. Noise can leave none.
const LEAST_SOLVING: f64 = 0.001;

/// Who a program is, which decides what its failure means.
#[derive(Clone, Copy)]
pub(super) enum Identity {
    /// Its failure is an error in `bench` itself.
    Ninefold,
    /// Its failure ends the benchmark, with a message that names the puzzle.
    Subject,
    /// Its failure ends only its own race, which is then not ranked.
    Rival,
}

pub(super) struct Contestant<'a> {
    pub identity: Identity,
    pub meter: Meter,
    /// Runs the program on the set.
    pub whole: Runner<'a>,
    /// Runs it on a puzzle that takes no work.
    pub start_up: Runner<'a>,
}

/// What a run cost, in the meter's unit.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub start_up: f64,
    pub solving: f64,
    pub puzzles: usize,
    /// That of the whole run, outside Valgrind.
    pub usage: Usage,
}

impl Cost {
    pub fn per_puzzle(&self) -> f64 {
        self.solving / self.puzzles as f64
    }
}

impl Contestant<'_> {
    /// Even where instructions are counted, the program first runs by itself. That tells its own
    /// failures from Valgrind's.
    pub fn measure(&mut self) -> anyhow::Result<Cost> {
        let usage = run(&mut self.whole, self.identity)?;
        let start_up = run(&mut self.start_up, self.identity)?;
        let [whole, start_up] = match self.meter {
            Meter::Seconds => [usage.time, start_up.time].map(|time| time.as_secs_f64()),
            Meter::Instructions => {
                [count(&mut self.whole, self.identity)?, count(&mut self.start_up, self.identity)?]
            }
        };
        let solving = (whole - start_up).max(LEAST_SOLVING * whole);
        Ok(Cost { start_up, solving, puzzles: self.whole.puzzles(), usage })
    }

    /// How many times as long this run should be, and how many times as long it may be.
    fn growth(&self, cost: &Cost, min_time: Duration) -> (f64, f64) {
        let wanted = match self.meter {
            Meter::Seconds => cost.start_up.min(LONGEST_FOR_START_UP).max(min_time.as_secs_f64()),
            Meter::Instructions => cost.start_up,
        };
        let longest = self.whole.entrant.timeout / TIMEOUT_MARGIN;
        (wanted / cost.solving, longest.div_duration_f64(cost.usage.time))
    }
}

fn run(runner: &mut Runner<'_>, identity: Identity) -> anyhow::Result<Usage> {
    runner.run().or_else(|error| match identity {
        Identity::Rival => Err(error),
        Identity::Ninefold => Err(anyhow!("our own run failed: {error:#}")),
        Identity::Subject => {
            let failure = error.downcast::<Disqualified>().map_err(about_subject)?;
            Err(culprit::explain(runner, failure)?.into())
        }
    })
}

fn count(runner: &mut Runner<'_>, identity: Identity) -> anyhow::Result<f64> {
    match (runner.count_instructions(), identity) {
        (Err(error), Identity::Rival) if error.is::<CannotCount>() => {
            let fault = Symptom::Stopped { unanswered: None };
            Err(Disqualified { reason: error.to_string(), fault }.into())
        }
        (count, _) => Ok(count? as f64),
    }
}

/// Repeats the set alike for our side and any rival, until our solving takes `min_time` and each
/// side's outweighs its start-up. Returns the costs of the last runs, ours first.
pub(super) fn lengthen(
    sides: &mut [&mut Contestant<'_>],
    min_time: Duration,
) -> anyhow::Result<Vec<Cost>> {
    loop {
        let mut costs = Vec::new();
        let (mut wanted, mut allowed) = (0.0, f64::INFINITY);
        for (side, min_time) in sides.iter_mut().zip([min_time, Duration::ZERO]) {
            let cost = side.measure()?;
            let (should, may) = side.growth(&cost, min_time);
            wanted = should.max(wanted);
            allowed = may.min(allowed);
            costs.push(cost);
        }
        let factor = wanted.min(allowed);
        if factor <= 1.0 {
            return Ok(costs);
        }
        let copies = more_copies(sides[0].whole.copies(), factor);
        sides.iter_mut().try_for_each(|side| side.whole.set_copies(copies))?;
    }
}

/// Does the untimed runs that are left after the first.
pub(super) fn warm_up(side: &mut Contestant<'_>, repeats: Repeats) -> anyhow::Result<()> {
    (1..repeats.warmup).try_for_each(|_| run(&mut side.whole, side.identity).map(drop))
}
