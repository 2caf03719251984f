//! Whole walks, through the named puzzles.

use super::{checked_walk, grid, image, instances, is_sound, named, rows, truth};
use crate::grid::Grid;
use crate::logic::{Score, Technique, Walk};

/// Those with one solution.
fn named_puzzles() -> impl Iterator<Item = (&'static str, Grid)> {
    let unique = rows(include_str!("../../../../data/named.csv")).filter(|row| row[4] == "1");
    unique.map(|row| (row[0], grid(row[1])))
}

#[test]
fn only_the_recursive_puzzles_need_a_guess() {
    let (guessed, deduced): (Vec<_>, Vec<_>) =
        named_puzzles().partition(|(_, puzzle)| checked_walk(puzzle) == Some(named("guess")));
    assert_eq!(guessed.iter().map(|it| it.0).collect::<Vec<_>>(), ["Recursive_1", "Recursive_2"]);
    assert_eq!(deduced.len(), 43);
}

/// A walk searches only what has changed. A search of everything must find no more.
#[test]
fn no_step_passes_over_an_easier_one() {
    for (name, puzzle) in named_puzzles() {
        let mut walk = Walk::new(puzzle.as_puzzle(), |_| true);
        while let board = walk.board().clone()
            && let Some((step, reason)) = walk.next_explained()
        {
            assert!(!reason.cells.is_empty() && !reason.primary.is_empty(), "{name}: {step:?}");
            for easier in Technique::all().filter(|&technique| technique < step.technique) {
                assert_eq!(instances(easier, &board), [], "{name}: {easier:?}");
            }
        }
    }
}

#[test]
fn a_symmetry_changes_nothing_but_the_order_of_singles() {
    let course = |puzzle: &Grid| -> (Option<Score>, Vec<Score>) {
        let steps: Vec<_> = Walk::new(puzzle.as_puzzle(), |_| true).collect();
        let harder = steps.iter().filter(|step| !step.technique.is_single());
        (steps.iter().map(|step| step.score()).max(), harder.map(|step| step.score()).collect())
    };
    for (seed, (name, puzzle)) in (0..).zip(named_puzzles()) {
        assert_eq!(course(&puzzle), course(&image(&puzzle, seed)), "{name}");
    }
}

#[test]
fn each_technique_is_sound_without_the_easier_ones() {
    for (name, puzzle) in named_puzzles().step_by(4) {
        let truth = truth(&puzzle).unwrap();
        for technique in Technique::all() {
            let mut walk = Walk::new(puzzle.as_puzzle(), |other| other == technique);
            for (step, _) in std::iter::from_fn(|| walk.next_explained()).take(10) {
                assert_eq!(step.technique, technique);
                assert!(is_sound(&step.effect, &truth), "{name}: {step:?}");
            }
        }
    }
}

#[test]
fn a_puzzle_that_is_not_unique_still_ends() {
    let unsolvable = format!("12345678.{}9{}", ".".repeat(8), ".".repeat(63));
    for (puzzle, solvable) in [(".".repeat(81), true), (unsolvable, false)] {
        let mut walk = Walk::new(grid(&puzzle).as_puzzle(), |_| true);
        assert!(walk.by_ref().count() <= 729);
        assert!(solvable || !walk.board().is_solved());
    }
}
