//! The promises that every engine keeps.

use super::{Batch, Cancel, End, Engine, Outcome, Question, ResolvedEngine};
use crate::grid::symmetry::Random;
use crate::grid::{Grid, Puzzle, Shape, full_grid};

const ENGINES: [Engine; 4] = [Engine::Backtrack, Engine::Dlx, Engine::Lanes, Engine::Quick];

/// Random 9x9 puzzles with about `clues` clues. In every third, one clue is changed at random.
pub(super) fn random_puzzles(seed: u64, count: u64, clues: usize) -> Vec<Grid> {
    let puzzle = |index| {
        let mut random = Random::new(seed, index);
        let mut cells = full_grid(Shape::CLASSIC, &mut random);
        cells.iter_mut().filter(|_| random.below(81) >= clues).for_each(|cell| *cell = 0);
        if index % 3 == 0 {
            cells[random.below(81)] = 1 + random.below(9) as u8;
        }
        Grid::of(Shape::CLASSIC, &cells)
    };
    (0..count).map(puzzle).collect()
}

pub(super) fn batch_of(puzzles: &[Grid]) -> Batch {
    let mut batch = Batch::new(Shape::CLASSIC);
    puzzles.iter().for_each(|puzzle| batch.push(puzzle.as_puzzle()));
    batch
}

fn search(engine: Engine, question: Question, batch: &mut Batch) -> Vec<Outcome> {
    ResolvedEngine::new(engine, Shape::CLASSIC)
        .unwrap()
        .start(question, &Cancel::default())
        .run(batch);
    batch.outcomes().to_vec()
}

/// Returns the count of each puzzle.
fn assert_agreement(batch: &mut Batch, limit: u64) -> Vec<u64> {
    let [reference, others @ ..] = ENGINES.map(|engine| {
        let outcomes = search(engine, Question { limit, ..Question::SOLVE }, batch);
        for (index, _) in outcomes.iter().enumerate().filter(|(_, it)| it.solutions > 0) {
            assert!(batch.puzzle(index).is_solved_by(batch.solution(index)), "{engine:?} {index}");
        }
        outcomes.iter().map(|outcome| (outcome.solutions, outcome.end)).collect::<Vec<_>>()
    });
    others.iter().for_each(|other| assert_eq!(*other, reference));
    reference.iter().map(|&(solutions, _)| solutions).collect()
}

#[test]
fn engines_agree_on_verdicts_and_counts() {
    let puzzles = [random_puzzles(1, 300, 42), random_puzzles(2, 300, 33)].concat();
    for limit in [1, 2] {
        assert_agreement(&mut batch_of(&puzzles), limit);
    }
    let counts = assert_agreement(&mut batch_of(&puzzles), 200);
    for expected in [0, 1, 2, 200] {
        assert!(counts.contains(&expected), "no puzzle has {expected} solutions");
    }
    let hides_its_fault =
        |(puzzle, &count): (&Grid, _)| count == 0 && puzzle.as_puzzle().clash().is_none();
    assert!(puzzles.iter().zip(&counts).any(hides_its_fault));
}

#[test]
fn engines_agree_on_pencil_marks() {
    let (mut batch, mut random) = (Batch::new(Shape::CLASSIC), Random::new(3, 0));
    for (index, puzzle) in random_puzzles(3, 300, 36).iter().enumerate() {
        let mut marks = [Shape::CLASSIC.all_digits(); 81];
        for _ in 0..12 {
            marks[random.below(81)] &= !(1 << random.below(9));
        }
        batch.push(Puzzle { marks: (index % 4 != 0).then_some(&marks), ..puzzle.as_puzzle() });
    }
    let counts = assert_agreement(&mut batch, 50);
    assert!(counts.contains(&0) && counts.contains(&1) && counts.contains(&3));
}

#[test]
fn clashing_givens_take_no_guess() {
    let mut puzzles = Vec::new();
    for (first, second) in (0..81).flat_map(|first| (0..first).map(move |second| (first, second))) {
        let mut cells = [0; 81];
        let digit = (first + second) as u8 % 9 + 1;
        (cells[first], cells[second]) = (digit, digit);
        puzzles.push(Grid::of(Shape::CLASSIC, &cells));
    }
    puzzles.retain(|puzzle| puzzle.as_puzzle().clash().is_some());
    let none = Outcome { solutions: 0, guesses: 0, end: End::Exhausted };
    for engine in ENGINES {
        assert_eq!(search(engine, Question::CHECK, &mut batch_of(&puzzles)), [none; 81 * 20 / 2]);
    }
}

#[test]
fn a_budget_stops_exactly_the_searches_that_exceed_it() {
    let mut batch = batch_of(&random_puzzles(4, 400, 32));
    for engine in ENGINES {
        let free = search(engine, Question::count(8), &mut batch);
        for max_guesses in [0, 5] {
            let bound = search(engine, Question { max_guesses, ..Question::count(8) }, &mut batch);
            for (free, bound) in free.iter().zip(bound) {
                if free.guesses <= max_guesses {
                    assert_eq!(bound, *free, "{engine:?}");
                } else {
                    assert_eq!(
                        (bound.end, bound.guesses),
                        (End::GaveUp, max_guesses),
                        "{engine:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_endless_search_can_be_cancelled() {
    // With 300 the lanes engine is still being fed; with one it is draining.
    for (engine, puzzles) in ENGINES.into_iter().flat_map(|engine| [(engine, 1), (engine, 300)]) {
        let cancel = Cancel::default();
        let mut batch = batch_of(&vec![Grid::of(Shape::CLASSIC, &[0; 81]); puzzles]);
        let setup = ResolvedEngine::new(engine, Shape::CLASSIC).unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| setup.start(Question::count(u64::MAX), &cancel).run(&mut batch));
            std::thread::sleep(std::time::Duration::from_millis(20));
            cancel.set();
        });
        assert_eq!(batch.outcomes().len(), puzzles);
        assert!(batch.outcomes().iter().all(|outcome| outcome.end == End::Cancelled));
    }
}
