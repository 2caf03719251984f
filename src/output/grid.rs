//! The formats that draw a grid over several lines.

use super::answer::{Answer, Value, write_answer, write_number};
use crate::grid::Puzzle;
use crate::input::{Alphabet, Record};

const GAP: &[u8] = b"    ";

/// The puzzle, and beside it the answer.
pub(super) fn side_by_side(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    if record.slot().is_err() {
        write_answer(record, answer, out);
        return out.extend_from_slice(b"\n\n");
    }
    let (puzzle, alphabet) = (record.puzzle(), &record.dialect().alphabet);
    let right = match answer.value {
        Value::Grid(cells) => draw(Puzzle::new(puzzle.shape, cells), alphabet),
        _ => {
            let mut words = Vec::new();
            write_answer(record, answer, &mut words);
            vec![words]
        }
    };
    for (index, left) in draw(puzzle, alphabet).iter().enumerate() {
        out.extend_from_slice(left);
        if let Some(right) = right.get(index) {
            out.extend_from_slice(GAP);
            out.extend_from_slice(right);
        }
        out.push(b'\n');
    }
    out.push(b'\n');
}

/// The lines of a framed grid.
fn draw(grid: Puzzle<'_>, alphabet: &Alphabet) -> Vec<Vec<u8>> {
    let (height, width) = (grid.shape.box_height(), grid.shape.box_width());
    let rule = format!("+{}", "-".repeat(2 * width + 1)).repeat(height) + "+";
    let mut lines = vec![rule.clone().into_bytes()];
    for band in grid.givens.chunks(height * grid.shape.side()) {
        for row in band.chunks(grid.shape.side()) {
            let mut line = vec![b'|'];
            for digits in row.chunks(width) {
                line.extend(digits.iter().flat_map(|&digit| [b' ', alphabet.symbol(digit)]));
                line.extend_from_slice(b" |");
            }
            lines.push(line);
        }
        lines.push(rule.clone().into_bytes());
    }
    lines
}

/// An answer that is a grid as N rows of N integers, and any other on one line.
pub(super) fn numbers(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    match answer.value {
        Value::Grid(cells) => integers(Puzzle::new(record.puzzle().shape, cells), out),
        _ => {
            write_answer(record, answer, out);
            out.push(b'\n');
        }
    }
}

pub(super) fn integers(grid: Puzzle<'_>, out: &mut Vec<u8>) {
    for (count, &digit) in (1..).zip(grid.givens) {
        write_number(digit.into(), out);
        out.push(if count % grid.shape.side() == 0 { b'\n' } else { b' ' });
    }
}

pub(super) fn block(grid: Puzzle<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    for row in grid.givens.chunks(grid.shape.side()) {
        alphabet.encode(row, out);
        out.push(b'\n');
    }
    out.push(b'\n');
}
