use super::{Alphabet, Marked, ParseError, read};
use crate::grid::Grid;

/// Its last row is empty, and so is its last column.
const PUZZLE: &str =
    "...4.25.....98.41....1.....4..7..8......289..63........716.......2..3............";

/// The rows of the puzzle, each made by `row` from its number and its cells.
fn rows(blank: &str, row: impl Fn(usize, &[String]) -> String) -> Vec<String> {
    let cells: Vec<_> = PUZZLE.chars().map(|cell| cell.to_string().replace('.', blank)).collect();
    cells.chunks(9).enumerate().map(|(index, cells)| row(index + 1, cells)).collect()
}

fn boxes(cells: &[String], within: &str, between: &str) -> String {
    cells.chunks(3).map(|cells| cells.join(within)).collect::<Vec<_>>().join(between)
}

fn ruled(rows: Vec<String>, rule: &str) -> String {
    rows.chunks(3).map(|band| format!("{rule}\n{}\n", band.join("\n"))).collect::<String>() + rule
}

fn error(text: &str) -> ParseError {
    read(text.as_bytes(), &Alphabet::standard(9), &mut [0; 81]).expect_err(text)
}

#[track_caller]
fn is_read(text: String) {
    assert_eq!(text.parse::<Grid>().map(|grid| grid.to_string()).as_deref(), Ok(PUZZLE), "{text}");
}

#[test]
fn every_blank_is_read_in_every_arrangement() {
    for blank in [".", "0", "-", "_", "*", "?", "+", "x", "X", "·", "-1", "null", "0.0", "\"\""] {
        for within in ["", " ", ", ", "\t", "|"] {
            if within.is_empty() && blank.chars().count() > 1 {
                continue;
            }
            for between in [within, "\n", "\r\n", " / "] {
                is_read(rows(blank, |_, cells| cells.join(within)).join(between));
            }
            let lists = rows(blank, |_, cells| format!("[{}]", cells.join(within)));
            is_read(format!("[{}]", lists.join(", ")));
            is_read(format!("board = np.array([{}], dtype=np.uint8)", lists.join(",\n  ")));
        }
    }
}

#[test]
fn a_frame_or_a_separator_fixes_the_place_of_an_unwritten_blank() {
    for separator in [",", ";", "\t"] {
        is_read(rows("", |_, cells| cells.join(separator)).join("\n"));
        is_read(rows("", |_, cells| cells.join(separator)).join(separator));
    }
    is_read(rows("", |_, cells| format!("|{}|", cells.join("|"))).join("\n"));
    for (left, within, between, right) in [
        ("| ", " ", " | ", " |"),
        ("|", "", "|", "|"),
        ("| ", "", " | ", " |"),
        ("", " ", " || ", ""),
        ("", " ", " |", " "),
        ("║ ", " │ ", " ║ ", " ║"),
        ("|  ", "   ", "  |  ", "  |"),
    ] {
        let row = |_, cells: &[String]| format!("{left}{}{right}", boxes(cells, within, between));
        is_read(ruled(rows(" ", row), "+-----+-----+"));
    }
}

#[test]
fn labels_and_titles_are_no_cells() {
    let table = rows("", |row, cells| format!("{row},{}", cells.join(",")));
    is_read(format!(",1,2,3,4,5,6,7,8,9\n{}", table.join("\n")));
    let letter = |row: usize| char::from(b" ABCDEFGHJ"[row]);
    let framed =
        rows(".", |row, it| format!("{0} | {1} | {0}", letter(row), boxes(it, " ", " | ")));
    is_read(format!("Grid 01\n    1 2 3   4 5 6   7 8 9\n{}", ruled(framed, "  +---+")));
    let named = rows("0", |row, cells| format!("Row {row}: {}", cells.join(" ")));
    is_read(format!("Here it is:\n```\n{}\n```", named.join("\n")));
}

#[test]
fn nothing_makes_up_for_a_lost_cell() {
    let lists = rows("-1", |_, cells| cells.join(" ")).join("\n").replacen("4 1 -1", "4 -1", 1);
    assert_eq!(error(&lists), ParseError::row_length(1, 9, 8));
    let table = rows("0", |_, cells| cells.join(",")).join("\n").replacen("9", "", 1);
    assert_eq!(error(&table), ParseError::row_length(1, 9, 8));
    let mut compact = rows(".", |_, cells| cells.concat());
    compact[4] = "---------".into();
    assert_eq!(error(&compact.join("\n")), ParseError::rows(9, 8));
    assert_eq!(error(&format!("{} 25", &PUZZLE[2..])), ParseError::Groups);
    assert_eq!(error(&format!("[{}]", ["[1,2,3]"; 27].join(","))), ParseError::row_length(0, 9, 3));
    assert_eq!(error(&format!("0{}", " -1".repeat(80))), ParseError::FromZero);
    assert_eq!(error("4,30021E+78"), ParseError::Spreadsheet);
}

#[test]
fn large_grids_take_numbers_of_two_figures() {
    let grid: Grid = format!("16 -- 9 {}", "0 ".repeat(253)).parse().unwrap();
    assert_eq!((grid.shape().side(), &grid.cells()[..4]), (16, &[16, 0, 9, 0][..]));
}

#[test]
fn candidates_are_listed_or_deleted() {
    let alphabet = Alphabet::standard(9);
    let first_three = |text: &str| {
        let marked = Marked::read(text.as_bytes(), &alphabet).unwrap().unwrap();
        [0, 1, 3].map(|cell| marked.puzzle().candidates(cell))
    };
    let listed = ruled(rows("*139", |_, cells| boxes(cells, "  ", " | ")), ".-----.-----.");
    assert_eq!(first_three(&listed), [0b1_0000_0101, 0b1_0000_0101, 0b1000]);
    let line = format!(":0100:1:+7{}:112 912::", &PUZZLE[1..]);
    assert_eq!(first_three(&line), [0b100_0000, 0b0_1111_1110, 0b1000]);
    assert!(Marked::read(PUZZLE.as_bytes(), &alphabet).is_none());
}
