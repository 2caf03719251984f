//! Searching around a puzzle: all solutions, singles, all minimals and neighbours.

mod brute_force;
#[cfg(feature = "cli")]
mod command;

use std::collections::BTreeSet;

use brute_force::Cells;
use ninefold::{Engine, Error, Generator, Grid, Shape, Solver, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MINIMAL: &str = include_str!("../../src/bench/sets/minimal.txt");
const MULTIPLE: &str = include_str!("../../src/bench/sets/multiple.txt");

/// A minimal puzzle with some clues added, and then some removed.
fn puzzle(shape: Shape, seed: u64, added: &[usize], removed: &[usize]) -> Cells {
    let (puzzle, solution) = Generator::new(shape, seed).generate(0..1).unwrap().remove(0);
    let mut cells = puzzle.cells().to_vec();
    added.iter().map(|at| at % shape.cells()).for_each(|at| cells[at] = solution.cells()[at]);
    removed.iter().for_each(|at| cells[at % shape.cells()] = 0);
    cells
}

fn shapes() -> impl Strategy<Value = Shape> {
    prop::sample::select([(2, 2), (2, 3), (3, 2)].map(|(r, c)| Shape::new(r, c).unwrap()).to_vec())
}

fn places(most: usize) -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..1296usize, 0..=most)
}

/// The grids of a batch of one, which must all differ.
fn distinct(lists: Result<Vec<Result<Vec<Grid>, Verdict>>, Error>) -> BTreeSet<Cells> {
    let grids = lists.unwrap().remove(0).unwrap_or_default();
    let set: BTreeSet<_> = grids.iter().map(|grid| grid.cells().to_vec()).collect();
    assert_eq!(set.len(), grids.len(), "a grid is listed twice");
    set
}

fn batch(set: &str, count: usize) -> Cells {
    set.lines()
        .take(count)
        .flat_map(|line| line.parse::<Grid>().unwrap().cells().to_vec())
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16,
        rng_seed: RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn all_solutions_are_those_of_brute_force(shape in shapes(), seed: u64, removed in places(12)) {
        let cells = puzzle(shape, seed, &[], &removed);
        let expected: BTreeSet<_> = brute_force::solutions(shape, &cells, usize::MAX).into_iter().collect();
        for engine in [Engine::Dlx, Engine::Backtrack] {
            let solver = Solver::new(shape).engine(engine);
            prop_assert_eq!(&distinct(solver.solve_all(&cells, u64::MAX)), &expected);
            let some = distinct(solver.solve_all(&cells, 3));
            prop_assert!(some.len() == expected.len().min(3) && some.is_subset(&expected));
        }
    }

    #[test]
    fn singles_are_those_of_brute_force(shape in shapes(), seed: u64, removed in places(6), spoilt in places(1)) {
        let mut cells = puzzle(shape, seed, &[], &removed);
        spoilt.iter().for_each(|at| cells[at % shape.cells()] = 1);
        let found = Solver::new(shape).singles(&cells).unwrap().remove(0);
        prop_assert_eq!(found.ok().map(|grid| grid.cells().to_vec()), brute_force::singles(shape, &cells));
    }

    #[test]
    fn all_minimals_are_those_of_brute_force(shape in shapes(), seed: u64, added in places(9)) {
        let (cells, solver) = (puzzle(shape, seed, &added, &[]), Solver::new(shape));
        let expected = brute_force::minimals(shape, &cells);
        prop_assert_eq!(&distinct(solver.minimize_all(&cells, u64::MAX)), &expected);
        let some = distinct(solver.minimize_all(&cells, 2));
        prop_assert!(some.len() == expected.len().min(2) && some.is_subset(&expected));
    }

    #[test]
    fn neighbours_are_those_of_brute_force(
        shape in shapes(), seed: u64, added in places(2), removed in places(3), minus in 0..3usize, plus in 0..4usize,
    ) {
        let plus = if shape.side() > 4 { plus.min(2).min(3 - minus) } else { plus };
        let (cells, solver) = (puzzle(shape, seed, &added, &removed), Solver::new(shape));
        let mut expected = brute_force::neighbours(shape, &cells, minus, plus);
        prop_assert_eq!(&distinct(solver.neighbors(&cells, minus, plus, false)), &expected);
        expected.retain(|cells| brute_force::is_minimal(shape, cells));
        prop_assert_eq!(distinct(solver.neighbors(&cells, minus, plus, true)), expected);
    }
}

#[test]
fn the_lanes_list_what_dancing_links_does_whatever_shares_them() {
    let cells =
        [batch(MULTIPLE, 60), batch(MINIMAL, 5), vec![0; 81], vec![1; 81], batch(MULTIPLE, 3)]
            .concat();
    let (lanes, dlx) =
        (Solver::new(Shape::CLASSIC), Solver::new(Shape::CLASSIC).engine(Engine::Dlx));
    for limit in [1, 7, 3000] {
        let (together, counts) =
            (lanes.solve_all(&cells, limit).unwrap(), lanes.count(&cells, limit).unwrap().counts);
        for ((puzzle, listed), count) in cells.chunks(81).zip(together).zip(counts) {
            assert_eq!(lanes.solve_all(puzzle, limit).unwrap()[0], listed);
            let set = distinct(Ok(vec![listed]));
            assert_eq!(set.len() as u64, count);
            assert!(set.iter().all(|it| lanes.verify(puzzle, it).unwrap() == [Verdict::Correct]));
            assert!(count == limit || set == distinct(dlx.solve_all(puzzle, limit)));
        }
    }
}

#[test]
fn every_engine_lists_the_same_minimals_and_neighbours_in_the_same_order() {
    let (lanes, dlx) =
        (Solver::new(Shape::CLASSIC), Solver::new(Shape::CLASSIC).engine(Engine::Dlx));
    let seeds = batch(MINIMAL, 2);
    let neighbours = lanes.neighbors(&seeds, 1, 1, false).unwrap();
    assert!(neighbours.iter().all(|list| list.as_ref().unwrap().len() > 10));
    assert_eq!(dlx.neighbors(&seeds, 1, 1, false).unwrap(), neighbours);
    assert_eq!(
        dlx.neighbors(&seeds[..81], 0, 2, false),
        lanes.neighbors(&seeds[..81], 0, 2, false)
    );

    let full = lanes.solve(&seeds).unwrap().solutions;
    let minimals = lanes.minimize_all(&full, 100).unwrap();
    assert_eq!(dlx.minimize_all(&full, 100).unwrap(), minimals);
    let grids = minimals[1].as_ref().unwrap();
    assert!(grids.len() == 100 && grids.iter().all(|grid| grid.minimize().as_ref() == Ok(grid)));
}

#[test]
fn additions_that_nearly_fill_the_grid_are_found_without_trying_the_rest() {
    for (shape, clues) in [("3x3", 53), ("3x3", 26), ("4x4", 130)] {
        let generator = Generator::new(shape.parse().unwrap(), 1).clues(clues..=clues);
        let (seed, solution) = generator.generate(0..1).unwrap().remove(0);
        let blanks = seed.cells().len() - clues;
        assert_eq!(seed.neighbors(0, blanks, false), Ok(vec![solution]));
        assert_eq!(seed.neighbors(0, blanks + 1, false), Ok(vec![]));
        if clues == 53 {
            assert_eq!(seed.neighbors(0, blanks - 2, false).unwrap().len(), 28 * 27 / 2);
        }
    }
}

#[test]
fn one_grid_gives_its_list_or_its_verdict() {
    let grid = |text: &str| text.parse::<Grid>().unwrap();
    let (unique, empty) = (grid("1.....2..3.....4"), grid(&".".repeat(16)));
    assert_eq!(unique.solve_all(9), Ok(vec![unique.solve().unwrap()]));
    assert_eq!(unique.singles().ok(), unique.solve());
    assert_eq!(unique.minimize_all(9), Ok(vec![unique.clone()]));
    assert_eq!(unique.neighbors(0, 0, true), Ok(vec![unique.clone()]));
    assert_eq!((empty.solve_all(0), unique.neighbors(5, 5, false)), (Ok(vec![]), Ok(vec![])));
    assert_eq!(empty.minimize_all(9), Err(Error::Puzzle(Verdict::Multiple)));
    assert_eq!(
        grid("11..............").neighbors(1, 1, false),
        Err(Error::Puzzle(Verdict::Invalid))
    );
}
