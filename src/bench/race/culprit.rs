//! Naming the puzzle on which the subject failed.

use std::ops::Range;

use super::judge::{Disqualified, Symptom};
use super::key::AnswerKey;
use super::runner::Runner;
use crate::bench::question;
use crate::grid::Grid;
use crate::input::printable;

/// The program under test gave a wrong or missing answer, crashed or timed out.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct SubjectFailed(String);

pub(super) fn explain(
    subject: &Runner<'_>,
    failure: Disqualified,
) -> anyhow::Result<SubjectFailed> {
    let key = subject.key;
    let task = question::name(subject.entrant.question);
    let reason = printable(failure.reason.as_bytes());
    let headline = format!("the subject failed to {task} {}: {reason}", key.name());
    let search = |start, unanswered: Option<usize>| -> anyhow::Result<_> {
        let alone = bisect(subject, start..key.len())?;
        let alone = alone.map(|index| ("the first puzzle on which it fails alone", index));
        Ok(alone.or(unanswered.map(|index| ("the first puzzle with no answer", index))))
    };
    let culprit = match failure.fault {
        Symptom::Wrong(index) => Some(("the first puzzle that it got wrong", index)),
        // A verdict does not name its puzzle, so the missing one could be anywhere in the set.
        Symptom::Miscounted { unanswered } => search(0, unanswered)?,
        // AnswerCounts that were still in the subject's buffer are lost, so the cause may lie later.
        Symptom::Stopped { unanswered } => search(unanswered.unwrap_or(0), unanswered)?,
        Symptom::Silent => None,
    };
    let Some((description, index)) = culprit else { return Ok(SubjectFailed(headline)) };
    let (line, puzzle) = (key.line(index), Grid::of(key.shape(), key.puzzle(index).givens));
    Ok(SubjectFailed(format!("{headline}\n  {description} is at line {line}:\n  {puzzle}")))
}

/// Halves the range down to one puzzle, and gives that if the subject fails on it alone.
fn bisect(subject: &Runner<'_>, mut range: Range<usize>) -> anyhow::Result<Option<usize>> {
    let fails = |range| fails(subject, &subject.key.part(range));
    while range.len() > 1 {
        let middle = range.start.midpoint(range.end);
        range = if fails(range.start..middle)? { range.start..middle } else { middle..range.end };
    }
    Ok(fails(range.clone())?.then_some(range.start))
}

fn fails(subject: &Runner<'_>, part: &AnswerKey<'_>) -> anyhow::Result<bool> {
    match Runner::new(subject.entrant.on_trial(), part)?.run() {
        Ok(_) => Ok(false),
        Err(error) => Ok(error.downcast::<Disqualified>()?.fault != Symptom::Silent),
    }
}
