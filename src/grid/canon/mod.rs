//! The minlex form of a grid: the smallest of all equivalent grids, read row by row.
//!
//! The form of a 9x9 grid is built a row at a time. The search keeps every [`Prefix`], a choice of
//! rows and columns, that spells the smallest rows so far, and tries each row that may follow it.
//! Two things keep prefixes few. Digits are labelled in order of first appearance, which is always
//! best. And columns that are still blank are *free*: no order among them is chosen until a clue
//! tells them apart. Grids up to 6x6 have a plainer search, in [`small`].

mod full;
mod prefix;
mod small;
#[cfg(test)]
mod tests;

use std::array;

use super::{Clash, Puzzle, Shape};
use prefix::{Best, Line, Prefix, Spelling};

/// Whether [`write_minlex`] serves this shape.
pub(crate) fn has_minlex(shape: Shape) -> bool {
    shape == Shape::CLASSIC || shape.side() <= small::MAX_SIDE
}

/// Writes the minlex form of a puzzle's givens to `form`, which has a place for each cell.
pub(crate) fn write_minlex(puzzle: Puzzle<'_>, form: &mut [u8]) -> Result<(), Clash> {
    debug_assert!(has_minlex(puzzle.shape));
    if let Ok(cells) = puzzle.givens.try_into() {
        form.copy_from_slice(&minlex(cells)?);
    } else {
        puzzle.clash().map_or(Ok(()), Err)?;
        small::write_minlex(puzzle, form);
    }
    Ok(())
}

/// The minlex form of a 9x9 grid with any number of solutions, with 0 for a blank.
pub(crate) fn minlex(cells: &[u8; 81]) -> Result<[u8; 81], Clash> {
    if let Some(clash) = Puzzle::new(Shape::CLASSIC, cells).clash() {
        return Err(clash);
    }
    let lines = Line::all(cells);
    let mut best = Best::new();
    let mut form = [Spelling::default(); 9];
    let known = if cells.contains(&0) {
        first_rows(&lines, &mut best);
        1
    } else {
        form[0] = full::FIRST_ROW;
        full::second_rows(&lines, &mut best);
        2
    };
    form[known - 1] = best.spelling;

    let mut shorter = Best::new();
    for row in &mut form[known..] {
        std::mem::swap(&mut best, &mut shorter);
        best.clear();
        for prefix in &shorter.prefixes {
            for line in prefix.next_lines() {
                prefix.arrange(&lines[line], &mut |prefix| best.offer(prefix, &lines[line]));
            }
        }
        *row = best.spelling;
    }
    let rows = form.map(Spelling::labels);
    Ok(array::from_fn(|cell| rows[cell / 9][cell % 9]))
}

/// The digits of a first row are all new, so only the number in each of its boxes matters.
fn first_rows(lines: &[Line; 18], best: &mut Best) {
    let counts = lines.each_ref().map(Line::sorted_counts);
    let fewest = counts.iter().min();
    for (line, _) in lines.iter().zip(&counts).filter(|&(_, counts)| Some(counts) == fewest) {
        Prefix::EMPTY.arrange(line, &mut |prefix| best.offer(prefix, line));
    }
}
