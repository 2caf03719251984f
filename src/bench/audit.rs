//! Making sure that the answers are right, before anything is timed.

use rayon::prelude::*;

use super::proceed;
use super::workload::Workload;
use crate::engine::{End, Engine, Outcome, Question, Setup};

const BATCH: usize = 1024;
/// A second engine is slower, so it sees only this many puzzles of a set, evenly spaced.
const REFEREED: usize = 1000;
/// The second engine passes over a puzzle that needs more guesses.
const REFEREE_BUDGET: u64 = 100_000;

/// One of our engines is at fault.
#[derive(Debug, thiserror::Error)]
#[error("{0}; this is a bug in ninefold")]
pub(crate) struct WrongAnswer(pub(super) String);

/// The outcome of each puzzle. Every solution is held to the rules, and a sample of the verdicts to
/// a second engine.
pub(super) fn outcomes(workload: &Workload<'_>) -> anyhow::Result<Vec<Outcome>> {
    let question = Question { keep_solution: true, ..workload.question };
    let workload = Workload { question, ..workload.clone() };
    let starts = (0..workload.set.len()).into_par_iter().step_by(BATCH);
    let batches: Result<Vec<_>, _> = starts.map(|start| checked_batch(&workload, start)).collect();
    proceed(&workload.cancel)?;
    let outcomes = batches?.concat();
    referee(&workload, &outcomes)?;
    Ok(outcomes)
}

fn checked_batch(workload: &Workload<'_>, start: usize) -> Result<Vec<Outcome>, WrongAnswer> {
    let batch = workload.answer((start..workload.set.len()).take(BATCH));
    for (index, outcome) in batch.outcomes().iter().enumerate() {
        if outcome.solutions > 0 && !batch.puzzle(index).is_solved_by(batch.solution(index)) {
            let line = workload.set.line(start + index);
            return Err(WrongAnswer(format!("{workload}: line {line} got a wrong solution")));
        }
    }
    Ok(batch.outcomes().to_vec())
}

fn referee(workload: &Workload<'_>, outcomes: &[Outcome]) -> Result<(), WrongAnswer> {
    let setup = [Engine::Lanes, Engine::Dlx, Engine::Backtrack]
        .into_iter()
        .filter_map(|engine| Setup::new(engine, workload.set.shape()).ok())
        .find(|setup| setup.name() != workload.engine())
        .expect("two engines serve every shape");
    let question = Question { max_guesses: REFEREE_BUDGET, ..workload.question };
    let second = Workload { setup, question, ..workload.clone() };
    let sample = (0..outcomes.len()).step_by(outcomes.len().div_ceil(REFEREED));
    let batch = second.answer(sample.clone());
    let finished = |outcome: &Outcome| matches!(outcome.end, End::Exhausted | End::Limit);
    for (index, theirs) in sample.zip(batch.outcomes()) {
        let ours = &outcomes[index];
        if finished(ours) && finished(theirs) && ours.solutions != theirs.solutions {
            let (line, other) = (workload.set.line(index), second.engine());
            return Err(WrongAnswer(format!("{workload}: {other} disagrees about line {line}")));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Set;
    use crate::engine::Cancel;

    #[test]
    fn a_wrong_verdict_is_caught() {
        let set = Set::from_lines("tiny", "1.....2..3.....4\n12..............");
        let workload = Workload::new(&set, Engine::Dlx, Question::CHECK, &Cancel::default());
        let workload = workload.unwrap();
        let mut outcomes = outcomes(&workload).unwrap();
        outcomes[1].solutions = 1;
        let error = referee(&workload, &outcomes).unwrap_err();
        assert_eq!(error.0, "tiny with dlx: backtrack disagrees about line 2");
    }
}
