//! Two solvers, run in pairs.
//!
//! The two runs of a pair are neighbours in time, so their ratio cancels slow changes in the
//! machine's speed. The median of many such ratios ignores the sudden ones.

use std::time::Duration;

use anyhow::anyhow;

use super::culprit;
use super::judge::Disqualified;
use super::launcher::Usage;
use super::process::about_subject;
use super::result::Ranking;
use super::runner::Runner;
use crate::bench::Settings;
use crate::bench::stats::Estimate;

/// A race with a gate goes on until an interval of this confidence is clear of the gate. It is
/// stricter than the reported one, because it is looked at after every pair.
const DECISIVE: f64 = 0.99;
/// A race that is saved as a baseline goes on until its interval is no wider than this share of its
/// median, since its error would enter every later comparison.
const PRECISE: f64 = 0.04;
/// A race that goes on for either reason stops at this many times the pairs asked for, and its
/// median then decides.
const MAX_EXTENSION: usize = 8;
/// The input grows no further once a run lasts the time-out divided by this.
const TIMEOUT_MARGIN: u32 = 8;

/// Who a solver is, which decides what its failure means.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// Its failure is an error in `bench` itself.
    Ninefold,
    /// Its failure ends the benchmark, with a message that names the puzzle.
    Subject,
    /// Its failure ends only its own race, which is then not ranked.
    Rival,
}

pub(super) struct Side<'a> {
    pub role: Role,
    pub runner: Runner<'a>,
}

impl Side<'_> {
    pub fn run(&mut self) -> anyhow::Result<Usage> {
        self.runner.run().or_else(|error| match self.role {
            Role::Rival => Err(error),
            Role::Ninefold => Err(anyhow!("our own run failed: {error:#}")),
            Role::Subject => {
                let failure = error.downcast::<Disqualified>().map_err(about_subject)?;
                Err(culprit::explain(&self.runner, failure)?.into())
            }
        })
    }

    fn longest_run(&self) -> Duration {
        self.runner.entrant.timeout / TIMEOUT_MARGIN
    }

    /// Repeats this side's puzzles until its run lasts `min_time`.
    pub fn lengthen(&mut self, min_time: Duration) -> anyhow::Result<()> {
        let wanted = min_time.min(self.longest_run());
        loop {
            let taken = self.run()?.time;
            if taken >= wanted {
                return Ok(());
            }
            self.runner.set_copies(self.runner.copies_to_last(wanted, taken))?;
        }
    }
}

/// What may make a race longer than the pairs asked for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// The race goes on until its result is clearly above or clearly below this ratio.
    pub gate: Option<f64>,
    pub is_precise: bool,
}

/// The two sides of a race. The question that each answers is already settled.
pub(super) struct Pairing<'a> {
    pub ours: Side<'a>,
    pub theirs: Side<'a>,
}

impl Pairing<'_> {
    /// Repeats the puzzles of both sides alike, until our run lasts `min_time` or a slow rival's
    /// nears the time-out.
    pub fn lengthen(&mut self, min_time: Duration) -> anyhow::Result<()> {
        let longest = self.theirs.longest_run();
        let min_time = min_time.min(longest);
        loop {
            let [ours, theirs] = self.pair(false)?.map(|usage| usage.time);
            if ours >= min_time || theirs >= longest {
                return Ok(());
            }
            let wanted = self.ours.runner.copies_to_last(min_time, ours);
            let copies = wanted.min(self.theirs.runner.copies_to_last(longest, theirs));
            self.ours.runner.set_copies(copies)?;
            self.theirs.runner.set_copies(copies)?;
        }
    }

    /// Times the pairs. Each side has had the first of its untimed runs.
    pub fn finish(mut self, settings: &Settings<'_>, goal: Goal) -> anyhow::Result<Ranking> {
        (1..settings.repeats.warmup).try_for_each(|_| self.pair(true).map(drop))?;
        let runs = settings.repeats.runs;
        let puzzles = [&self.ours, &self.theirs].map(|side| side.runner.puzzles());
        let rate =
            |pair: &[Usage; 2], side: usize| puzzles[side] as f64 / pair[side].time.as_secs_f64();
        let (mut pairs, mut ratios) = (Vec::new(), Vec::new());
        while needs_more(&ratios, runs, goal.gate) || goal.is_precise && is_rough(&ratios, runs) {
            // Taking turns to go first cancels any advantage of either place.
            let pair = self.pair(pairs.len() % 2 == 0)?;
            ratios.push(rate(&pair, 0) / rate(&pair, 1));
            pairs.push(pair);
            settings.monitor.advance(puzzles[0] as u64, (pairs.len() <= runs).into());
        }
        let speed = |side| {
            Estimate::of(&pairs.iter().map(|pair| rate(pair, side)).collect::<Vec<_>>()).median
        };
        let peak = |side: usize| pairs.iter().filter_map(|pair| pair[side].peak_bytes).max();
        Ok(Ranking {
            question: self.ours.runner.entrant.question.expect("a side that has run"),
            pairs: pairs.len(),
            puzzles_per_run: puzzles[0],
            rival_puzzles_per_run: Some(puzzles[1]),
            our_puzzles_per_second: speed(0),
            rival_puzzles_per_second: speed(1),
            our_peak_bytes: peak(0),
            rival_peak_bytes: peak(1),
            ratio: Estimate::of(&ratios),
        })
    }

    /// Our run and theirs.
    fn pair(&mut self, we_start: bool) -> anyhow::Result<[Usage; 2]> {
        if we_start {
            Ok([self.ours.run()?, self.theirs.run()?])
        } else {
            let theirs = self.theirs.run()?;
            Ok([self.ours.run()?, theirs])
        }
    }
}

fn needs_more(ratios: &[f64], runs: usize, min_ratio: Option<f64>) -> bool {
    let in_doubt =
        |gate| Estimate::with_confidence(ratios, DECISIVE).is_none_or(|ratio| ratio.contains(gate));
    ratios.len() < runs || (ratios.len() < MAX_EXTENSION * runs && min_ratio.is_some_and(in_doubt))
}

fn is_rough(ratios: &[f64], runs: usize) -> bool {
    ratios.len() < MAX_EXTENSION * runs && Estimate::of(ratios).spread() > PRECISE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_gate_in_doubt_extends_a_race() {
        let ratios = |pairs| [0.85, 0.95].into_iter().cycle().take(pairs).collect::<Vec<_>>();
        assert!(needs_more(&ratios(10), 11, None));
        assert!(!needs_more(&ratios(11), 11, None));
        assert!(!needs_more(&ratios(11), 11, Some(0.8)));
        assert!(!needs_more(&ratios(11), 11, Some(1.0)));
        assert!(needs_more(&ratios(87), 11, Some(0.9)));
        assert!(!needs_more(&ratios(88), 11, Some(0.9)));
    }

    #[test]
    fn a_race_to_be_saved_goes_on_while_its_interval_is_wide() {
        assert!(!is_rough(&[0.99, 1.01].repeat(6), 11));
        assert!(is_rough(&[0.97, 1.03].repeat(43), 11));
        assert!(!is_rough(&[0.97, 1.03].repeat(44), 11));
    }
}
