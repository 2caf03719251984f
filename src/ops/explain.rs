//! The steps by which a person would solve each puzzle.

use super::rate::Rating;
use super::{Failure, Item, Operation, Search, Unsupported, Verdict};
use crate::grid::Shape;
use crate::logic::{Board, Reason, Step, Technique, Walk};

pub(crate) struct Explain {
    /// It must count up to two solutions.
    pub search: Search,
    /// The techniques to use. With none, all are used.
    pub techniques: Vec<Technique>,
    /// Whether to stop after one step.
    pub next_only: bool,
}

pub(crate) struct Explanation {
    /// `Ok`, or `Incomplete` if the techniques ran out.
    pub verdict: Verdict,
    pub start: Board,
    pub end: Board,
    pub steps: Vec<ExplainedStep>,
    /// Only a whole solution with every technique has one.
    pub rating: Option<Rating>,
}

pub(crate) struct ExplainedStep {
    /// The board on which the step is found.
    pub board: Board,
    pub step: Step,
    pub reason: Reason,
}

impl Operation for Explain {
    type State = ();
    type Output<'a> = Explanation;

    fn search(&self) -> Option<Search> {
        Some(self.search)
    }

    fn accept(&self, shape: Shape, _: bool) -> Result<(), Unsupported> {
        Unsupported::unless_classic(shape)
    }

    fn apply(&self, _: &mut (), item: Item<'_>) -> Result<Explanation, Failure> {
        let is_allowed = |it| self.techniques.is_empty() || self.techniques.contains(&it);
        let mut walk = Walk::new(item.unless_cancelled()?.unique_puzzle()?, is_allowed);
        let start = walk.board().clone();
        let steps = std::iter::from_fn(|| {
            let board = walk.board().clone();
            walk.next_explained().map(|(step, reason)| ExplainedStep { board, step, reason })
        });
        let steps: Vec<_> = steps.take(if self.next_only { 1 } else { usize::MAX }).collect();
        let succeeded = walk.board().is_solved() || self.next_only && !steps.is_empty();
        let verdict = if succeeded { Verdict::Ok } else { Verdict::Incomplete };
        let is_whole = !self.next_only && self.techniques.is_empty();
        let rating = is_whole.then(|| Rating::of(steps.iter().map(|it| it.step.clone())));
        Ok(Explanation { verdict, start, end: walk.board().clone(), steps, rating })
    }
}

impl ExplainedStep {
    /// Why the step holds, and what it does.
    pub fn sentence(&self) -> String {
        format!("{} {}", self.reason.text, self.step.effect)
    }
}
