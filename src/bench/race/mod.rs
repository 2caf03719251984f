//! Paired, interleaved races of whole processes.
//!
//! The two runs of a pair are neighbours in time, so their ratio cancels slow changes in the
//! machine's speed. The median of many such ratios ignores the sudden ones.

mod input;
mod judge;
mod process;

use std::time::Duration;

use serde::Serialize;

use super::stats::{Estimate, copies_to_last};
use super::workload::Workload;
use super::{Settings, proceed};
use crate::engine::Question;
use input::{RaceInput, Runner};
use process::Disqualified;
pub(crate) use process::Rival;

/// A race with a gate goes on until an interval of this confidence is clear of the gate. It is
/// stricter than the reported one, because it is looked at after every pair.
const DECISIVE: f64 = 0.99;
/// Or until it has this many times the pairs asked for; then the median decides.
const MAX_EXTENSION: usize = 8;

pub(crate) struct RaceRules {
    pub rivals: Vec<Rival>,
    /// The question for both sides. Without one, it is whichever the rival answers.
    pub question: Option<Question>,
    pub min_ratio: Option<f64>,
    /// The longest that one run may take.
    pub timeout: Duration,
}

#[derive(Debug, Serialize)]
pub(super) struct Race {
    pub set: String,
    pub engine: &'static str,
    pub threads: usize,
    pub rival: String,
    pub min_ratio: Option<f64>,
    #[serde(flatten)]
    pub finish: Finish,
}

#[derive(Debug, Serialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub(super) enum Finish {
    Ranked(Ranking),
    NotRanked { reason: String },
}

#[derive(Debug, Serialize)]
pub(super) struct Ranking {
    #[serde(with = "super::question")]
    pub question: Question,
    pub pairs: usize,
    pub puzzles_per_run: usize,
    pub our_puzzles_per_second: f64,
    pub rival_puzzles_per_second: f64,
    /// The rival's time over ours: above 1, we are faster.
    pub ratio: Estimate,
}

/// Races every rival on every workload and thread count.
pub(super) fn run(
    workloads: &[Workload<'_>],
    settings: &Settings<'_>,
    rules: &RaceRules,
) -> anyhow::Result<Vec<Race>> {
    let mut races = Vec::new();
    for workload in workloads {
        let mut input = RaceInput::new(workload, rules.timeout)?;
        for &threads in &settings.threads {
            for rival in &rules.rivals {
                let ranking = Pairing::start(&mut input, threads, rival, rules.question)
                    .and_then(|pairing| pairing.finish(settings, rules));
                proceed(&settings.monitor.cancel)?;
                settings.monitor.advance(0, 1);
                races.push(Race {
                    set: workload.set.name().to_owned(),
                    engine: workload.engine(),
                    threads,
                    rival: rival.to_string(),
                    min_ratio: rules.min_ratio,
                    finish: match ranking {
                        Ok(ranking) => Finish::Ranked(ranking),
                        Err(error) => {
                            Finish::NotRanked { reason: error.downcast::<Disqualified>()?.0 }
                        }
                    },
                });
            }
        }
    }
    Ok(races)
}

/// This build against one rival.
struct Pairing<'a, 'w> {
    input: &'a mut RaceInput<'w>,
    question: Question,
    ours: Runner,
    theirs: Runner,
}

impl<'a, 'w> Pairing<'a, 'w> {
    fn start(
        input: &'a mut RaceInput<'w>,
        threads: usize,
        rival: &Rival,
        question: Option<Question>,
    ) -> anyhow::Result<Self> {
        input.write(1)?;
        let question = question.map_or_else(|| input.question_of(rival), Ok)?;
        let ours = Runner::new(Rival::this_build(input.workload, question, threads)?);
        Ok(Pairing { input, question, ours, theirs: Runner::new(rival.clone()) })
    }

    fn finish(mut self, settings: &Settings<'_>, rules: &RaceRules) -> anyhow::Result<Ranking> {
        self.lengthen(settings.repeats.min_time, rules.timeout)?;
        (1..settings.repeats.warmup).try_for_each(|_| self.pair(true).map(drop))?;
        let puzzles = self.input.puzzles();
        let (mut ours, mut theirs, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
        while needs_more(&ratios, settings.repeats.runs, rules.min_ratio) {
            // Taking turns to go first cancels any advantage of either place.
            let (our_time, their_time) = self.pair(ratios.len() % 2 == 0)?;
            ours.push(puzzles as f64 / our_time.as_secs_f64());
            theirs.push(puzzles as f64 / their_time.as_secs_f64());
            ratios.push(their_time.div_duration_f64(our_time));
            settings
                .monitor
                .advance(puzzles as u64, (ratios.len() <= settings.repeats.runs).into());
        }
        Ok(Ranking {
            question: self.question,
            pairs: ratios.len(),
            puzzles_per_run: puzzles,
            our_puzzles_per_second: Estimate::of(&ours).median,
            rival_puzzles_per_second: Estimate::of(&theirs).median,
            ratio: Estimate::of(&ratios),
        })
    }

    /// Repeats the set until our run lasts `min_time`, or a slow rival's nears the timeout.
    fn lengthen(&mut self, min_time: Duration, timeout: Duration) -> anyhow::Result<()> {
        loop {
            let (ours, theirs) = self.pair(false)?;
            let copies = self.input.copies();
            let wanted = copies_to_last(min_time, copies, ours);
            let bearable = copies_to_last(timeout / 8, copies, theirs);
            if ours >= min_time || theirs >= timeout / 8 {
                return Ok(());
            }
            self.input.write(wanted.min(bearable))?;
        }
    }

    /// Our time and theirs.
    fn pair(&mut self, we_start: bool) -> anyhow::Result<(Duration, Duration)> {
        let (input, question) = (&*self.input, self.question);
        // A failure of our own is an error, and no reason to pass over the rival.
        let mut ours = || {
            let time = self.ours.run(input, question);
            time.map_err(|error| anyhow::anyhow!("our own run failed: {error:#}"))
        };
        if we_start {
            Ok((ours()?, self.theirs.run(input, question)?))
        } else {
            let theirs = self.theirs.run(input, question)?;
            Ok((ours()?, theirs))
        }
    }
}

fn needs_more(ratios: &[f64], runs: usize, min_ratio: Option<f64>) -> bool {
    let in_doubt =
        |gate| Estimate::with_confidence(ratios, DECISIVE).is_none_or(|ratio| ratio.contains(gate));
    ratios.len() < runs || (ratios.len() < MAX_EXTENSION * runs && min_ratio.is_some_and(in_doubt))
}

impl Race {
    /// Whether there is a gate that this race did not pass. A race that was not ranked passes none.
    pub fn failed(&self) -> bool {
        self.min_ratio.is_some_and(|gate| match &self.finish {
            Finish::Ranked(ranking) => ranking.ratio.median < gate,
            Finish::NotRanked { .. } => true,
        })
    }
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
}
