use super::{clashing, clues, out, pencil_marks};
use crate::common::{PUZZLES, SOLUTIONS, lines, pipe};

/// Each puzzle once for each of its clues, without that clue.
fn each_clue_removed(puzzles: &str) -> String {
    let without = |puzzle: &str, cell| format!("{}.{}\n", &puzzle[..cell], &puzzle[cell + 1..]);
    let clues = puzzles.lines().flat_map(|p| p.match_indices(|c| c != '.').map(move |m| (p, m.0)));
    clues.map(|(puzzle, cell)| without(puzzle, cell)).collect()
}

#[test]
fn the_result_keeps_the_solution_and_needs_every_clue() {
    for options in ["-n 40 --clues 30-81", "-n 20 --box 2x3 --clues 15-36"] {
        let puzzles = out(&format!("generate --seed 2 {options}"), "");
        let minimal = out("minimize", &puzzles);
        assert_eq!(out("minimize --engine dlx -j 1", &puzzles), minimal);
        assert_eq!(out("solve --unique", &minimal), out("solve", &puzzles));
        assert!(minimal.chars().zip(puzzles.chars()).all(|(new, old)| new == '.' || new == old));
        let all_clues = minimal.lines().map(clues).sum();
        pipe("check", each_clue_removed(&minimal)).gives(1, &"multiple\n".repeat(all_clues));
        assert_eq!(out("minimize", &minimal), minimal);
    }
}

#[test]
fn one_clue_too_many_is_redundant_wherever_it_stands() {
    let minimal = out("minimize", SOLUTIONS[0]);
    let with = |cell| {
        format!("{}{}{}", &minimal[..cell], &SOLUTIONS[0][cell..=cell], &minimal[cell + 1..])
    };
    let verdict = |cell| if with(cell) == minimal { "minimal\n" } else { "redundant\n" };
    pipe("minimize --check", (0..81).map(with).collect::<String>())
        .gives(1, &(0..81).map(verdict).collect::<String>());
}

#[test]
fn improper_puzzles_get_their_status() {
    let (empty, unsolvable) = (".".repeat(81), format!("7{}", &PUZZLES[0][1..]));
    for command in ["minimize", "minimize --check"] {
        pipe(command, lines(&[&empty, &unsolvable, &clashing(), "123"]))
            .gives(2, "multiple\nunsolvable\ninvalid\nmalformed\n");
    }
    pipe("minimize --max-guesses 0", SOLUTIONS[0]).gives(1, "gave-up\n");
    pipe("minimize", pencil_marks()).gives(2, "").says("pencil marks");
}

#[test]
fn a_25x25_puzzle_needs_a_budget() {
    let puzzle = out("generate --box 5x5 --clues 400 --seed 1", "");
    pipe("minimize", &puzzle).gives(2, "").says("--max-guesses");
    pipe("minimize --max-guesses 1", &puzzle).gives(1, "gave-up\n");
}
