//! What a generator promises of its puzzles.

use std::collections::HashMap;

use itertools::Itertools;
use ninefold::{Error, Generator, Grid, Level, Symmetry, Verdict};

fn generator(shape: &str) -> Generator {
    Generator::new(shape.parse().unwrap(), 1)
}

/// The cell to which a symmetry takes a cell.
fn image(symmetry: Symmetry, side: usize, cell: usize) -> usize {
    let (row, column, last) = (cell / side, cell % side, side - 1);
    let (row, column) = match symmetry {
        Symmetry::Rotate180 => (last - row, last - column),
        Symmetry::Rotate90 => (column, last - row),
        Symmetry::Mirror => (row, last - column),
        Symmetry::Flip => (last - row, column),
        Symmetry::Diagonal => (column, row),
        _ => (row, column),
    };
    row * side + column
}

#[test]
fn puzzles_are_unique_symmetric_and_need_every_orbit() {
    use Symmetry::*;
    for shape in ["1x1", "1x2", "2x2", "1x5", "2x3", "3x2", "3x3"] {
        for symmetry in [None, Rotate180, Rotate90, Mirror, Flip, Diagonal] {
            for (puzzle, solution) in generator(shape).symmetry(symmetry).generate(0..4).unwrap() {
                assert_eq!((puzzle.check(), puzzle.solve()), (Verdict::Unique, Some(solution)));
                let (shape, cells) = (puzzle.shape(), puzzle.cells());
                for clue in (0..cells.len()).filter(|&cell| cells[cell] != 0) {
                    let next = |&cell: &usize| Some(image(symmetry, shape.side(), cell));
                    let mut fewer = cells.to_vec();
                    for cell in std::iter::successors(Some(clue), next).take(4) {
                        assert_ne!(cells[cell], 0);
                        fewer[cell] = 0;
                    }
                    assert_eq!(Grid::new(shape, &fewer).unwrap().check(), Verdict::Multiple);
                }
            }
        }
    }
}

#[test]
fn a_puzzle_does_not_depend_on_its_neighbours() {
    let generator = generator("3x3").clues(23..=25);
    assert_eq!(
        generator.generate(290..296).unwrap(),
        generator.generate(0..300).unwrap()[290..296]
    );
}

#[test]
fn a_seed_keeps_its_puzzles() {
    let small = |symmetry| generator("2x3").symmetry(symmetry);
    let padded = small(Symmetry::Rotate180).clues(14..=20);
    let hard = generator("3x3").levels(&[Level::Hard]);
    for (generator, expected) in [
        (
            generator("3x3"),
            "...6.91.5.8..71..93...2.........3...4..1..7..86....5.3...2.6....25......7.4...3.6",
        ),
        (padded, ".6.31...3..66.52313216.41..4...56.2."),
        (hard, "4......9..5...1...786...3.........2...3.7.6..1...54...3..7..25...4..8......6..9.."),
        (generator("3x2"), "1.5...5.3..2.34....5........23....1."),
        (generator("1x5"), "5..3.....14.....4..2.1..5"),
        (small(Symmetry::Rotate90), ".6.2.....6.352........263.2.....1.3."),
        (small(Symmetry::Mirror), "..26..45..31......26..43.1542......."),
        (small(Symmetry::Flip), "41.....3.24......3.....6.4.16.12...."),
        (small(Symmetry::Diagonal), "3.1....5....6...53........5.3...4..2"),
    ] {
        assert_eq!(generator.generate(7..8).unwrap()[0].0.to_string(), expected, "{generator:?}");
    }
}

/// How many of some puzzles have each number of clues.
fn histogram(generator: Generator, puzzles: u64) -> HashMap<usize, usize> {
    let clues = |(puzzle, _): &(Grid, Grid)| puzzle.cells().iter().filter(|&&it| it != 0).count();
    generator.generate(0..puzzles).unwrap().iter().map(clues).counts()
}

#[test]
fn a_range_above_the_minimal_is_covered() {
    let counts = |generator| histogram(generator, 60).into_keys().sorted().collect_vec();
    assert_eq!(counts(generator("3x3").clues(35..=38)), [35, 36, 37, 38]);
    assert_eq!(counts(generator("3x3").clues(80..=99)), [80, 81]);
    assert_eq!(counts(generator("3x3").clues(38..=43).symmetry(Symmetry::Rotate90)), [40, 41]);
}

#[test]
fn a_range_is_spread_evenly_over_the_counts_that_can_be_reached() {
    for (generator, reachable) in [
        (generator("3x3").clues(17..=40), (23..=40).collect_vec()),
        (generator("3x3").clues(23..=26), vec![23, 24, 25, 26]),
        (generator("2x3").clues(0..=36), (10..=36).collect()),
        (generator("3x3").clues(36..=43).symmetry(Symmetry::Rotate90), vec![36, 37, 40, 41]),
    ] {
        let context = format!("{generator:?}");
        let puzzles = histogram(generator, 64 * reachable.len() as u64);
        let is_even = reachable.iter().all(|clues| (35..=90).contains(&puzzles[clues]));
        assert!(is_even, "{context}: {puzzles:?}");
    }
}

#[test]
fn requests_with_one_seed_share_no_grid() {
    let plain = || generator("3x3");
    let requests = [
        plain(),
        plain().clues(0..=81),
        plain().clues(45..=45),
        plain().clues(28..=45),
        plain().clues(28..=28),
        plain().symmetry(Symmetry::Rotate180),
        plain().symmetry(Symmetry::Mirror),
        plain().levels(&[Level::Easy]),
        plain().levels(&[Level::Easy, Level::Medium]),
        plain().techniques(&["singles"]),
        plain().techniques(&["hidden-single"]),
        plain().scores(0.0..=1.9),
        plain().scores(0.0..=12.0),
    ];
    let pairs = requests.iter().flat_map(|request| request.generate(0..10).unwrap());
    assert_eq!(pairs.map(|(_, solution)| solution.to_string()).duplicates().next(), None);
}

#[test]
fn the_order_of_a_list_of_levels_does_not_matter() {
    let puzzles = |levels| generator("3x3").levels(levels).generate(0..3).unwrap();
    assert_eq!(
        puzzles(&[Level::Easy, Level::Medium]),
        puzzles(&[Level::Medium, Level::Easy, Level::Easy])
    );
}

#[test]
fn more_clues_than_cells_cannot_be_had() {
    let refused = generator("3x3").clues(82..=90).generate(0..1);
    assert!(matches!(refused, Err(Error::Unmet(why)) if why.contains("from 17 to 81")));
}
