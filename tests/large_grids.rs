//! Grids other than 9x9, from text to text.
#![cfg(feature = "cli")]

use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const USUAL: &str = "123456789ABCDEFGHIJKLMNOP";

fn ninefold(args: &str, input: &str) -> String {
    let run = crate::common::pipe(&format!("{args} -q"), input);
    assert_eq!(run.err, "", "{args} {input}");
    run.out.trim_end().into()
}

/// The height and the width of a box.
#[derive(Clone, Copy)]
struct Boxes(usize, usize);

impl Boxes {
    /// A valid grid whose rows are shifts of one another.
    fn full_grid(self, alphabet: &str) -> String {
        let (Boxes(height, width), side) = (self, self.0 * self.1);
        let digit = |row, column| (row % height * width + row / height + column) % side;
        let symbol = |cell| char::from(alphabet.as_bytes()[digit(cell / side, cell % side)]);
        (0..side * side).map(symbol).collect()
    }

    /// Checks the rules without any help from the product.
    #[track_caller]
    fn assert_solves(self, answer: &str, puzzle: &str, alphabet: &str) {
        let (Boxes(height, width), side) = (self, self.0 * self.1);
        assert_eq!(answer.len(), side * side, "{puzzle} gave {answer}");
        let mut seen = HashSet::new();
        for (cell, (symbol, given)) in answer.chars().zip(puzzle.chars()).enumerate() {
            assert!(alphabet[..side].contains(symbol), "{answer}");
            assert!(given == symbol || given == '.', "{answer}");
            let (row, column) = (cell / side, cell % side);
            let houses = [row, column, row / height * height + column / width];
            let is_new = |(kind, house)| seen.insert((kind, house, symbol));
            assert!(houses.into_iter().enumerate().all(is_new), "{answer}");
        }
    }
}

fn thin_out(grid: &str, kept_percent: u32, rng: &mut ChaCha8Rng) -> String {
    let thin = |symbol| if rng.next_u32() % 100 < kept_percent { symbol } else { '.' };
    grid.chars().map(thin).collect()
}

#[test]
fn every_shape_is_solved_checked_and_counted() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let all = (1..=25).flat_map(|height| (1..=25 / height).map(move |width| Boxes(height, width)));
    for boxes in all.filter(|boxes| boxes.0 * boxes.1 >= 4) {
        let ask = |command, puzzle: &str| {
            ninefold(&format!("{command} --box {}x{}", boxes.0, boxes.1), puzzle)
        };
        let full = boxes.full_grid(USUAL);
        let puzzle = thin_out(&full, 60, &mut rng);
        boxes.assert_solves(&ask("solve", &puzzle), &puzzle, USUAL);
        // With two digits rubbed out, they can at least be swapped.
        assert_eq!(ask("check", &full.replace(['1', '2'], ".")), "multiple");
        assert_eq!(ask("count", &full.replace('1', ".")), "1");
    }
}

#[test]
fn answers_come_in_the_alphabet_of_the_puzzle() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (boxes, alphabet) in [
        (Boxes(3, 4), "123456789abc"),
        (Boxes(4, 4), "123456789ABCDEFG"),
        (Boxes(4, 4), "0123456789ABCDEF"),
        (Boxes(4, 4), "abcdefghijklmnop"),
        (Boxes(5, 5), "ABCDEFGHIJKLMNOPQRSTUVWXY"),
    ] {
        let puzzle = thin_out(&boxes.full_grid(alphabet), 60, &mut rng);
        boxes.assert_solves(&ninefold("solve", &puzzle), &puzzle, alphabet);
    }
}

#[test]
fn the_empty_4x4_grid_counts_288() {
    assert_eq!(ninefold("count --box 2x2", &".".repeat(16)), "288");
}

/// With about 45% of their cells given, such puzzles are the hardest to complete.
#[test]
fn half_filled_25x25_grids_do_not_stall() {
    let (mut rng, boxes) = (ChaCha8Rng::seed_from_u64(3), Boxes(5, 5));
    let full = ninefold("solve", &thin_out(&boxes.full_grid(USUAL), 15, &mut rng));
    for _ in 0..8 {
        let puzzle = thin_out(&full, 45, &mut rng);
        boxes.assert_solves(&ninefold("solve --max-guesses 100000", &puzzle), &puzzle, USUAL);
    }
}

/// In each puzzle, some digits of a row have too few cells. A search takes minutes to see that.
#[test]
fn sparse_25x25_grids_with_an_impossible_row_do_not_stall() {
    let copies =
        ninefold("shuffle --seed 1 --copies 5", include_str!("inputs/25x25-unsolvable.txt"));
    assert_eq!(ninefold("check --max-guesses 0", &copies), ["unsolvable"; 10].join("\n"));
}

#[test]
#[ignore = "needs the public sets: name their folder in LARGE_GRIDS"]
fn the_public_sets_have_their_known_verdicts() {
    let folder = std::env::var("LARGE_GRIDS").expect("LARGE_GRIDS names the folder of the sets");
    for (name, boxes, unique, multiple) in [
        ("12x12", Boxes(3, 4), 5, 0),
        ("16x16-sparse", Boxes(4, 4), 44, 0),
        ("16x16-random", Boxes(4, 4), 7, 593),
        ("25x25-unique", Boxes(5, 5), 3, 0),
        ("25x25-random", Boxes(5, 5), 0, 100),
    ] {
        let puzzles = std::fs::read_to_string(format!("{folder}/{name}.txt")).unwrap();
        let (verdicts, answers) = (ninefold("check", &puzzles), ninefold("solve", &puzzles));
        let count = |word| verdicts.matches(word).count();
        assert_eq!((count("unique"), count("multiple")), (unique, multiple), "{name}");
        assert_eq!(answers.lines().count(), unique + multiple, "{name}");
        for (answer, puzzle) in answers.lines().zip(puzzles.lines()) {
            boxes.assert_solves(answer, puzzle, USUAL);
        }
    }
}
