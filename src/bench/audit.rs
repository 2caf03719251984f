//! Making sure that the answers are right, before anything is timed.

use super::proceed;
use super::workload::Workload;
use crate::engine::{Engine, Outcome, ResolvedEngine};
use crate::ops::cross_check::Comparison;
use crate::ops::{Failure, InMemory, Item, Operation, Search, SecondEngine};

/// A second engine is slower, so it sees only this many puzzles of a set, evenly spaced.
const CROSS_CHECKED: usize = 1000;
/// The second engine skips a puzzle that needs more guesses than this.
const BUDGET: u64 = 100_000;

/// One of our engines is at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}; this is a bug in ninefold")]
pub(crate) struct WrongAnswer(pub(super) String);

/// Says whether the solution that a search found, if any, obeys the rules.
struct Audit(Search);

impl Operation for Audit {
    type State = ();
    type Output<'a> = bool;

    fn search(&self) -> Option<Search> {
        Some(self.0)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<bool, Failure> {
        let is_solved = || item.puzzle().is_solved_by(item.batch.solution(item.slot));
        Ok(item.outcome()?.solutions == 0 || is_solved())
    }
}

/// The outcome of each puzzle. Every solution is checked against the rules, and a second engine
/// confirms a sample of the verdicts.
pub(super) fn outcomes(workload: &Workload<'_>) -> anyhow::Result<Vec<Outcome>> {
    let Workload { set, search, ref cancel, .. } = *workload;
    let is_other = |&it: &Engine| {
        ResolvedEngine::new(it, set.shape()).is_ok_and(|it| it.name() != workload.engine())
    };
    let engine =
        [Engine::Lanes, Engine::Dlx].into_iter().find(is_other).unwrap_or(Engine::Backtrack);
    let every = (set.len().div_ceil(CROSS_CHECKED) as u64).try_into()?;
    let cross_check = Some(SecondEngine { engine, max_guesses: BUDGET, every });
    let operation = &Audit(Search { cross_check, ..search });
    let all =
        InMemory { operation, puzzles: set.in_memory(), passes: 1, cancel }.collect(|it| {
            let is_wrong =
                it.result == Ok(false) || matches!(it.comparison, Some(Comparison::Disagreed(_)));
            (it.outcome, is_wrong)
        })?;
    proceed(cancel)?;
    if let Some(index) = all.iter().position(|&(_, is_wrong)| is_wrong) {
        let line = set.line(index);
        Err(WrongAnswer(format!("{workload}: the rules or {engine} contradict line {line}")))?;
    }
    Ok(all.into_iter().map(|(outcome, _)| outcome).collect())
}
