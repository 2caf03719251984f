//! The gates that a baseline sets.

use super::Baseline;
use crate::bench::Meter;
use crate::bench::comparable::{Measured, unlike};
use crate::bench::gate::{Change, Conclusion, Doubt, Figure, Judgement};
use crate::bench::race::{Conformance, InstructionCount};
use crate::bench::report::BenchReport;
use crate::bench::stats::Estimate;
use crate::bench::timing::Timing;

/// The yardstick is trusted to make up for a machine that is this many times slower or faster.
/// Beyond that, a judgement must also hold for the times as they were measured.
const MAX_DRIFT: f64 = 1.5;

impl Baseline {
    pub(in crate::bench) fn judge_kinds(&self, kinds: &mut [Conformance]) {
        for new in kinds {
            let old = self.saved.conformance.iter().find(|old| old.kind == new.kind);
            new.handled_in_baseline = old.map(|old| old.handled);
            new.hold_to(new.handled_in_baseline.ok_or(Doubt::NO_SAVED_KIND));
        }
    }

    /// Compares each figure of our side with the saved one. The report's workloads must have passed
    /// [`Baseline::accept`].
    pub(in crate::bench) fn compare(&self, report: &BenchReport) -> Vec<Change> {
        let mut changes = Vec::new();
        for of in &report.measurements {
            let new = (report, of);
            if report.subject.is_none() {
                changes.extend(self.compare_search(new));
            }
            changes.extend(of.timings.iter().flat_map(|it| self.compare_timing(new, it)));
            changes.extend(of.instructions.iter().flat_map(|it| self.compare_count(new, it)));
        }
        changes
    }

    fn compare_search(&self, (report, new): Measured<'_>) -> Vec<Change> {
        let old = self.counterpart(new);
        let change = |figure, before: u64, after: u64, slack| {
            let verdict = Judgement::of_count(before as f64, after as f64, slack);
            let [before, after] = [before, after].map(|it| Some(Estimate::exact(it as f64)));
            Change::new(&new.set, report.quantity(figure, new, None), before, after, verdict)
        };
        let slack = self.tolerance.guesses;
        let mut changes =
            vec![change(Figure::Guesses, old.guesses.total, new.guesses.total, slack)];
        if report.max_guesses.is_some() {
            changes.push(change(Figure::GaveUp, old.answers.gave_up, new.answers.gave_up, 0.0));
        }
        changes
    }

    /// The gates on speed and start-up. New times are scaled by the yardstick, to what they would
    /// have been when the baseline was saved.
    pub(in crate::bench) fn compare_timing(
        &self,
        (report, of): Measured<'_>,
        new: &Timing,
    ) -> Vec<Change> {
        let change = |figure, before, after, verdict| {
            let quantity = report.quantity(figure, of, Some(new.threads));
            Change::new(&of.set, quantity, before, Some(after), verdict)
        };
        let Some(old) = self.saved_timing(of, new.threads) else {
            let verdict = Judgement::NotJudged(Doubt::NO_SAVED_TIME);
            return vec![change(Figure::PuzzlesPerSecond, None, new.puzzles_per_second, verdict)];
        };
        let is_parallel = old.may_be_parallel() || new.may_be_parallel();
        let saved = (&self.saved, self.counterpart(of));
        let doubt = unlike(saved, (report, of), Meter::Seconds, is_parallel);
        let unless_unlike = |verdict| doubt.map_or(verdict, Judgement::NotJudged);
        let floor = 1.0 - self.tolerance.speed;
        let drift = new.yardstick_seconds / old.yardstick_seconds;
        let has_drifted = drift.max(drift.recip()) > MAX_DRIFT;

        let scaled = |it: &Timing| it.per_yardstick().map(|rate| rate / old.yardstick_seconds);
        let (before, after) = (scaled(old), scaled(new));
        let mut verdict = Judgement::of_speed(after.over(before), floor);
        if has_drifted {
            let unscaled = new.puzzles_per_second.over(old.puzzles_per_second);
            verdict = confirmed(verdict, Judgement::of_speed(unscaled, floor));
        }
        let mut changes =
            vec![change(Figure::PuzzlesPerSecond, Some(before), after, unless_unlike(verdict))];

        if let Some((old, new)) = old.process.zip(new.process) {
            let (before, after) = (old.start_up_seconds, new.start_up_seconds.map(|it| it / drift));
            let judge = |after| Judgement::of_start_up(before, after, floor, Meter::Seconds);
            let mut verdict = judge(after);
            // A start-up may be spent waiting, which a faster machine does not shorten.
            if has_drifted || verdict == Judgement::Regressed {
                verdict = confirmed(verdict, judge(new.start_up_seconds));
            }
            let verdict = unless_unlike(verdict);
            changes.push(change(Figure::StartUpSeconds, Some(before), after, verdict));
        }
        changes
    }

    fn compare_count(&self, (report, of): Measured<'_>, new: &InstructionCount) -> Vec<Change> {
        let saved = (&self.saved, self.counterpart(of));
        let doubt = unlike(saved, (report, of), Meter::Instructions, false);
        let change = |figure, before: Option<f64>, after, verdict| {
            let quantity = report.quantity(figure, of, Some(new.threads));
            let [before, after] = [before, Some(after)].map(|it| it.map(Estimate::exact));
            Change::new(
                &of.set,
                quantity,
                before,
                after,
                doubt.map_or(verdict, Judgement::NotJudged),
            )
        };
        let Some(old) = self.saved_count(of, new.threads) else {
            let verdict = Judgement::NotJudged(Doubt::NO_SAVED_COUNT);
            return vec![change(Figure::Instructions, None, new.per_puzzle, verdict)];
        };
        let slack = self.tolerance.speed;
        let solving = Judgement::of_count(old.per_puzzle, new.per_puzzle, slack);
        let [before, after] = [old.start_up, new.start_up].map(Estimate::exact);
        let start_up =
            Judgement::of_start_up(before, after, 1.0 / (1.0 + slack), Meter::Instructions);
        vec![
            change(Figure::Instructions, Some(old.per_puzzle), new.per_puzzle, solving),
            change(Figure::StartUpInstructions, Some(old.start_up), new.start_up, start_up),
        ]
    }
}

/// The judgement of scaled times, unless it decides and that of the times as measured differs.
fn confirmed(scaled: Judgement, measured: Judgement) -> Judgement {
    if [Conclusion::NotJudged, measured.conclusion()].contains(&scaled.conclusion()) {
        scaled
    } else {
        Judgement::NotJudged(Doubt::DRIFT)
    }
}
