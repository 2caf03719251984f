//! The quick search and its singles say what dancing links says, on every back end.

use super::brief::STUBBORN;
use super::{QuickSearch, answer_briefly, search_briefly};
use crate::engine::backend::backends;
use crate::engine::dlx::{self, Board};
use crate::engine::tests::{batch_of, random_puzzles};
use crate::engine::{Batch, Cancel, End, Outcome, Question, Search};
use crate::grid::symmetry::Random;
use crate::grid::{Grid, Puzzle, Shape, full_grid};

/// Mutated, sparse and pencil-mark puzzles, a third of each.
fn assorted(seed: u64, count: u64) -> Batch {
    let mut batch = Batch::new(Shape::CLASSIC);
    for index in 0..count {
        let random = &mut Random::new(seed, index);
        let solution = full_grid(Shape::CLASSIC, random);
        let clues = [24 + random.below(24), 8 + random.below(14), random.below(30)];
        let mut givens = solution.clone();
        givens
            .iter_mut()
            .filter(|_| random.below(81) >= clues[index as usize % 3])
            .for_each(|it| *it = 0);
        for _ in 0..random.below(3) {
            givens[random.below(81)] = random.below(10) as u8;
        }
        if index % 3 < 2 {
            batch.push(Puzzle::new(Shape::CLASSIC, &givens));
            continue;
        }
        let marks = batch.push_narrowed(&givens);
        for _ in 0..random.below(900) {
            let (cell, digit) = (random.below(81), random.below(9));
            if usize::from(solution[cell]) != digit + 1 || random.below(200) == 0 {
                marks[cell] &= !(1 << digit);
            }
        }
    }
    batch
}

/// Returns how many puzzles have no solution, one, some, and as many as the limit.
fn assert_agreement_with_dlx(batch: &Batch) -> [usize; 4] {
    let question = Question { kept: u64::MAX, ..Question::count(12) };
    let mut dlx = dlx::search_for(Shape::CLASSIC);
    let mut board = Board::new(Shape::CLASSIC);
    let mut kinds = [0; 4];
    for puzzle in (0..batch.len()).map(|index| batch.puzzle(index)) {
        let expected = dlx.search(puzzle, question, &Cancel::default(), &mut |_| ());
        let after_singles = board.after_singles(puzzle);
        let mut first = None;
        for backend in backends() {
            let mut solutions = vec![];
            let outcome =
                (backend.search_one)(puzzle, question, &mut |it| solutions.push(it.to_vec()));
            assert_eq!(
                (outcome.solutions, outcome.end),
                (expected.solutions, expected.end),
                "{puzzle:?}"
            );
            assert_eq!(
                first.get_or_insert((outcome, solutions.clone())),
                &(outcome, solutions.clone())
            );
            assert!(solutions.iter().all(|it| puzzle.is_solved_by(it)), "{puzzle:?}");
            solutions.sort();
            solutions.dedup();
            assert_eq!(solutions.len() as u64, outcome.solutions, "{puzzle:?}");

            let mut cells = [0; 81];
            let is_sound = (backend.place_singles)(puzzle, &mut cells);
            assert_eq!(is_sound.then_some(&cells[..]), after_singles, "{puzzle:?}");
        }
        kinds[expected.solutions.min(2) as usize + usize::from(expected.end == End::Limit)] += 1;
    }
    kinds
}

#[test]
fn every_back_end_agrees_with_dancing_links() {
    let kinds = assert_agreement_with_dlx(&assorted(0, 3000));
    assert!(kinds.iter().all(|&count| count >= 50), "{kinds:?}");
}

#[test]
#[ignore = "takes minutes"]
fn every_back_end_agrees_with_dancing_links_on_a_million() {
    for seed in 1..=100 {
        assert_agreement_with_dlx(&assorted(seed, 10_000));
    }
}

#[test]
fn dancing_links_finishes_a_stubborn_search_and_repeats_no_solution() {
    let empty = Puzzle::new(Shape::CLASSIC, &[0; 81]);
    let question = Question { kept: u64::MAX, ..Question::count(2 * STUBBORN) };
    assert_eq!(search_briefly(empty, question, &mut |_| ()), None);

    let mut solutions = std::collections::HashSet::new();
    let mut visit = |cells: &[u8]| assert!(solutions.insert(cells.to_vec()));
    let mut search =
        |question| QuickSearch::default().search(empty, question, &Cancel::default(), &mut visit);
    assert_eq!(search(question).solutions, question.limit);
    for max_guesses in [STUBBORN, STUBBORN + 1] {
        let outcome = search(Question { max_guesses, kept: 0, ..question });
        assert_eq!((outcome.end, outcome.guesses), (End::GaveUp, max_guesses));
    }
    assert_eq!(solutions.len() as u64, question.limit);
}

#[test]
fn a_batch_is_answered_briefly_only_as_the_lanes_would() {
    let answer = |batch: &Batch| {
        let outcome = Outcome { guesses: 0, ..batch.outcomes()[0] };
        (outcome, batch.solutions(0).map(|it| Grid::of(Shape::CLASSIC, it)).collect::<Vec<_>>())
    };
    let budgeted = Question { max_guesses: 3, ..Question::CHECK };
    let questions =
        [Question::SOLVE, Question::SOLVE_UNIQUE, Question::count(1), Question::count(9), budgeted];
    let answered = questions.map(|question| {
        let mut lanes = (backends().next().unwrap().start)(question, Cancel::default());
        let mut answered = 0;
        for puzzle in random_puzzles(9, 120, 38).chunks(1) {
            let (mut brief, mut expected) = (batch_of(puzzle), batch_of(puzzle));
            if answer_briefly(&mut brief, question) {
                lanes.run(&mut expected);
                assert_eq!(answer(&brief), answer(&expected), "{}", puzzle[0]);
                answered += 1;
            }
        }
        answered
    });
    assert!(matches!(answered, [20..120, 20..120, 120, 120, 0]), "{answered:?}");
}
