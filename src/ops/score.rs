//! How many of a puzzle's blanks an answer has right.

use super::rate::{Level, rate};
use super::solutions::Solutions;
use super::verify::Judged;
use super::{Failure, Item, Operation, Search, Unsupported, Verdict};
use crate::engine::{Batch, Cancel, ResolvedEngine};
use crate::grid::Shape;

/// Judges the answer that is stored beside each puzzle, and counts its cells.
pub(crate) struct Score {
    /// It must keep a solution and count up to two.
    pub search: Search,
    /// Whether to search every puzzle, and not only where a solution is needed. The lanes then stay
    /// full between batches, which about halves the time if many answers are wrong.
    pub searches_all: bool,
    /// Whether to find each puzzle's level too.
    pub rates: bool,
}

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
    /// The puzzle's level, if that was asked for and the puzzle is unique.
    pub level: Option<Level>,
}

impl Operation for Score {
    type State = State;
    type Output<'a> = Scored<'a>;

    fn search(&self) -> Option<Search> {
        self.searches_all.then_some(self.search)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        if self.rates {
            Unsupported::unless_classic(shape)?;
        }
        Ok(ResolvedEngine::new(self.search.engine, shape).map(drop)?)
    }

    fn prepare(&self, state: &mut State, _: &Batch, _: &Cancel) {
        state.solutions.next_batch();
    }

    #[inline]
    fn apply<'a>(&self, state: &'a mut State, item: Item<'a>) -> Result<Scored<'a>, Failure> {
        let known = item.only_solution();
        let (judged, givens) = (Judged::read(item, &mut state.answer, known), item.puzzle().givens);
        let blanks = count_blanks(givens, givens, givens, |_, _| true);
        let fills_a_blank = |answer| count_blanks(givens, answer, answer, |it, _| it != 0) > 0;
        let right = match judged.answer {
            _ if judged.is_correct => Ok(blanks),
            Ok(answer) if known.is_some() || fills_a_blank(answer) => {
                let stored = |cells: &mut [u8]| item.details.stored_solution(cells);
                match state.solutions.stored_or_only(self.search, item, stored) {
                    Ok(solution) => Ok(count_blanks(givens, answer, solution, |a, b| a == b)),
                    Err(Failure::Verdict(verdict)) => Err(verdict),
                    Err(failure) => return Err(failure),
                }
            }
            _ => Ok(item.valid_puzzle().map(|_| 0)?),
        };
        let mut level = None;
        if self.rates {
            let is_unique = state.solutions.only(self.search, item).is_ok();
            let puzzle = item.unless_cancelled()?.puzzle();
            level = is_unique.then(|| rate(puzzle).level());
        }
        Ok(Scored { judged, blanks, right, level })
    }
}

impl Scored<'_> {
    /// The share of the blanks that are right. With no blanks, it is 1 only for a correct answer.
    pub fn share(&self) -> Result<f64, Verdict> {
        let share = |right| right as f64 / self.blanks.max(1) as f64;
        if self.judged.is_correct { Ok(1.0) } else { self.right.map(share) }
    }
}

/// The number of blanks among `givens` at which the digits of two grids pass `test`.
#[inline(always)]
fn count_blanks(givens: &[u8], a: &[u8], b: &[u8], test: impl Fn(u8, u8) -> bool) -> usize {
    // Sums in bytes fill the vectors best, and 255 cells cannot overflow one.
    let count = |givens: &[u8], a: &[u8], b: &[u8]| {
        let cells = givens.iter().zip(a).zip(b);
        usize::from(cells.map(|((&it, &a), &b)| u8::from((it == 0) & test(a, b))).sum::<u8>())
    };
    if let (Some(givens), Some(a), Some(b)) = (givens.as_array::<81>(), a.get(..81), b.get(..81)) {
        return count(givens, a, b);
    }
    givens
        .chunks(255)
        .zip(a.chunks(255))
        .zip(b.chunks(255))
        .map(|((it, a), b)| count(it, a, b))
        .sum()
}
