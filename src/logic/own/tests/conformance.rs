//! Checks against public data that the project does not ship. `scripts/logic-conformance` runs
//! them, with the data's folder in `NINEFOLD_SETS`.

use std::path::Path;

use rayon::prelude::*;

use super::{
    checked_walk, expectation, grid, image, instances, is_sound, named, position, rows, truth,
};
use crate::grid::Grid;
use crate::logic::board::{Board, Candidates, Cell, Digit, Effect};
use crate::logic::{Score, Walk};

/// HoDoKu's codes for our techniques.
const CODES: &str = "0000 full-house, 0002 hidden-single, 0003 naked-single, 0100 pointing, \
    0101 claiming, 0200 naked-pair, 0201 naked-triple, 0202 naked-quad, 0210 hidden-pair, \
    0211 hidden-triple, 0212 hidden-quad, 0300 x-wing, 0301 swordfish, 0302 jellyfish, \
    0403 turbot-fish, 0600 unique-rectangle-1, 0601 unique-rectangle-2, 0602 unique-rectangle-3, \
    0603 unique-rectangle-4, 0604 unique-rectangle-5, 0606 hidden-rectangle, 0610 bug-plus-1, \
    0701 x-chain, 0702 xy-chain, 0703 remote-pair, 0708 aic, 0800 xy-wing, 0801 xyz-wing";

fn read(file: &str) -> String {
    let folder = std::env::var_os("NINEFOLD_SETS").expect("NINEFOLD_SETS names the data's folder");
    std::fs::read_to_string(Path::new(&folder).join(file)).expect(file)
}

fn puzzles(file: &str) -> Vec<Grid> {
    read(file).lines().filter_map(|line| line.get(..81)?.parse().ok()).collect()
}

fn score(puzzle: &Grid) -> Option<Score> {
    Walk::new(puzzle.as_puzzle(), |_| true).map(|step| step.score()).max()
}

/// A placement, written as the removal of its cell's other candidates, as HoDoKu writes BUG+1.
fn as_removal(board: &Board, effect: &Effect) -> Effect {
    let Effect::Place(placed) = *effect else { return *effect };
    Effect::Remove((Candidates::in_cells(placed.cells()) & *board.candidates()) - placed)
}

#[test]
#[ignore = "needs the public data"]
fn hodoku_cases_are_found() {
    let (mut exact, mut negative, mut missed) = (0, 0, vec![]);
    for (number, line) in (1..).zip(read("logic/hodoku-cases.txt").lines()) {
        let fields: Vec<&str> = line.split(':').collect();
        let ["", code, _, digits, struck, eliminations, placements, ..] = fields[..] else {
            continue;
        };
        let (code, variant) = code.split_once('-').unwrap_or((code, ""));
        let name = |entry: &'static str| entry.strip_prefix(code)?.strip_prefix(' ');
        let Some(technique) = CODES.split(", ").find_map(name).map(named) else { continue };
        let digits = digits.replace('+', "");
        let board = position(&digits, struck);
        let found = instances(technique, &board);
        if let Some(truth) = truth(&grid(&digits)) {
            assert!(found.iter().all(|effect| is_sound(effect, &truth)), "line {number}");
        }
        let expected = expectation(eliminations, placements);
        let matches =
            |effect: &Effect| expected == *effect || expected == as_removal(&board, effect);
        match variant == "x" {
            true if found.is_empty() => negative += 1,
            false if found.iter().any(matches) => exact += 1,
            _ => missed.push(number),
        }
    }
    println!("HoDoKu: {exact} found exactly, {negative} rightly absent");
    assert!(exact > 0 && missed.is_empty(), "the cases on lines {missed:?} fail");
}

#[test]
#[ignore = "needs the public data"]
fn medusa_and_wxyz_cases_are_found() {
    let text = read("logic/medusa-wxyz-cases.csv");
    for row in rows(&text) {
        let [rule, name, digits, marks, eliminations, placements, _] = row[..] else { panic!() };
        let mut board = position(digits, "");
        for (cell, marks) in Cell::all().zip(marks.split(' ')) {
            let struck = Digit::all().filter(|digit| !marks.contains(&digit.to_string()));
            struck.for_each(|digit| board.remove(cell.with(digit)));
        }
        let technique = named(&rule.replace("medusa", "medusa-").replace("wxyz", "wxyz-wing"));
        let union = instances(technique, &board)
            .iter()
            .fold(Candidates::default(), |all, effect| all | *effect.candidates());
        assert_eq!(union, *expectation(eliminations, placements).candidates(), "{rule} {name}");
    }
    println!("Medusa and WXYZ: {} exact", rows(&text).count());
    assert_eq!(rows(&text).count(), 28);
}

#[test]
#[ignore = "needs the public data"]
fn every_step_is_sound_and_guesses_are_rare() {
    let sets = ["17clue", "minimal", "top1465", "hardest1106"].map(|set| format!("sets/{set}.txt"));
    for file in sets.iter().map(String::as_str).chain(["logic/rated.csv"]) {
        let puzzles = puzzles(file);
        let needs_guess = |puzzle: &&Grid| checked_walk(puzzle) == Some(named("guess"));
        let guessed = puzzles.par_iter().filter(needs_guess).count();
        println!("{file}: {} puzzles, every step sound, {guessed} need a guess", puzzles.len());
        assert!(!puzzles.is_empty());
        assert!(file != "sets/minimal.txt" || guessed * 1000 <= puzzles.len());
    }
}

#[test]
#[ignore = "needs the public data"]
fn scores_survive_symmetry() {
    for file in ["logic/rated.csv", "sets/top1465.txt", "sets/hardest1106.txt"] {
        let puzzles = puzzles(file);
        let changes =
            |&(seed, puzzle): &(usize, &Grid)| score(puzzle) != score(&image(puzzle, seed as u64));
        let changed = puzzles.par_iter().enumerate().filter(changes).count();
        println!("{file}: a symmetry changes {changed} of {} scores", puzzles.len());
        assert!(!puzzles.is_empty() && changed == 0);
    }
}

#[test]
#[ignore = "needs the public data"]
fn scores_follow_sudoku_explainer() {
    let text = read("logic/rated.csv");
    let pair =
        |row: Vec<&str>| (f64::from(score(&grid(row[0])).unwrap()), row[1].parse::<f64>().unwrap());
    let (ours, theirs): (Vec<f64>, Vec<f64>) = rows(&text).map(pair).unzip();
    let (ours, theirs) = (centred_ranks(&ours), centred_ranks(&theirs));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let spearman = dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt();
    println!("rank correlation over {} puzzles: {spearman:.3}", ours.len());
    assert!(spearman >= 0.90);
}

/// Twice each value's rank, with ties averaged, less twice the mean rank.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let rank = |own: &f64| values.iter().map(|other| f64::from(own.total_cmp(other) as i8)).sum();
    values.iter().map(rank).collect()
}
