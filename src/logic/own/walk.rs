//! From the puzzle to its solution, always by the easiest step.

use std::cell::OnceCell;
use std::cmp::Ordering;

use super::family::singles;
use super::finding::{FindingSink, Reason, Touched};
use super::fingerprint::Fingerprint;
use super::survey::Survey;
use super::technique::Technique;
use crate::grid::Puzzle;
use crate::logic::board::{Board, Candidates, Effect};
use crate::logic::score::Score;

/// One deduction.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub technique: Technique,
    /// How much longer this instance is than the technique's shortest.
    pub effort: usize,
    pub effect: Effect,
}

impl Step {
    pub fn score(&self) -> Score {
        self.technique.score(self.effort)
    }
}

/// The steps that solve a puzzle. They end early only if the techniques allowed are too weak.
pub(crate) struct Walk {
    board: Board,
    /// In the order of the table.
    techniques: Vec<Tried>,
    /// Whether `techniques` is the start of the table with no row left out, and has all the
    /// singles.
    is_easiest_first: bool,
}

/// A technique, with the board's candidates at the time when it last found nothing.
struct Tried {
    technique: Technique,
    failed_on: Option<Candidates>,
}

impl Walk {
    /// A walk through a 9x9 puzzle. Its steps hold only if the puzzle has exactly one solution.
    pub fn new(puzzle: Puzzle<'_>, allowed: impl Fn(Technique) -> bool) -> Walk {
        let mut techniques = Vec::with_capacity(Technique::COUNT);
        let untried = |technique| Tried { technique, failed_on: None };
        techniques.extend(Technique::all().filter(|&technique| allowed(technique)).map(untried));
        let in_a_row = techniques.iter().zip(Technique::all()).all(|(a, b)| a.technique == b);
        let is_easiest_first = in_a_row && techniques.len() >= singles::SEARCHES;
        Walk { board: Board::new(puzzle), techniques, is_easiest_first }
    }

    /// The board after the steps so far.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The next step, with its reason.
    pub fn next_explained(&mut self) -> Option<(Step, Reason)> {
        let mut reason = Reason::default();
        Some((self.advance(0, Some(&mut reason))?, reason))
    }

    /// The next step, as its technique and its score alone. This is far faster for a single.
    #[inline]
    pub fn next_scored(&mut self) -> Option<(Technique, Score)> {
        let skipped = if self.is_easiest_first { singles::SEARCHES } else { 0 };
        if skipped > 0
            && let Some((row, effort, single)) = singles::easiest(&self.board)
        {
            self.board.place(single);
            let technique = self.techniques[row].technique;
            return Some((technique, technique.score(effort)));
        }
        self.advance(skipped, None).map(|step| (step.technique, step.score()))
    }

    /// The next step of any technique but the first `skipped`.
    #[inline(never)]
    fn advance(&mut self, skipped: usize, mut reason: Option<&mut Reason>) -> Option<Step> {
        if self.board.is_solved() {
            return None;
        }
        let survey = Survey::new(&self.board, self.is_easiest_first);
        let step = self.techniques[skipped..].iter_mut().find_map(|tried| {
            let (board, reason) = (&self.board, reason.as_deref_mut());
            let mut choice =
                Choice { board, tried, best: None, reason, fingerprint: OnceCell::new() };
            tried.technique.search(&survey, &mut choice);
            let best = choice.best;
            if best.is_none() {
                tried.failed_on = Some(*board.candidates());
            }
            best
        })?;
        self.board.apply(&step.effect);
        Some(step)
    }
}

impl Iterator for Walk {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.advance(0, None)
    }
}

/// Keeps a technique's best instance: the shortest, and of those the one that does most.
struct Choice<'a> {
    board: &'a Board,
    tried: &'a Tried,
    best: Option<Step>,
    /// Where to keep the reason, if anyone will read it.
    reason: Option<&'a mut Reason>,
    fingerprint: OnceCell<Fingerprint>,
}

impl Choice<'_> {
    /// `Less` means that the new instance is the better.
    fn compare(&self, effort: usize, effect: &Effect, best: &Step) -> Ordering {
        let (new, old) = (effect.candidates(), best.effect.candidates());
        let places = |effect: &Effect| matches!(effect, Effect::Place(_));
        let by_fingerprint = || {
            let fingerprint = self.fingerprint.get_or_init(|| Fingerprint::new(self.board));
            fingerprint.of(new).cmp(&fingerprint.of(old))
        };
        (effort.cmp(&best.effort))
            .then_with(|| places(&best.effect).cmp(&places(effect)))
            .then_with(|| old.len().cmp(&new.len()))
            .then_with(|| if new == old { Ordering::Equal } else { by_fingerprint() })
    }
}

impl FindingSink for Choice<'_> {
    fn changes(&self) -> Touched {
        self.tried.failed_on.map_or(Touched::ALL, |before| {
            let lost = before - *self.board.candidates();
            Touched { digits: lost.digits(), cells: lost.cells() }
        })
    }

    fn wants(&self, effort: usize) -> bool {
        self.best
            .as_ref()
            .is_none_or(|best| effort <= best.effort && !self.tried.technique.is_single())
    }

    fn offer(&mut self, effort: usize, effect: &Effect, reason: &dyn Fn() -> Reason) {
        if self.best.as_ref().is_none_or(|best| self.compare(effort, effect, best).is_lt()) {
            self.best = Some(Step { technique: self.tried.technique, effort, effect: *effect });
            if let Some(kept) = &mut self.reason {
                **kept = reason();
            }
        }
    }
}
