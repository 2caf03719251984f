//! A grid inside one field: a symbol for each cell, a list of numbers, or pencil marks.

use serde_json::Value;

use crate::grid::Puzzle;
use crate::grid::text::{Alphabet, write_marks};

/// Which of a record's grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    /// The answer that is stored beside the puzzle.
    Stored,
}

impl Role {
    /// The names of such a column or key, in order of preference.
    pub fn names(self) -> [&'static str; 3] {
        match self {
            Role::Puzzle => ["puzzle", "quizzes", "question"],
            Role::Stored => ["solution", "solutions", "answer"],
        }
    }
}

#[inline]
pub(crate) fn is_list(field: &[u8]) -> bool {
    field.first() == Some(&b'[')
}

/// Whether a grid has blanks, in whichever of the usual alphabets it is.
pub(crate) fn has_blanks(grid: &[u8]) -> bool {
    let zeros = grid.iter().filter(|&&symbol| symbol == b'0').count();
    let is_hex = zeros == 16 && grid.len() == 256;
    grid.iter().any(|symbol| b".-_*?+".contains(symbol)) || zeros > 0 && !is_hex
}

/// Appends a grid, written in the way that the field `model` is.
pub(crate) fn encode_like(model: &[u8], grid: Puzzle<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    if grid.marks.is_some() {
        write_marks(grid, out);
    } else if is_list(model) {
        let rows: Vec<_> = grid.givens.chunks(grid.shape.side()).collect();
        let nested = is_list(model[1..].trim_ascii_start());
        let list = if nested { Value::from(rows) } else { Value::from(grid.givens) };
        out.extend_from_slice(list.to_string().as_bytes());
    } else {
        let blank = model.iter().find(|&&symbol| alphabet.digit(symbol) == Some(0));
        let (blank, start) = (blank.copied().unwrap_or(b'.'), out.len());
        alphabet.encode(grid.givens, out);
        out[start..].iter_mut().for_each(|s| *s = if *s == b'.' { blank } else { *s });
    }
}
