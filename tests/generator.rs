//! What a generator promises of its puzzles.

use std::collections::HashSet;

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
    let generator = generator("3x3").clues(0..=23);
    assert_eq!(
        generator.generate(290..296).unwrap(),
        generator.generate(0..300).unwrap()[290..296]
    );
}

#[test]
fn a_seed_gives_the_same_puzzles_in_every_release() {
    let small = |symmetry| generator("2x3").symmetry(symmetry);
    let padded = small(Symmetry::Rotate180).clues(14..=20);
    let hard = generator("3x3").levels(&[Level::Hard]);
    for (generator, expected) in [
        (
            generator("3x3"),
            "...6.91.5.8..71..93...2.........3...4..1..7..86....5.3...2.6....25......7.4...3.6",
        ),
        (padded, "436..2.....42146.33.52416.....5..126"),
        (hard, "....7..5...3...4.......68.31..2....55..........76...194..71.3.2.1.......9...5...8"),
        (generator("3x2"), "1.5...5.3..2.34....5........23....1."),
        (generator("1x5"), "5..3.....14.....4..2.1..5"),
        (small(Symmetry::Rotate90), "43...2..2..4....5..6....6..4..5...26"),
        (small(Symmetry::Mirror), "4....2..23..........52..6....5..31.."),
        (small(Symmetry::Flip), "436..........146.3.652.1......543..."),
        (small(Symmetry::Diagonal), "4.65........2....33..24....4....3..6"),
    ] {
        assert_eq!(generator.generate(7..8).unwrap()[0].0.to_string(), expected, "{generator:?}");
    }
}

#[test]
fn a_range_above_the_minimal_is_covered() {
    let clues = |(puzzle, _): &(Grid, Grid)| puzzle.cells().iter().filter(|&&it| it != 0).count();
    let counts =
        |it: Generator| it.generate(0..60).unwrap().iter().map(clues).collect::<HashSet<_>>();
    assert_eq!(counts(generator("3x3").clues(35..=38)), [35, 36, 37, 38].into());
    assert_eq!(counts(generator("3x3").clues(80..=99)), [80, 81].into());
    assert_eq!(
        counts(generator("3x3").clues(38..=43).symmetry(Symmetry::Rotate90)),
        [40, 41].into()
    );
}

#[test]
fn more_clues_than_cells_cannot_be_had() {
    let refused = generator("3x3").clues(82..=90).generate(0..1);
    assert!(matches!(refused, Err(Error::Unmet(why)) if why.contains("from 17 to 81")));
}
