//! The depth-first search.

use std::ops::ControlFlow::{self, Break, Continue};

use super::candidates::Candidates;
use super::sweep::Propagated;
use crate::engine::vector::stage;
use crate::engine::words::Words;
use crate::engine::{End, Outcome, Question, Visit};
use crate::grid::Puzzle;

/// Searches a 9x9 puzzle. Nothing cancels it, so the question should have a budget.
pub(in crate::engine) fn search<V: Words>(
    puzzle: Puzzle<'_>,
    question: Question,
    visit: Visit<'_>,
) -> Outcome {
    let mut tree = Tree { question, visit, solutions: 0, guesses: 0 };
    let flow = stage!(tree.explore(Candidates::<V>::of(puzzle)));
    let end = flow.break_value().unwrap_or(End::Exhausted);
    Outcome { solutions: tree.solutions, guesses: tree.guesses, end }
}

/// What all the nodes of a search share.
struct Tree<'a> {
    question: Question,
    visit: Visit<'a>,
    solutions: u64,
    guesses: u64,
}

impl Tree<'_> {
    /// Recurses for each guess, and loops for its other side. A guess settles a cell, so the depth
    /// is below 81.
    #[inline(always)]
    fn explore<V: Words>(&mut self, mut node: Candidates<V>) -> ControlFlow<End> {
        loop {
            match node.propagate() {
                Propagated::Dead => return Continue(()),
                Propagated::Solved => return self.add_solution(&node),
                Propagated::Stuck if self.guesses == self.question.max_guesses => {
                    return Break(End::GaveUp);
                }
                Propagated::Stuck => {
                    self.guesses += 1;
                    let [guessed, rest] = node.fork();
                    self.descend(&guessed)?;
                    node = rest;
                }
            }
        }
    }

    #[inline]
    fn descend<V: Words>(&mut self, node: &Candidates<V>) -> ControlFlow<End> {
        stage!(self.explore(*node))
    }

    #[inline(always)]
    fn add_solution<V: Words>(&mut self, solved: &Candidates<V>) -> ControlFlow<End> {
        if self.solutions < self.question.kept {
            (self.visit)(&solved.digits());
        }
        self.solutions += 1;
        if self.solutions == self.question.limit { Break(End::Limit) } else { Continue(()) }
    }
}
