//! Measuring our side as a process on one workload: alone, or in a race.
//!
//! A timed run is paired with one of the rival or the yardstick. The two are neighbours in time, so
//! their ratio cancels slow changes in the machine's speed, and the median of many such ratios
//! ignores the sudden ones. They take turns to go first, which cancels any advantage of a place.

use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use super::contestant::{Contestant, Cost, Identity, lengthen, warm_up};
use super::entrant;
use super::judge::Disqualified;
use super::key::AnswerKey;
use super::probe::Probes;
use super::process::{CannotStart, Program, RunLimits};
use super::result::{Finish, InstructionCount, Race, Ranking};
use super::runner::Runner;
use crate::bench::gate::Change;
use crate::bench::stats::{Confidence, StoppingRule};
use crate::bench::timing::{Lap, ProcessTiming, Timing};
use crate::bench::workload::Workload;
use crate::bench::{Meter, Settings, yardstick};
use crate::engine::Question;

pub(in crate::bench) struct Matchup<'a> {
    workload: &'a Workload<'a>,
    key: AnswerKey<'a>,
    probes: Probes,
    threads: usize,
    /// The question for our side. Only ninefold, in a race, takes its rival's instead.
    question: Question,
    meter: Meter,
    settings: &'a Settings<'a>,
}

impl<'a> Matchup<'a> {
    pub fn new(
        workload: &'a Workload<'a>,
        threads: usize,
        question: Question,
        settings: &'a Settings<'a>,
    ) -> anyhow::Result<Self> {
        let key = AnswerKey::new(workload)?;
        let probes = Probes::new(key.shape());
        let meter = settings.meter.unwrap_or_default();
        Ok(Matchup { workload, key, probes, threads, question, meter, settings })
    }

    /// Counts our side's instructions, on this many puzzles if that is given.
    pub fn count(&self, puzzles: Option<usize>) -> anyhow::Result<InstructionCount> {
        let start_up = self.probes.start_up();
        let cost = self.first_cost(&mut self.ours(self.question, &start_up)?, puzzles)?;
        Ok(InstructionCount {
            threads: self.threads,
            puzzles_per_run: cost.puzzles,
            per_puzzle: cost.per_puzzle(),
            start_up: cost.start_up,
        })
    }

    /// Times our side beside the yardstick, on this many puzzles if that is given.
    pub fn time(
        &self,
        puzzles: Option<usize>,
        rule: StoppingRule,
        is_settled: impl Fn(&Timing) -> bool,
    ) -> anyhow::Result<Timing> {
        let start_up = self.probes.start_up();
        let mut ours = self.ours(self.question, &start_up)?;
        let first = self.first_cost(&mut ours, puzzles)?;
        warm_up(&mut ours, self.settings.repeats)?;
        let beside = Duration::from_secs_f64(first.solving);
        let pair = |index| {
            self.settings.count_run(index, first.puzzles);
            in_turns(index, || ours.measure(), || self.time_yardstick(beside))
        };
        rule.run(pair, |pairs, confidence| timing(pairs, self.threads, confidence), is_settled)
    }

    /// The race against a rival, and its gates.
    pub fn race(&self, rival: &Program) -> anyhow::Result<(Race, Vec<Change>)> {
        let race = match self.rank(rival) {
            Err(error) if error.is::<Disqualified>() || error.is::<CannotStart>() => {
                self.record(rival, Finish::NotRanked { reason: error.to_string() })
            }
            race => race?,
        };
        let gates = self.gates(&race);
        Ok((race, gates))
    }

    fn rank(&self, rival: &Program) -> anyhow::Result<Race> {
        let settings = self.settings;
        let question = match settings.question {
            None if settings.subject.is_none() => {
                self.probes.question_of(entrant(rival, self.question, settings))?
            }
            _ => self.question,
        };
        let start_up = self.probes.start_up();
        let mut ours = self.ours(question, &start_up)?;
        let mut theirs = self.contestant(Identity::Rival, rival, question, &start_up)?;
        let first = lengthen(&mut [&mut ours, &mut theirs], settings.repeats.min_time)?;
        settings.monitor.advance(0, 1);
        let race = |pairs: &[(Cost, Cost)], confidence| {
            let ranking = ranking(pairs, question, self.meter, confidence);
            self.record(rival, Finish::Ranked(Box::new(ranking)))
        };
        if self.meter == Meter::Instructions {
            return Ok(race(&[(first[0], first[1])], Confidence::EXACT));
        }
        warm_up(&mut ours, settings.repeats)?;
        warm_up(&mut theirs, settings.repeats)?;
        let pair = |index| {
            settings.count_run(index, first[0].puzzles);
            in_turns(index, || ours.measure(), || theirs.measure())
        };
        let may_extend = settings.min_ratio.is_some();
        StoppingRule { runs: settings.repeats.runs, may_extend }.run(pair, race, |race| {
            !self.gates(race).iter().any(|gate| gate.verdict.needs_more_runs())
        })
    }

    fn first_cost(
        &self,
        ours: &mut Contestant<'_>,
        puzzles: Option<usize>,
    ) -> anyhow::Result<Cost> {
        let cost = match puzzles {
            None => lengthen(&mut [ours], self.settings.repeats.min_time)?[0],
            Some(puzzles) => {
                ours.whole.set_copies((puzzles / self.key.len()).max(1))?;
                ours.measure()?
            }
        };
        self.settings.monitor.advance(0, 1);
        Ok(cost)
    }

    fn ours<'k>(
        &'k self,
        question: Question,
        start_up: &'k AnswerKey<'k>,
    ) -> anyhow::Result<Contestant<'k>> {
        match &self.settings.subject {
            Some(subject) => self.contestant(Identity::Subject, subject, question, start_up),
            None => {
                let program = Program::answering(self.workload, question, self.threads)?;
                self.contestant(Identity::Ninefold, &program, question, start_up)
            }
        }
    }

    fn contestant<'k>(
        &'k self,
        identity: Identity,
        program: &Program,
        question: Question,
        start_up: &'k AnswerKey<'k>,
    ) -> anyhow::Result<Contestant<'k>> {
        let runner = |key| Runner::new(entrant(program, question, self.settings), key);
        let (whole, start_up) = (runner(&self.key)?, runner(start_up)?);
        Ok(Contestant { identity, meter: self.meter, whole, start_up })
    }

    fn time_yardstick(&self, beside: Duration) -> anyhow::Result<f64> {
        let program = Program::this_build(yardstick::arguments(self.threads, beside))?;
        let cancel = &self.settings.monitor.cancel;
        let limits = RunLimits { time: Duration::MAX, output: 1 << 20, cancel };
        let run = program.run(Path::new(""), &limits)?;
        let seconds = String::from_utf8_lossy(&run.output).parse().ok();
        seconds.with_context(|| format!("the yardstick failed: {}", run.complaint()))
    }

    fn record(&self, rival: &Program, finish: Finish) -> Race {
        Race {
            set: self.key.name().to_owned(),
            engine: self.workload.engine().to_owned(),
            threads: self.threads,
            rival: rival.to_string(),
            is_against_ninefold: false,
            min_ratio: self.settings.min_ratio,
            finish,
        }
    }

    fn gates(&self, race: &Race) -> Vec<Change> {
        race.gates(self.meter, self.settings.subject.is_some())
    }
}

/// Our run and the other, of the pair with this index.
fn in_turns<T>(
    index: usize,
    ours: impl FnOnce() -> anyhow::Result<Cost>,
    other: impl FnOnce() -> anyhow::Result<T>,
) -> anyhow::Result<(Cost, T)> {
    if index.is_multiple_of(2) {
        Ok((ours()?, other()?))
    } else {
        let other = other()?;
        Ok((ours()?, other))
    }
}

/// Sums up pairs of our cost and the yardstick's seconds.
fn timing(pairs: &[(Cost, f64)], threads: usize, confidence: Confidence) -> Timing {
    let lap = |&(cost, yardstick_seconds): &(Cost, f64)| Lap {
        puzzles_per_second: cost.per_puzzle().recip(),
        yardstick_seconds,
    };
    let costs = || pairs.iter().map(|(cost, _)| cost);
    let busy = |cost: &Cost| Some(cost.usage.processor_time?.div_duration_f64(cost.usage.time));
    let mut timing = Timing::of(&pairs.iter().map(lap).collect::<Vec<_>>(), threads, confidence);
    timing.process = Some(ProcessTiming {
        puzzles_per_run: pairs[0].0.puzzles,
        start_up_seconds: confidence.estimate(costs().map(|cost| cost.start_up)),
        peak_bytes: costs().filter_map(|cost| cost.usage.peak_bytes).max(),
        busy_processors: costs().filter_map(busy).reduce(f64::max),
    });
    timing
}

/// Sums up pairs of our cost and the rival's.
fn ranking(
    pairs: &[(Cost, Cost)],
    question: Question,
    meter: Meter,
    confidence: Confidence,
) -> Ranking {
    let (ours, theirs): (Vec<Cost>, Vec<Cost>) = pairs.iter().copied().unzip();
    let per_puzzle =
        |costs: &[Cost]| confidence.estimate(costs.iter().map(Cost::per_puzzle)).median;
    let speed = |costs| (meter == Meter::Seconds).then(|| per_puzzle(costs).recip());
    let instructions = |costs| (meter == Meter::Instructions).then(|| per_puzzle(costs));
    let start_up = |costs: &[Cost]| Some(confidence.estimate(costs.iter().map(|it| it.start_up)));
    let peak = |costs: &[Cost]| costs.iter().filter_map(|cost| cost.usage.peak_bytes).max();
    Ranking {
        question,
        pairs: pairs.len(),
        puzzles_per_run: ours[0].puzzles,
        our_puzzles_per_second: speed(&ours),
        rival_puzzles_per_second: speed(&theirs),
        our_instructions: instructions(&ours),
        rival_instructions: instructions(&theirs),
        our_start_up: start_up(&ours),
        rival_start_up: start_up(&theirs),
        our_peak_bytes: peak(&ours),
        rival_peak_bytes: peak(&theirs),
        ratio: confidence
            .estimate(pairs.iter().map(|(ours, theirs)| theirs.solving / ours.solving)),
    }
}
