//! A record that is to be explained, and whether it can be.

use anyhow::Context;

use crate::cli::command::rate::require_classic;
use crate::engine::{Batch, Stream};
use crate::format::Record;
use crate::grid::{Puzzle, Shape};
use crate::job::solve::Ask;
use crate::job::status::Status;

pub(super) struct Case {
    /// `FILE:LINE`.
    pub place: String,
    pub line: u64,
    /// The puzzle on one line, unless the record is malformed.
    pub typed: Option<String>,
    /// `Unique` until something shows otherwise.
    pub verdict: Status,
    /// What is wrong with an invalid or malformed record.
    pub complaint: Option<String>,
    givens: Vec<u8>,
    marks: Option<Vec<u32>>,
}

impl Case {
    /// Fails for a puzzle that is not 9x9.
    pub fn new(record: Record<'_>) -> anyhow::Result<Case> {
        let mut case = Case {
            place: record.place(),
            line: record.line(),
            typed: None,
            verdict: Status::Unique,
            complaint: None,
            givens: vec![],
            marks: None,
        };
        if let Err(fault) = record.slot() {
            return Ok(case.refused(Status::Malformed, fault.to_string()));
        }
        let puzzle = record.puzzle();
        require_classic(puzzle.shape).with_context(|| record.place())?;
        case.typed = Some(record.puzzle_as_typed());
        (case.givens, case.marks) = (puzzle.givens.to_vec(), puzzle.marks.map(<[u32]>::to_vec));
        Ok(match puzzle.clash() {
            Some(clash) => case.refused(Status::Invalid, clash.to_string()),
            None => case,
        })
    }

    /// The puzzle, unless it is known not to be unique.
    pub fn puzzle(&self) -> Option<Puzzle<'_>> {
        let (givens, marks) = (&self.givens, self.marks.as_deref());
        (self.verdict == Status::Unique).then_some(Puzzle { shape: Shape::CLASSIC, givens, marks })
    }

    fn refused(self, verdict: Status, cause: String) -> Case {
        Case { verdict, complaint: Some(cause), ..self }
    }
}

/// Settles the verdicts, by an engine that counts up to two solutions.
pub(super) fn check(cases: &mut [Case], engine: &mut dyn Stream) {
    let mut batch = Batch::new(Shape::CLASSIC);
    cases.iter().filter_map(Case::puzzle).for_each(|puzzle| batch.push(puzzle));
    engine.run(&mut batch);
    let searched = cases.iter_mut().filter(|case| case.puzzle().is_some());
    for (case, &outcome) in searched.zip(batch.outcomes()) {
        case.verdict = Ask::Check.status(outcome);
    }
}
