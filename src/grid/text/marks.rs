//! Pencil marks of a 9x9 grid: nine characters a cell, a grid of candidates, or a line of HoDoKu's.

use itertools::Itertools;

use super::line::Line;
use super::words::{candidates, simplify, words};
use super::{Alphabet, ParseError, labels};
use crate::grid::{Puzzle, Shape};

/// The length of a grid's pencil marks, at nine characters a cell.
pub(crate) const MARKS: usize = 729;

/// A 9x9 puzzle, with the digits that each cell allows.
pub(crate) struct Marked {
    givens: [u8; 81],
    marks: [u32; 81],
}

impl Marked {
    /// Reads a text that is meant as pencil marks, and gives `None` for any other.
    pub fn read(text: &[u8], alphabet: &Alphabet) -> Option<Result<Marked, ParseError>> {
        let trimmed = text.trim_ascii();
        if let Some((grid, deleted)) = library_line(trimmed) {
            Some(Marked::with_deletions(grid, deleted, alphabet))
        } else if trimmed.len() > MARKS / 2 && words(trimmed).count() == 1 {
            Some(Marked::by_place(trimmed, alphabet))
        } else {
            Marked::by_word(&simplify(text), alphabet).map(Ok)
        }
    }

    pub fn puzzle(&self) -> Puzzle<'_> {
        Puzzle { shape: Shape::CLASSIC, givens: &self.givens, marks: Some(&self.marks) }
    }

    /// A cell that allows one digit only is a given.
    fn new(marks: [u32; 81]) -> Marked {
        let given = |set: u32| if set.is_power_of_two() { set.ilog2() as u8 + 1 } else { 0 };
        Marked { givens: marks.map(given), marks }
    }

    fn by_place(text: &[u8], alphabet: &Alphabet) -> Result<Marked, ParseError> {
        if text.len() != MARKS {
            return Err(ParseError::MarkCount(text.len() as u32));
        }
        let mut marks = [0; 81];
        for (index, &symbol) in text.iter().enumerate() {
            match alphabet.digit(symbol).map(usize::from) {
                Some(0) => {}
                Some(digit) if digit == index % 9 + 1 => marks[index / 9] |= 1 << (index % 9),
                _ => return Err(ParseError::Mark(index as u16 + 1)),
            }
        }
        Ok(Marked::new(marks))
    }

    fn by_word(text: &[u8], alphabet: &Alphabet) -> Option<Marked> {
        let lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
        let is_row = |line: &&[u8]| matches!(Line::of(line, alphabet), Line::Row(_) | Line::Whole);
        let mut rows: Vec<_> = lines.filter(is_row).collect();
        if rows.len() == 10 && labels::are_column_labels(rows[0], 9) {
            rows.remove(0);
        }
        let is_even = |rows: &[&[u8]]| rows.iter().all(|row| words(row).count() * rows.len() == 81);
        if !is_even(&rows) {
            rows = labels::without_labels(&rows).filter(|rows| is_even(rows))?;
        }
        let sets = rows.iter().flat_map(|row| words(row)).map(candidates);
        let marks: [u32; 81] = sets.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        // One cell with two digits is a slip of the finger in a full grid.
        (marks.iter().filter(|set| !set.is_power_of_two()).count() > 1).then(|| Marked::new(marks))
    }

    /// In `grid`, a `+` comes before each digit that was placed rather than given.
    fn with_deletions(
        grid: &[u8],
        deleted: &[u8],
        alphabet: &Alphabet,
    ) -> Result<Marked, ParseError> {
        let symbols: Vec<_> = grid.iter().copied().filter(|&symbol| symbol != b'+').collect();
        let mut marked = Marked { givens: [0; 81], marks: [Shape::CLASSIC.all_digits(); 81] };
        alphabet.decode(&symbols, &mut marked.givens)?;
        for deletion in words(deleted) {
            let [digit, row, column] = candidate(deletion).ok_or(ParseError::Deletion)?;
            marked.marks[usize::from(9 * row + column)] &= !(1 << digit);
        }
        Ok(marked)
    }
}

/// A candidate as HoDoKu writes it: its digit, its row and its column, here counted from 0.
fn candidate(word: &[u8]) -> Option<[u8; 3]> {
    let figures = <[u8; 3]>::try_from(word).ok()?.map(|figure| figure.wrapping_sub(b'1'));
    figures.iter().all(|&it| it < 9).then_some(figures)
}

/// The grid and the deleted candidates of `:technique:digits:grid:deleted:eliminated:placed`.
///
/// Either end shows such a line, so that damage to the other cannot make a plain grid of it.
pub(crate) fn library_line(line: &[u8]) -> Option<(&[u8], &[u8])> {
    if !line.contains(&b':') {
        return None;
    }
    let fields = || line.split(|&byte| byte == b':');
    let by_start = || {
        let [start, technique, _, grid] = fields().next_array()?;
        let is_code = technique.get(..4)?.iter().all(u8::is_ascii_digit) && technique.len() < 10;
        (start.is_empty() && is_code).then(|| (grid, fields().nth(4).unwrap_or_default()))
    };
    let by_end = || {
        let [grid, lists @ ..] =
            fields().skip(2).skip_while(|it| it.len() < 81).next_array::<4>()?;
        let is_list = |list: &&[u8]| words(list).all(|word| candidate(word).is_some());
        let is_bare = words(grid).count() == 1;
        (is_bare && !lists[0].is_empty() && lists.iter().all(is_list)).then_some((grid, lists[0]))
    };
    by_end().or_else(by_start)
}

/// Appends a puzzle's pencil marks, at nine characters a cell.
pub(crate) fn write_marks(puzzle: Puzzle<'_>, out: &mut Vec<u8>) {
    let is_allowed = |at: usize| puzzle.candidates(at / 9) >> (at % 9) & 1 == 1;
    out.extend((0..MARKS).map(|at| if is_allowed(at) { b'1' + (at % 9) as u8 } else { b'.' }));
}
