//! From the puzzle to its three figures.

use std::fmt;

use super::basic::{self, first};
use super::chains::{self, Chains};
use super::hint::Hint;
use super::{aligned, direct, grave, loops, wings};
use crate::engine::Cancel;
use crate::grid::Puzzle;
use crate::logic::board::{Board, Effect};
use crate::logic::score::Score;

/// What Explainer says of a puzzle that it cannot finish.
const BEYOND_THE_SCALE: Score = Score(200);

/// A search, and the lowest score in tenths that it or any later search can give.
type Rung = (u8, fn(&Board, &mut Chains<'_>) -> Option<Hint>);

/// The techniques, in the order in which they are tried.
const LADDER: [Rung; 30] = [
    (10, |board, _| direct::hidden_single(board)),
    (17, |board, _| direct::pointing(board)),
    (20, |board, _| direct::hidden::<2>(board)),
    (23, |board, _| direct::naked_single(board)),
    (25, |board, _| direct::hidden::<3>(board)),
    (26, |board, _| first(basic::locked(board))),
    (30, |board, _| first(basic::naked::<2>(board))),
    (32, |board, _| first(basic::fish::<2>(board))),
    (34, |board, _| first(basic::hidden::<2>(board))),
    (36, |board, _| first(basic::naked::<3>(board))),
    (38, |board, _| first(basic::fish::<3>(board))),
    (40, |board, _| first(basic::hidden::<3>(board))),
    (42, |board, _| wings::find::<2>(board)),
    (44, |board, _| wings::find::<3>(board)),
    (45, |board, _| loops::find(board)),
    (50, |board, _| first(basic::naked::<4>(board))),
    (52, |board, _| first(basic::fish::<4>(board))),
    (54, |board, _| first(basic::hidden::<4>(board))),
    (56, |board, _| grave::find(board)),
    (62, |board, _| aligned::pair(board)),
    (65, |board, _| chains::plain(board)),
    (75, |board, _| aligned::triplet(board)),
    (75, |board, chains| chains.nishio(board)),
    (80, |board, chains| chains.multiple(board)),
    (85, |board, chains| chains.dynamic(board)),
    (90, |board, chains| chains.nested::<1>(board)),
    (95, |board, chains| chains.nested::<2>(board)),
    (100, |board, chains| chains.nested::<3>(board)),
    (105, |board, chains| chains.nested::<4>(board)),
    (110, |board, chains| chains.nested::<5>(board)),
];

/// The three figures that Sudoku Explainer 1.2.1 gives a 9x9 puzzle, each in whole tenths. All are
/// 0.0 for a full grid.
///
/// It is shown as `ER/EP/ED`: `7.1/1.2/1.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ExplainerRating {
    pub(crate) er: Score,
    pub(crate) ep: Score,
    pub(crate) ed: Score,
}

impl ExplainerRating {
    /// The rating: the hardest step, or 20.0 if Explainer's techniques cannot finish the puzzle.
    pub fn er(&self) -> f64 {
        self.er.into()
    }

    /// The pearl rating: the hardest step up to the first placement.
    pub fn ep(&self) -> f64 {
        self.ep.into()
    }

    /// The diamond rating: the first step.
    pub fn ed(&self) -> f64 {
        self.ed.into()
    }
}

impl fmt::Display for ExplainerRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.er, self.ep, self.ed)
    }
}

/// Rates a 9x9 puzzle that has exactly one solution, or returns `None` once it is cancelled.
///
/// It stops as soon as ER is known to reach `stop_at`. The figures then say only that it does.
pub(crate) fn rate(puzzle: Puzzle<'_>, stop_at: Score, cancel: &Cancel) -> Option<ExplainerRating> {
    let (mut board, mut chains) = (Board::new(puzzle), Chains::new(cancel));
    let mut rating = ExplainerRating { er: Score(0), ep: Score(0), ed: Score(0) };
    while !board.is_solved() && rating.er < stop_at {
        let mut worth_trying = LADDER.iter().take_while(|&&(lowest, _)| Score(lowest) < stop_at);
        let hint = worth_trying.find_map(|(_, search)| search(&board, &mut chains));
        if cancel.is_set() {
            return None;
        }
        let Some(Hint { score, effect }) = hint else {
            return Some(ExplainerRating { er: BEYOND_THE_SCALE.min(stop_at), ..rating });
        };
        rating.er = rating.er.max(score);
        if rating.ed == Score(0) {
            rating.ed = score;
        }
        if rating.ep == Score(0) && matches!(effect, Effect::Place(_)) {
            rating.ep = rating.er;
        }
        board.apply(&effect);
    }
    Some(rating)
}

#[test]
fn a_cancelled_rating_gives_no_figures() {
    let puzzle: crate::grid::Grid = include_str!("../../../data/sample.txt")[..81].parse().unwrap();
    let cancel = Cancel::default();
    assert!(rate(puzzle.as_puzzle(), Score::MAX, &cancel).is_some());
    cancel.set();
    assert_eq!(rate(puzzle.as_puzzle(), Score::MAX, &cancel), None);
}
