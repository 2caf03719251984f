//! How many of a puzzle's blanks an answer has right.

use super::solutions::Solutions;
use super::verify::{Judged, Verify};
use super::{Failure, Item, NoAnswer, Operation, Search, Unsupported, Verdict};
use crate::engine::{Batch, Cancel, ResolvedEngine};
use crate::grid::Shape;

/// Judges the answer that is stored beside each puzzle, and counts its cells.
///
/// Its search must keep a solution and count up to two. It runs only where the count needs it.
pub(crate) struct Score(pub Search);

#[derive(Default)]
pub(crate) struct State {
    answer: Vec<u8>,
    solutions: Solutions,
}

pub(crate) struct Scored<'a> {
    pub judged: Judged<'a>,
    /// The number of blanks in the puzzle.
    pub blanks: usize,
    /// How many of them are right, or why there is no solution to compare with.
    pub right: Result<usize, Verdict>,
}

impl Operation for Score {
    type State = State;
    type Output<'a> = Scored<'a>;

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Ok(ResolvedEngine::new(self.0.engine, shape).map(drop)?)
    }

    fn prepare(&self, state: &mut State, _: &Batch, _: &Cancel) {
        state.solutions.next_batch();
    }

    #[inline]
    fn apply<'a>(&self, state: &'a mut State, item: Item<'a>) -> Result<Scored<'a>, Failure> {
        let judged = Verify.apply(&mut state.answer, item)?;
        let givens = item.puzzle().givens;
        let blanks = count_blanks(givens, givens, givens, |_, _| true);
        let right = match judged.answer {
            _ if judged.verdict == Verdict::Correct => Ok(blanks),
            Ok(answer) if count_blanks(givens, answer, answer, |digit, _| digit != 0) > 0 => {
                let stored = |_: &mut [u8]| Err(NoAnswer::Missing);
                match state.solutions.stored_or_only(self.0, item, stored) {
                    Ok(solution) => Ok(count_blanks(givens, answer, solution, |a, b| a == b)),
                    Err(Failure::Verdict(verdict)) => Err(verdict),
                    Err(failure) => return Err(failure),
                }
            }
            _ => Ok(0),
        };
        Ok(Scored { judged, blanks, right })
    }
}

impl Scored<'_> {
    /// The share of the blanks that are right. With no blanks, it is 1 only for a correct answer.
    pub fn share(&self) -> Result<f64, Verdict> {
        match self.judged.verdict {
            Verdict::Correct => Ok(1.0),
            _ => self.right.map(|right| right as f64 / self.blanks.max(1) as f64),
        }
    }
}

/// The number of blanks among `givens` at which the digits of two grids pass `test`.
#[inline(always)]
fn count_blanks(givens: &[u8], a: &[u8], b: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    let cells = givens.iter().zip(a).zip(b);
    cells.map(|((&given, &a), &b)| u16::from((given == 0) & test(a, b))).sum::<u16>().into()
}
