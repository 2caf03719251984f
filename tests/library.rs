//! The public API, and the puzzles under data/.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ninefold::{
    DedupeBy, Engine, Error, Generator, Grid, Level, Rating, Shape, Solver, Symmetry, Verdict,
};

struct Named {
    puzzle: Grid,
    solution: &'static str,
    solutions: u64,
}

fn named() -> Vec<Named> {
    let parse = |line: &'static str| {
        let fields: Vec<_> = line.split(',').collect();
        let solutions = fields[fields.len() - 1].parse().unwrap();
        Named { puzzle: fields[1].parse().unwrap(), solution: fields[2], solutions }
    };
    include_str!("../data/named.csv").lines().skip(1).map(parse).collect()
}

fn cells_of(texts: &[&str]) -> Vec<u8> {
    texts.iter().flat_map(|text| text.parse::<Grid>().unwrap().cells().to_vec()).collect()
}

#[test]
fn named_puzzles_have_their_stored_solutions() {
    let named = named();
    assert_eq!(named.len(), 46);
    let cells: Vec<u8> = named.iter().flat_map(|it| it.puzzle.cells()).copied().collect();
    for engine in [Engine::Lanes, Engine::Dlx, Engine::Backtrack] {
        let solver = Solver::new(Shape::CLASSIC).engine(engine);
        let (solved, counted) = (solver.solve(&cells).unwrap(), solver.count(&cells, 999).unwrap());
        for (index, named) in named.iter().enumerate() {
            assert_eq!(counted.counts[index], named.solutions, "{engine:?} {index}");
            if named.solutions == 1 {
                assert_eq!(solved.solutions[index * 81..][..81], cells_of(&[named.solution]));
            }
        }
    }
}

/// A change that fails this must raise `Rating::SCALE`.
#[test]
fn scores_stay_the_same_within_a_version_of_the_scale() {
    let expected = "1.2 5.8 5.8 6.1 8.3 6.3 6.3 6.3 5.0 1.2 2.0 3.0 1.5 4.9 4.9 5.7 1.5 6.0 4.0 \
        4.4 5.4 5.0 6.1 6.1 5.6 6.7 6.0 6.0 7.5 7.5 8.2 7.9 7.9 7.1 8.0 7.8 7.8 4.8 \
        7.9 6.8 8.0 8.0 7.9 12.0 12.0";
    let ratings = named().into_iter().filter_map(|named| named.puzzle.rate().ok());
    let scores: Vec<_> = ratings.map(|rating| format!("{:.1}", rating.score())).collect();
    assert_eq!((Rating::SCALE, scores.join(" ").as_str()), (1, expected));
}

#[test]
fn the_sample_is_the_start_of_seed_1() {
    let pairs = Generator::new(Shape::CLASSIC, 1).generate(0..100).unwrap();
    let lines: String = pairs.iter().map(|(puzzle, _)| format!("{puzzle}\n")).collect();
    assert_eq!(lines, include_str!("../data/sample.txt"));
}

#[test]
fn the_sample_is_unique() {
    let cells = cells_of(&include_str!("../data/sample.txt").lines().collect::<Vec<_>>());
    let solve = |engine| Solver::new(Shape::CLASSIC).engine(engine).solve_unique(&cells).unwrap();
    assert_eq!(solve(Engine::Auto).verdicts, [Verdict::Solved; 100]);
    assert_eq!(solve(Engine::Auto), solve(Engine::Dlx));
}

#[test]
fn each_puzzle_of_a_batch_has_its_own_verdict() {
    use Verdict::*;
    let texts = ["1.....2..3.....4", "................", "12....3....3....", "11.............."];
    let (cells, solver) = (cells_of(&texts), Solver::new(Shape::new(2, 2).unwrap()));
    let checked = solver.check(&cells).unwrap().verdicts;
    assert_eq!(checked, [Unique, Multiple, Unsolvable, Invalid]);
    assert_eq!(checked, texts.map(|text| text.parse::<Grid>().unwrap().check()));
    assert_eq!(solver.solve(&cells).unwrap().verdicts, [Solved, Solved, Unsolvable, Invalid]);
    assert_eq!(solver.solve_unique(&cells).unwrap().solutions[16..], [0; 48]);
    assert_eq!(solver.count(&cells, u64::MAX).unwrap().counts, [1, 288, 0, 0]);
    assert_eq!(solver.count(&cells, 0).unwrap().counts, [0; 4]);
    assert_eq!(solver.max_guesses(0).solve(&cells).unwrap().verdicts[1], GaveUp);
}

#[test]
fn solving_into_a_slice_overwrites_all_of_it() {
    let cells = cells_of(&["1.....2..3.....4", "12....3....3....", "11.............."]);
    let (solver, mut solutions) = (Solver::new(Shape::new(2, 2).unwrap()), [9; 48]);
    let answers = solver.solve(&cells).unwrap();
    assert_eq!(solver.solve_into(&cells, &mut solutions), Ok(answers.verdicts));
    assert_eq!(solutions[..], answers.solutions);
    assert_eq!(solver.solve_into(&cells, &mut solutions[16..]), Err(Error::Mismatch(32)));
}

#[test]
fn bad_calls_say_what_is_wrong() {
    let small = Shape::new(2, 2).unwrap();
    let mut cells = [0; 32];
    assert_eq!(Solver::new(small).solve(&[]).unwrap().verdicts, []);
    assert_eq!(Solver::new(small).solve(&cells[1..]), Err(Error::Length(31)));
    assert_eq!(Solver::new(small).engine(Engine::Lanes).solve(&cells), Err(Error::Shape(small)));
    let cancelled = Solver::new(small).cancel_on(Arc::new(AtomicBool::new(true)));
    assert_eq!(cancelled.solve(&cells), Err(Error::Cancelled));
    cells[19] = 5;
    let refused = Solver::new(small).solve(&cells);
    assert!(matches!(refused, Err(Error::Digit { puzzle: 1, cell: 3, .. })), "{refused:?}");

    let grid = |text: String| text.parse::<Grid>().unwrap();
    assert_eq!(grid(".".repeat(81)).rate(), Err(Error::Puzzle(Verdict::Multiple)));
    assert_eq!(grid("1".repeat(81)).canon(), Err(Error::Puzzle(Verdict::Invalid)));
    assert_eq!(grid(".".repeat(64)).canon(), Err(Error::Shape(Shape::new(2, 4).unwrap())));
    let hopeless = Generator::new(Shape::CLASSIC, 1).clues(0..=16);
    assert!(matches!(hopeless.generate(0..1), Err(Error::Unmet(_))));
}

#[test]
fn generated_puzzles_meet_their_settings_wherever_the_range_begins() {
    let generator = Generator::new(Shape::CLASSIC, 5).clues(28..=30).symmetry(Symmetry::Rotate180);
    let generator = generator.levels(&[Level::Medium]);
    let pairs = generator.generate(0..5).unwrap();
    assert_eq!(generator.generate(3..5).unwrap(), pairs[3..]);
    for (puzzle, _) in pairs {
        let pattern: Vec<bool> = puzzle.cells().iter().map(|&digit| digit != 0).collect();
        assert!(pattern.iter().eq(pattern.iter().rev()));
        assert!((28..=30).contains(&pattern.iter().filter(|&&given| given).count()));
        assert_eq!(puzzle.rate().unwrap().level(), Level::Medium);
    }
}

#[test]
fn any_range_of_places_is_served() {
    let generator = Generator::new(Shape::new(2, 2).unwrap(), 1);
    let len = |start, end| generator.generate(start..end).unwrap().len();
    assert_eq!([len(5, 5), len(5, 3), len(u64::MAX - 3, u64::MAX)], [0, 0, 3]);
    let cancelled = generator.cancel_on(Arc::new(AtomicBool::new(true)));
    assert_eq!(cancelled.generate(0..u64::MAX), Err(Error::Cancelled));
}

fn cells_of_grids<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> Vec<u8> {
    grids.into_iter().flat_map(Grid::cells).copied().collect()
}

#[test]
fn a_batch_gives_what_each_of_its_puzzles_gives() {
    fn each<T>(
        puzzles: &[Grid],
        call: impl Fn(&Grid) -> Result<T, Error>,
    ) -> Vec<Result<T, Verdict>> {
        let verdict = |error| if let Error::Puzzle(it) = error { it } else { panic!("{error}") };
        puzzles.iter().map(|puzzle| call(puzzle).map_err(verdict)).collect()
    }
    let mut puzzles: Vec<_> = named().into_iter().map(|it| it.puzzle).step_by(4).collect();
    puzzles.extend([".", "1"].map(|symbol| symbol.repeat(81).parse::<Grid>().unwrap()));
    let (solver, cells) = (Solver::new(Shape::CLASSIC), cells_of_grids(&puzzles));
    assert_eq!(solver.rate(&cells).unwrap(), each(&puzzles, Grid::rate));
    assert_eq!(solver.rate_explainer(&cells).unwrap(), each(&puzzles, Grid::rate_explainer));
    assert_eq!(solver.rate_depth(&cells).unwrap(), each(&puzzles, Grid::rate_depth));
    assert_eq!(solver.explain(&cells).unwrap(), each(&puzzles, Grid::explain));
    assert_eq!(solver.canon(&cells).unwrap(), each(&puzzles, Grid::canon));
    assert_eq!(solver.minimize(&cells).unwrap(), each(&puzzles, Grid::minimize));
    let answer = puzzles[0].solve().unwrap();
    let answers = answer.cells().repeat(puzzles.len());
    assert_eq!(solver.score(&cells, &answers).unwrap(), each(&puzzles, |it| it.score(&answer)));
    let verdicts: Vec<_> = puzzles.iter().map(|it| it.verify(&answer)).collect();
    assert_eq!(solver.verify(&cells, &answers).unwrap(), verdicts);
    assert_eq!(solver.verify(&cells, &answers[81..]), Err(Error::Mismatch(cells.len() - 81)));
}

#[test]
fn the_steps_lead_to_the_solution() {
    let Named { puzzle, solution, .. } = named().swap_remove(1);
    let (mut cells, solution) = (puzzle.cells().to_vec(), cells_of(&[solution]));
    let cell = |row: u8, column: u8| usize::from((row - 1) * 9 + column - 1);
    let steps = puzzle.explain().unwrap();
    for step in &steps {
        step.placements.iter().for_each(|&[row, column, digit]| cells[cell(row, column)] = digit);
        assert!(step.eliminations.iter().all(|&[r, c, digit]| solution[cell(r, c)] != digit));
    }
    assert_eq!(cells, solution);
    assert!(steps.iter().any(|step| step.technique == puzzle.rate().unwrap().technique()));
}

#[test]
fn answers_are_judged_and_scored() {
    use Verdict::{Correct, Incomplete, Invalid, Multiple, Wrong};
    let grid = |text: &str| text.parse::<Grid>().unwrap();
    for (puzzle, answer, verdict, score) in [
        ("1.....2..3.....4", "1243342143122134", Correct, Ok(1.0)),
        ("1.....2..3.....4", "1243..2..3.....4", Incomplete, Ok(0.25)),
        ("1.....2..3.....4", ".24334.14.12213.", Incomplete, Ok(8.0 / 12.0)),
        ("1.....2..3.....4", "2243342143122134", Wrong, Ok(11.0 / 12.0)),
        ("1.....2..3.....4", ".243............", Incomplete, Ok(0.0)),
        ("1.....2..3.....4", "1234342143122134", Wrong, Ok(10.0 / 12.0)),
        ("1.....2..3.....4", &"1".repeat(81), Wrong, Ok(0.0)),
        ("1...............", "1243342143122134", Correct, Ok(1.0)),
        ("1...............", "12..............", Incomplete, Err(Multiple)),
        ("11..............", "11..............", Invalid, Err(Invalid)),
    ] {
        assert_eq!(grid(puzzle).verify(&grid(answer)), verdict, "{answer}");
        assert_eq!(grid(puzzle).score(&grid(answer)), score.map_err(Error::Puzzle), "{answer}");
    }
}

#[test]
fn shuffled_copies_keep_their_solutions_and_are_repeats() {
    let pairs = Generator::new(Shape::CLASSIC, 1).generate(0..3).unwrap();
    let (puzzles, solutions): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    let (cells, solved) = (cells_of_grids(&puzzles), cells_of_grids(&solutions));
    let (solver, mut copies, mut answers) = (Solver::new(Shape::CLASSIC), [0; 486], [0; 486]);
    solver.shuffle_into(&cells, 9, &mut copies, Some((&solved, &mut answers))).unwrap();
    assert_eq!(solver.verify(&copies, &answers).unwrap(), [Verdict::Correct; 6]);
    assert_eq!(puzzles[0].shuffle(9).unwrap().cells(), &copies[..81]);
    assert_eq!(solutions[0].shuffle(9).unwrap().cells(), &answers[..81]);
    assert_eq!(solver.shuffle_into(&cells, 9, &mut [0; 324], None), Err(Error::Mismatch(324)));

    let kept = |against, by, exact| solver.dedupe(&copies, against, by, exact).unwrap();
    assert_eq!(kept(&[], DedupeBy::Puzzle, true), [true; 6]);
    assert_eq!(kept(&solved[..81], DedupeBy::Puzzle, false), [true, false].repeat(3));
    assert_eq!(
        kept(&solved[..81], DedupeBy::Solution, false),
        [false, false, true, false, true, false]
    );
}
