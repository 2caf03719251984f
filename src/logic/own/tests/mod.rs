//! Tests of the techniques, and what they share.

mod conformance;
mod techniques;
mod walks;

use super::finding::{FindingSink, Reason, Touched};
use super::survey::Survey;
use super::{Technique, Walk};
use crate::engine::{Batch, Cancel, Engine, Question, ResolvedEngine};
use crate::grid::symmetry::{Random, Transform};
use crate::grid::{Grid, Shape};
use crate::logic::board::{Board, Candidate, Candidates, Cell, Digit, Effect};

/// A sink that keeps every instance.
impl FindingSink for Vec<Effect> {
    fn changes(&self) -> Touched {
        Touched::ALL
    }

    fn wants(&self, _: usize) -> bool {
        true
    }

    fn offer(&mut self, _: usize, effect: &Effect, reason: &dyn Fn() -> Reason) {
        assert!(reason().text.ends_with('.'));
        self.push(*effect);
    }
}

fn named(name: &str) -> Technique {
    Technique::all().find(|technique| technique.name() == name).expect(name)
}

/// Everything that a technique finds on a board.
fn instances(technique: Technique, board: &Board) -> Vec<Effect> {
    let mut found = vec![];
    technique.search(&Survey::new(board, false), &mut found);
    found
}

/// Candidates written as digit, row and column: `512 799`.
fn triples(text: &str) -> Candidates {
    let candidate = |triple: &str| -> Candidate {
        let part = |index: usize| usize::from(triple.as_bytes()[index] - b'1');
        Cell::at(part(1), part(2)).with(Digit::new(part(0)))
    };
    text.split_whitespace().map(candidate).collect()
}

fn expectation(eliminations: &str, placements: &str) -> Effect {
    match placements {
        "" => Effect::Remove(triples(eliminations)),
        _ => Effect::Place(triples(placements)),
    }
}

/// The fields of each row of a simple CSV file, after its header.
fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split(',').collect())
}

/// A board from its digits, less the candidates that were `struck`.
fn position(digits: &str, struck: &str) -> Board {
    let mut board = Board::new(grid(digits).as_puzzle());
    board.apply(&Effect::Remove(triples(struck)));
    board
}

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// The true candidates of a puzzle, if it is unique.
fn truth(puzzle: &Grid) -> Option<Candidates> {
    let mut batch = Batch::new(Shape::CLASSIC);
    batch.push(puzzle.as_puzzle());
    let question = Question { kept: 1, ..Question::CHECK };
    let setup = ResolvedEngine::new(Engine::Dlx, Shape::CLASSIC).unwrap();
    setup.start(question, &Cancel::default()).run(&mut batch);
    let candidate = |(cell, &digit): (Cell, &u8)| cell.with(Digit::new(usize::from(digit) - 1));
    let solution = Cell::all().zip(batch.solution(0));
    (batch.outcomes()[0].solutions == 1).then(|| solution.map(candidate).collect())
}

fn is_sound(effect: &Effect, truth: &Candidates) -> bool {
    match *effect {
        Effect::Place(placed) => (placed - *truth).is_empty(),
        Effect::Remove(removed) => (removed & *truth).is_empty(),
    }
}

/// Walks a unique puzzle to its end, checks each step against the solution, and returns the
/// hardest technique.
fn checked_walk(puzzle: &Grid) -> Option<Technique> {
    let truth = truth(puzzle).expect("a unique puzzle");
    let mut walk = Walk::new(puzzle.as_puzzle(), |_| true);
    let steps = walk.by_ref().inspect(|step| {
        assert!(is_sound(&step.effect, &truth), "{puzzle}: {:?}: {}", step.technique, step.effect);
    });
    let hardest = steps.map(|step| step.technique).max();
    assert_eq!(*walk.board().placed(), truth, "{puzzle}");
    hardest
}

/// The puzzle under a random symmetry.
fn image(puzzle: &Grid, seed: u64) -> Grid {
    let mut cells = [0; 81];
    Transform::random(Shape::CLASSIC, &mut Random::new(seed, 0)).cells(puzzle.cells(), &mut cells);
    Grid::new(Shape::CLASSIC, &cells).unwrap()
}
