//! The steps of one puzzle, before they are put in any format.

use super::case::Case;
use crate::job::rate::Rating;
use crate::job::status::Status;
use crate::logic::{Board, Reason, Step, Technique, Walk};

/// How much is to be explained.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// The names of the techniques and families to use. An empty list means all.
    pub techniques: &'a [String],
    /// Whether to stop after one step.
    pub hint: bool,
}

pub(super) struct Story<'a> {
    pub case: &'a Case,
    pub is_hint: bool,
    /// `Ok`, `Incomplete` if the techniques ran out, or else why the puzzle has no steps.
    pub status: Status,
    /// The first board and the last, if the puzzle is unique.
    pub boards: Option<[Board; 2]>,
    pub scenes: Vec<Scene>,
    /// Only a whole walk with every technique has one.
    pub rating: Option<Rating>,
}

pub(super) struct Scene {
    /// The board on which the step is found.
    pub board: Board,
    pub step: Step,
    pub reason: Reason,
}

impl<'a> Story<'a> {
    pub fn new(case: &'a Case, scope: Scope<'_>) -> Story<'a> {
        let (is_hint, status) = (scope.hint, case.verdict);
        let mut story = Story { case, is_hint, status, boards: None, scenes: vec![], rating: None };
        let Some(puzzle) = case.puzzle() else { return story };
        let mut walk = Walk::new(puzzle, |technique| scope.allows(technique));
        let start = walk.board().clone();
        let scenes = std::iter::from_fn(|| {
            let board = walk.board().clone();
            walk.next_explained().map(|(step, reason)| Scene { board, step, reason })
        });
        story.scenes = scenes.take(if is_hint { 1 } else { usize::MAX }).collect();
        let succeeded = walk.board().is_solved() || is_hint && !story.scenes.is_empty();
        story.status = if succeeded { Status::Ok } else { Status::Incomplete };
        story.boards = Some([start, walk.board().clone()]);
        if !is_hint && scope.techniques.is_empty() {
            story.rating = Some(Rating::of(story.scenes.iter().map(|scene| scene.step.clone())));
        }
        story
    }

    /// How it ends, in a sentence.
    pub fn ending(&self) -> String {
        let count = self.scenes.len();
        let steps = format!("{count} step{}", if count == 1 { "" } else { "s" });
        match (self.status, &self.rating) {
            (Status::Ok, _) if count == 0 => "The grid is already full.".into(),
            (Status::Ok, _) if self.is_hint => "That is the next step.".into(),
            (Status::Ok, Some(rating)) => format!("Solved in {steps}: {rating}"),
            (Status::Ok, None) => format!("Solved in {steps}."),
            (Status::Incomplete, _) => {
                format!("incomplete: after {steps}, none of the chosen techniques makes progress.")
            }
            (Status::Multiple, _) => "multiple: the puzzle has more than one solution.".into(),
            (Status::Unsolvable, _) => "unsolvable: the puzzle has no solution.".into(),
            (status, _) => match &self.case.complaint {
                Some(cause) => format!("{status}: {cause}."),
                None => status.to_string(),
            },
        }
    }
}

impl Scope<'_> {
    fn allows(&self, technique: Technique) -> bool {
        let names = |name: &String| name == technique.name() || name == technique.family();
        self.techniques.is_empty() || self.techniques.iter().any(names)
    }
}

impl Scene {
    /// Why the step holds, and what it does.
    pub fn sentence(&self) -> String {
        format!("{} {}", self.reason.text, self.step.effect)
    }
}
