//! A grid inside one field: a symbol for each cell, a list of numbers, or pencil marks.

use serde_json::Value;

use super::{Alphabet, Fault};
use crate::grid::Puzzle;

/// The length of a 9x9 grid's pencil marks: nine for each cell.
pub(crate) const MARKS: usize = 729;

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
    grid.iter().any(|symbol| b".-_*".contains(symbol)) || zeros > 0 && !is_hex
}

#[inline]
pub(crate) fn decode(field: &[u8], alphabet: &Alphabet, cells: &mut [u8]) -> Result<(), Fault> {
    if is_list(field) { decode_list(field, cells) } else { alphabet.decode(field, cells) }
}

/// The items of a flat list, or of a list of equally long rows.
pub(crate) fn list_items(field: &[u8]) -> Result<Vec<Value>, Fault> {
    let items: Vec<Value> = serde_json::from_slice(field).map_err(|_| Fault::Json)?;
    let Some(rows) = items.iter().map(Value::as_array).collect::<Option<Vec<_>>>() else {
        return Ok(items);
    };
    match rows.iter().take(u8::MAX.into()).position(|row| row.len() != rows.len()) {
        Some(index) => Err(Fault::row_length(index, rows.len(), rows[index].len())),
        None => Ok(rows.into_iter().flatten().cloned().collect()),
    }
}

fn decode_list(field: &[u8], cells: &mut [u8]) -> Result<(), Fault> {
    let (items, side) = (list_items(field)?, cells.len().isqrt());
    if items.len() != cells.len() {
        return Err(Fault::length(cells.len(), items.len()));
    }
    for (index, (cell, item)) in cells.iter_mut().zip(items).enumerate() {
        let digit = match item {
            Value::Null => Some(0.0),
            Value::String(text) if matches!(text.as_str(), "" | ".") => Some(0.0),
            Value::String(text) => text.parse().ok(),
            _ => item.as_f64(),
        };
        let fits = |digit: &f64| digit.fract() == 0.0 && (0.0..=side as f64).contains(digit);
        *cell = digit.filter(fits).ok_or(Fault::number(index, side))? as u8;
    }
    Ok(())
}

/// Reads pencil marks. A cell that allows one digit only is a given.
pub(crate) fn decode_marks(field: &[u8]) -> Result<([u8; 81], [u32; 81]), Fault> {
    if field.len() != MARKS {
        return Err(Fault::MarkCount(field.len() as u32));
    }
    let mut marks = [0u32; 81];
    for (index, &symbol) in field.iter().enumerate() {
        match symbol {
            b'.' | b'0' | b'-' | b'_' | b'*' => {}
            _ if symbol == b'1' + (index % 9) as u8 => marks[index / 9] |= 1 << (index % 9),
            _ => return Err(Fault::Mark(index as u16 + 1)),
        }
    }
    let given = |digits: u32| if digits.is_power_of_two() { digits.ilog2() as u8 + 1 } else { 0 };
    Ok((marks.map(given), marks))
}

/// Appends a grid, written in the way that the field `model` is.
pub(crate) fn encode_like(model: &[u8], grid: Puzzle<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    if grid.marks.is_some() {
        let mark = |at: usize| grid.candidates(at / 9) >> (at % 9) & 1 == 1;
        out.extend((0..MARKS).map(|at| if mark(at) { b'1' + (at % 9) as u8 } else { b'.' }));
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
