use super::*;
use crate::engine::backtrack::Backtrack;
use crate::grid::symmetry::{Random, Transform};
use crate::grid::{Grid, full_grid};

/// Asks a question, and checks the solution if there is one.
fn ask(engine: &mut dyn Search, puzzle: Puzzle<'_>, question: Question) -> (Outcome, Vec<u8>) {
    let (mut solution, question) =
        (vec![0; puzzle.shape.cells()], Question { kept: 1, ..question });
    let outcome = engine
        .search(puzzle, question, &Cancel::default(), &mut |cells| solution.copy_from_slice(cells));
    assert_eq!(puzzle.is_solved_by(&solution), outcome.solutions > 0, "{puzzle:?}");
    (outcome, solution)
}

fn ask_afresh(puzzle: Puzzle<'_>, question: Question) -> (Outcome, Vec<u8>) {
    ask(&mut *search_for(puzzle.shape), puzzle, question)
}

fn ask_text(text: &str, question: Question) -> Outcome {
    ask_afresh(text.parse::<Grid>().unwrap().as_puzzle(), question).0
}

/// Some cells of a full grid, at times with one of them wrong, and pencil marks that lack a few
/// digits.
fn random_puzzle(shape: Shape, random: &mut Random) -> (Vec<u8>, Vec<u32>) {
    let (side, cells, mut givens) = (shape.side(), shape.cells(), full_grid(shape, random));
    let mut below = |bound| random.below(bound);
    let kept_percent = 30 + below(30);
    givens.iter_mut().filter(|_| below(100) >= kept_percent).for_each(|digit| *digit = 0);
    if below(3) == 0 {
        givens[below(cells)] = below(side) as u8 + 1;
    }
    let marks = (0..cells).map(|_| shape.all_digits() & !(1 << below(side * 8).min(31))).collect();
    (givens, marks)
}

#[test]
fn counts_agree_with_the_backtracker() {
    let mut random = Random::new(1, 0);
    for shape in ["2x2", "2x3", "3x2", "1x5", "2x4", "3x3"].map(|text| text.parse().unwrap()) {
        let mut reused = search_for(shape);
        let mut verdicts = [0; 3];
        for round in 0..150 {
            let (givens, marks) = random_puzzle(shape, &mut random);
            let puzzle =
                Puzzle { shape, givens: &givens, marks: (round % 4 == 0).then_some(&marks) };
            let question = Question::count(200);
            let answer = ask(&mut *reused, puzzle, question);
            let (ours, theirs) = (answer.0, ask(&mut Backtrack, puzzle, question).0);
            assert_eq!((ours.solutions, ours.end), (theirs.solutions, theirs.end), "{puzzle:?}");
            assert_eq!(answer, ask_afresh(puzzle, question), "an earlier puzzle left a trace");
            verdicts[ours.solutions.min(2) as usize] += 1;
        }
        assert!(!verdicts.contains(&0), "{shape} met only {verdicts:?}");
    }
}

#[test]
fn small_empty_grids_have_their_known_counts() {
    for (cells, count) in [(1, 1), (4, 2), (9, 12), (16, 288), (25, 161_280)] {
        assert_eq!(ask_text(&".".repeat(cells), Question::count(u64::MAX)).solutions, count);
    }
}

#[test]
fn the_empty_grid_of_every_shape_is_solved() {
    let boxes = (1..=25).flat_map(|height| (1..=25 / height).map(move |width| (height, width)));
    for shape in boxes.map(|(height, width)| Shape::new(height, width).unwrap()) {
        let question = Question { max_guesses: 20_000, ..Question::SOLVE };
        let (outcome, _) = ask_afresh(Puzzle::new(shape, &vec![0; shape.cells()]), question);
        assert_eq!(outcome.end, End::Limit, "{shape}");
    }
}

#[test]
fn clashing_givens_take_no_guess() {
    let outcome = ask_text(&format!("11{}", ".".repeat(79)), Question::CHECK);
    assert_eq!(outcome, Outcome { solutions: 0, guesses: 0, end: End::Exhausted });
}

#[test]
fn a_contradiction_that_stalls_plain_search_is_found_quickly() {
    let text = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    let outcome = ask_text(text, Question { max_guesses: 2000, ..Question::CHECK });
    assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
}

#[test]
fn the_budget_is_exact() {
    let text = ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6.";
    let full = ask_text(text, Question::count(u64::MAX));
    assert_eq!(full.solutions, 10106);
    let within =
        |max_guesses| ask_text(text, Question { max_guesses, ..Question::count(u64::MAX) });
    assert_eq!(within(full.guesses), full);
    let short = within(full.guesses - 1);
    assert_eq!((short.end, short.guesses), (End::GaveUp, full.guesses - 1));
}

#[test]
fn an_endless_count_can_be_cancelled() {
    let (cancel, puzzle) = (Cancel::default(), Puzzle::new(Shape::CLASSIC, &[0; 81]));
    let count =
        || search_for(puzzle.shape).search(puzzle, Question::count(u64::MAX), &cancel, &mut |_| ());
    std::thread::scope(|scope| {
        let search = scope.spawn(count);
        cancel.set();
        assert_eq!(search.join().unwrap().end, End::Cancelled);
    });
}

#[test]
fn a_house_with_too_few_cells_for_its_digits_takes_no_guess() {
    let text = include_str!("../../../tests/inputs/25x25-unsolvable.txt");
    for (index, line) in (0..).zip(text.lines().cycle().take(8)) {
        let grid: Grid = line.parse().unwrap();
        let mut cells = grid.cells().to_vec();
        Transform::random(grid.shape(), &mut Random::new(2, index)).cells(grid.cells(), &mut cells);
        let question = Question { max_guesses: 0, ..Question::CHECK };
        let (outcome, _) = ask_afresh(Puzzle::new(grid.shape(), &cells), question);
        assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
    }
}

/// Checks an empty 25x25 grid whose pencil marks `narrow` makes, on a small budget.
fn check_marks(narrow: impl Fn(usize, usize) -> u32) -> (u64, End) {
    let shape = Shape::new(5, 5).unwrap();
    let marks: Vec<_> = (0..625).map(|c| shape.all_digits() & narrow(c / 25, c % 25)).collect();
    let puzzle = Puzzle { shape, givens: &[0; 625], marks: Some(&marks) };
    let (outcome, _) = ask_afresh(puzzle, Question { max_guesses: 20_000, ..Question::CHECK });
    (outcome.solutions, outcome.end)
}

/// Twelve cells of the first row have twelve digits between them, but the cell below allows only
/// two of those, which the row can have only in that box. Either side of a guess there leaves eleven.
#[test]
fn too_few_digits_for_a_house_are_noticed_after_a_guess() {
    let with_cell_below = |digits: u32| {
        check_marks(move |row, column| match (row, column) {
            (0, 0..5) => 0xfff,
            (0, _) if column % 5 < 2 && column != 21 => 0xffc,
            (1, 0) => digits,
            _ => !0,
        })
    };
    assert_eq!(with_cell_below(0b11), (0, End::Exhausted));
    assert_eq!(with_cell_below(0b11 | 1 << 20), (2, End::Limit));
}

#[test]
fn too_few_columns_for_a_digit_are_noticed() {
    // Twelve rows have the first digit only in some columns, which are spread over the stacks.
    let with_columns = |columns: usize| {
        let rank = |line: usize| line % 5 * 5 + line / 5;
        check_marks(
            move |row, column| if rank(row) < 12 && rank(column) >= columns { !1 } else { !0 },
        )
    };
    assert_eq!(with_columns(11), (0, End::Exhausted));
    assert_eq!(with_columns(12), (2, End::Limit));
}
