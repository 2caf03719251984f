//! Each technique on its own. The positions come from generated puzzles, except that for a guess,
//! which comes from one of Arto Inkala's.

use super::{expectation, grid, instances, is_sound, named, position, rows, truth};
use crate::grid::symmetry::Random;
use crate::grid::{Puzzle, Shape};
use crate::logic::board::Board;
use crate::logic::{Score, Technique};

const POSITIONS: &str = include_str!("positions.csv");

#[test]
fn each_technique_is_the_easiest_in_its_position() {
    let covered: Vec<_> = rows(POSITIONS).map(|row| named(row[0])).collect();
    assert_eq!(covered, Technique::all().collect::<Vec<_>>());
    for row in rows(POSITIONS) {
        let [name, digits, struck, eliminations, placements] = row[..] else { panic!("{row:?}") };
        let (board, expected) = (position(digits, struck), expectation(eliminations, placements));
        assert!(is_sound(&expected, &truth(&grid(digits)).unwrap()), "{name}");
        assert!(instances(named(name), &board).contains(&expected), "{name}");
        for easier in Technique::all().filter(|&technique| technique < named(name)) {
            assert_eq!(instances(easier, &board), [], "{easier:?} before {name}");
        }
    }
}

/// Striking false candidates at random gives boards that no walk would reach: with singles left
/// unplaced, and with corners that lack a digit.
#[test]
fn every_instance_is_sound_on_ragged_boards() {
    for (index, row) in (0..).zip(rows(POSITIONS)) {
        let (mut board, truth) = (position(row[1], row[2]), truth(&grid(row[1])).unwrap());
        let mut random = Random::new(1, index);
        for _ in 0..3 {
            let wrong = *board.candidates() - truth;
            wrong.iter().filter(|_| random.below(8) == 0).for_each(|each| board.remove(each));
            // Forcing chains have too many instances to spell out; walks check them instead.
            for technique in Technique::all().filter(|each| !each.name().ends_with("-chains")) {
                for effect in instances(technique, &board) {
                    assert!(is_sound(&effect, &truth), "{technique:?} on {row:?}: {effect}");
                    let there = *effect.candidates() & *board.candidates();
                    assert!(there == *effect.candidates() && !there.is_empty(), "{technique:?}");
                }
            }
        }
    }
}

#[test]
fn uniqueness_is_not_assumed_of_pencil_marks() {
    for row in rows(POSITIONS).filter(|row| named(row[0]).family() == "uniqueness") {
        let (board, mut marks) = (position(row[1], row[2]), [0; 81]);
        for each in (*board.candidates() | *board.placed()).iter() {
            marks[each.cell.index()] |= 1 << each.digit.index();
        }
        let marked =
            Board::new(Puzzle { shape: Shape::CLASSIC, givens: &[0; 81], marks: Some(&marks) });
        assert_eq!(marked.candidates(), board.candidates());
        assert_eq!(instances(named(row[0]), &marked), [], "{}", row[0]);
    }
}

#[test]
fn no_effort_lifts_a_score_to_the_next_technique() {
    for (easier, harder) in Technique::all().zip(Technique::all().skip(1)) {
        assert!(easier.score(1000) < harder.score(0), "{easier:?}");
    }
    assert_eq!([0, 2, 50].map(|effort| named("aic").score(effort)), [81, 83, 89].map(Score));
}

#[test]
fn the_manual_has_the_table() {
    let manual = include_str!("../../../../docs/rating.md");
    for technique in Technique::all() {
        let row = format!("| `{technique:?}` | {} | {}", technique.family(), technique.score(0));
        assert!(manual.contains(&row), "{row}");
    }
}
