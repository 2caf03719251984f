use std::collections::HashSet;

use super::*;
use crate::engine::{Batch, Engine, Question};
use crate::grid::{Grid, Puzzle, Shape};
use crate::job::rate::Level;

fn recipe(shape: &str) -> Recipe {
    Recipe::new(shape.parse().unwrap(), 1)
}

fn try_generate(
    recipe: &Recipe,
    effort: Effort,
    engine: Engine,
    indices: Range<u64>,
) -> Result<Vec<Generated>, Unmet> {
    let setup = Setup::new(engine, recipe.shape).unwrap();
    let mut all = vec![];
    Generator::new(recipe, effort, setup, &Cancel::default())?
        .generate(indices, |g| all.push(g))?;
    Ok(all)
}

fn generate(recipe: &Recipe, indices: Range<u64>) -> Vec<Generated> {
    try_generate(recipe, Effort::usual(recipe.shape), Engine::Auto, indices).unwrap()
}

fn is_unique(shape: Shape, cells: &[u8]) -> bool {
    let mut batch = Batch::new(shape);
    batch.push(Puzzle::new(shape, cells));
    let setup = Setup::new(Engine::Dlx, shape).unwrap();
    setup.start(Question::CHECK, &Cancel::default()).run(&mut batch);
    batch.outcomes()[0].solutions == 1
}

#[test]
fn puzzles_are_unique_symmetric_and_need_every_orbit() {
    use Symmetry::*;
    for shape in ["1x1", "1x2", "2x2", "1x5", "2x3", "3x2", "3x3"] {
        for symmetry in [None, Rotate180, Rotate90, Mirror, Flip, Diagonal] {
            let recipe = Recipe { symmetry, ..recipe(shape) };
            for Generated { puzzle, solution } in generate(&recipe, 0..4) {
                assert!(Puzzle::new(recipe.shape, &puzzle).is_solved_by(&solution));
                assert!(is_unique(recipe.shape, &puzzle));
                for orbit in symmetry.orbits(recipe.shape) {
                    let blanks = orbit.iter().filter(|&&cell| puzzle[cell] == 0).count();
                    let mut fewer = puzzle.clone();
                    orbit.iter().for_each(|&cell| fewer[cell] = 0);
                    assert!(
                        blanks == orbit.len() || blanks == 0 && !is_unique(recipe.shape, &fewer)
                    );
                }
            }
        }
    }
}

#[test]
fn a_puzzle_depends_on_neither_its_neighbours_nor_the_engine() {
    let recipe = Recipe { clues: 0..=23, ..recipe("3x3") };
    let by_dlx = try_generate(&recipe, Effort::usual(recipe.shape), Engine::Dlx, 290..296);
    assert_eq!(by_dlx.unwrap(), generate(&recipe, 0..300)[290..296]);
}

#[test]
fn a_seed_gives_the_same_puzzles_in_every_release() {
    let small = |symmetry| Recipe { symmetry, ..recipe("2x3") };
    let padded = Recipe { clues: 14..=20, ..small(Symmetry::Rotate180) };
    let hard = Recipe { levels: vec![Level::Hard], ..recipe("3x3") };
    for (recipe, expected) in [
        (
            recipe("3x3"),
            "...6.91.5.8..71..93...2.........3...4..1..7..86....5.3...2.6....25......7.4...3.6",
        ),
        (padded, "436..2.....42146.33.52416.....5..126"),
        (hard, "....7..5...3...4.......68.31..2....55..........76...194..71.3.2.1.......9...5...8"),
        (recipe("3x2"), "1.5...5.3..2.34....5........23....1."),
        (recipe("1x5"), "5..3.....14.....4..2.1..5"),
        (small(Symmetry::Rotate90), "43...2..2..4....5..6....6..4..5...26"),
        (small(Symmetry::Mirror), "4....2..23..........52..6....5..31.."),
        (small(Symmetry::Flip), "436..........146.3.652.1......543..."),
        (small(Symmetry::Diagonal), "4.65........2....33..24....4....3..6"),
    ] {
        let puzzle = Grid::of(recipe.shape, &generate(&recipe, 7..8)[0].puzzle);
        assert_eq!(puzzle.to_string(), expected, "{recipe:?}");
    }
}

#[test]
fn a_range_above_the_minimal_is_covered() {
    let counts =
        |recipe| generate(&recipe, 0..60).iter().map(Generated::clues).collect::<HashSet<_>>();
    assert_eq!(counts(Recipe { clues: 35..=38, ..recipe("3x3") }), [35, 36, 37, 38].into());
    assert_eq!(counts(Recipe { clues: 80..=99, ..recipe("3x3") }), [80, 81].into());
    let turned = Recipe { clues: 38..=43, symmetry: Symmetry::Rotate90, ..recipe("3x3") };
    assert_eq!(counts(turned), [40, 41].into());
}

#[test]
fn a_recipe_that_cannot_be_met_says_why() {
    let effort = Effort { max_attempts: 40, max_guesses: u64::MAX };
    let unmet = |clues, symmetry, effort| {
        let recipe = Recipe { clues, symmetry, ..recipe("3x3") };
        try_generate(&recipe, effort, Engine::Auto, 0..5).unwrap_err()
    };
    assert_eq!(unmet(0..=16, Symmetry::None, effort), Unmet::Clues { fewest: 17, most: 81 });
    assert_eq!(unmet(82..=90, Symmetry::None, effort), Unmet::Clues { fewest: 17, most: 81 });
    assert_eq!(unmet(30..=31, Symmetry::Rotate90, effort), Unmet::Symmetry);
    assert_eq!(unmet(17..=17, Symmetry::None, effort), Unmet::Attempts(40));
    let hasty = Effort { max_guesses: 0, ..effort };
    assert!(matches!(unmet(0..=81, Symmetry::None, hasty), Unmet::Guesses { guesses: 0, .. }));
}
