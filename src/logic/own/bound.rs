//! Whether a puzzle's score is below, within or above some bounds, for less work than rating it.

use std::cmp::Ordering;

use super::walk::Walk;
use crate::grid::Puzzle;
use crate::logic::board::Board;
use crate::logic::lanes::{Constraints, Reach};
use crate::logic::pattern::locks;
use crate::logic::score::{Bounds, Score};

/// The lowest score of a step that is harder than a chain.
const BEYOND_CHAINS: Score = Score(90);

/// Whether the score of a 9x9 puzzle with one solution is below, within or above the bounds.
pub(crate) fn side(puzzle: Puzzle<'_>, bounds: Bounds) -> Ordering {
    if bounds.lowest >= BEYOND_CHAINS && is_solved_by_chains(puzzle) {
        return Ordering::Less;
    }
    bounds.side(score(puzzle, bounds.stop_at()))
}

/// The puzzle's score, or `stop_at` if that is lower.
fn score(puzzle: Puzzle<'_>, stop_at: Score) -> Score {
    let mut walk = Walk::new(puzzle, |technique| technique.score(0) < stop_at);
    let mut hardest = Score(0);
    while hardest < stop_at {
        match walk.next_scored() {
            Some((_, score)) => hardest = hardest.max(score),
            None if walk.board().is_solved() => return hardest,
            None => break,
        }
    }
    stop_at
}

/// Whether singles, locks and alternating chains solve a puzzle.
///
/// A walk takes a step that is harder than a chain only when none of these three applies. Removing
/// other candidates never stops them from reaching a conclusion. So if they solve the puzzle in
/// some order, no walk needs a harder step.
fn is_solved_by_chains(puzzle: Puzzle<'_>) -> bool {
    let mut board = Board::new(puzzle);
    loop {
        board.place_singles();
        if board.is_solved() {
            return true;
        }
        if !remove_by_locks(&mut board) && !remove_by_chains(&mut board) {
            return false;
        }
    }
}

fn remove_by_locks(board: &mut Board) -> bool {
    let locks = locks(board);
    for lock in &locks {
        lock.targets(board).iter().for_each(|cell| board.remove(cell.with(lock.digit)));
    }
    !locks.is_empty()
}

fn remove_by_chains(board: &mut Board) -> bool {
    let layout = Constraints::new(board);
    let mut reach = Reach::new(&layout);
    if reach.hop_until_denial().is_none() {
        return false;
    }
    // A few more hops cost less than starting again.
    for _ in 0..3 {
        reach.hop();
    }
    reach.for_each_self_denying(|target| board.remove(target));
    true
}
