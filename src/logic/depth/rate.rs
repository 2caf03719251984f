//! From the puzzle to its depth.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::trials::Trials;
use crate::engine::Cancel;
use crate::grid::Puzzle;
use crate::logic::board::{Board, Candidate};

/// The depth of a 9x9 puzzle whose only solution is given, or `None` once it is cancelled.
///
/// It stops as soon as the depth is known to reach `stop_at`, and then returns that.
pub(crate) fn rate(
    puzzle: Puzzle<'_>,
    solution: &[u8],
    stop_at: u8,
    cancel: &Cancel,
) -> Option<u8> {
    let mut board = Board::new(puzzle);
    board.place_singles();
    if board.is_solved() || stop_at <= 1 {
        return Some(u8::from(!board.is_solved()).min(stop_at));
    }
    let mut trials = Trials::new(&board);
    trials.settle();
    let search = DepthSearch { solution, cancel };
    let mut depth = 1;
    while depth < stop_at && !search.solve(&mut trials, depth) && !cancel.is_set() {
        depth += 1;
    }
    (!cancel.is_set()).then_some(depth)
}

struct DepthSearch<'a> {
    solution: &'a [u8],
    cancel: &'a Cancel,
}

impl DepthSearch<'_> {
    fn is_false(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.solution[cell.index()] != digit.value()
    }

    /// Applies T&E(depth) to the puzzle itself, and says whether that solves it.
    fn solve(&self, trials: &mut Trials, depth: u8) -> bool {
        // The trial of a true candidate cannot fail.
        self.settle(trials, depth, &|candidate| self.is_false(candidate));
        trials.candidates().all(|(_, candidate)| !self.is_false(candidate))
    }

    /// Applies T&E(depth) to the candidates that may fail. Returns false on a contradiction.
    fn settle(&self, trials: &mut Trials, depth: u8, may_fail: &dyn Fn(Candidate) -> bool) -> bool {
        if !trials.settle() {
            return false;
        }
        if depth == 1 {
            return true;
        }
        let mut queue = VecDeque::from(by_promise(trials, may_fail));
        // The candidates that have survived their trials since the last removal. The next removal
        // may make them fail, so it puts them back in the queue.
        let mut survivors = vec![];
        while let Some(index) = queue.pop_front().filter(|_| !self.cancel.is_set()) {
            if !trials.has(index) {
                continue;
            }
            let mut trial = trials.clone();
            trial.place(index);
            if self.settle(&mut trial, depth - 1, &|_| true) {
                // A candidate that a surviving trial has placed would survive its own.
                survivors.push(index);
                survivors.extend(queue.iter().filter(|&&other| trial.is_placed(other)));
                queue.retain(|&other| !trial.is_placed(other));
                continue;
            }
            trials.remove(index);
            if !trials.settle() {
                return false;
            }
            queue.extend(survivors.drain(..));
        }
        true
    }
}

/// The candidates that may fail, in the order in which to try them. One that implies many others is
/// likely to fail, and the removal of one that many others imply does the most.
fn by_promise(trials: &Trials, may_fail: &dyn Fn(Candidate) -> bool) -> Vec<usize> {
    let suspects = trials.candidates().filter(|&(_, candidate)| may_fail(candidate));
    let mut indices: Vec<_> = suspects.map(|(index, _)| index).collect();
    let implied = trials.implied();
    let promise = |index: usize| usize::from(implied[index]) * trials.implying(index);
    indices.sort_by_cached_key(|&index| Reverse(promise(index)));
    indices
}
