//! Writing a grid in place of another, in one field.

use crate::grid::Puzzle;
use crate::grid::text::{Alphabet, Spelling, write_marks};

/// Appends a grid, with the brackets, the separator and the blank that the field `model` has.
pub(crate) fn encode_like(model: &[u8], grid: Puzzle<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    let blank_in =
        |symbols: &[u8]| symbols.iter().copied().find(|&it| alphabet.digit(it) == Some(0));
    if grid.marks.is_some() {
        return write_marks(grid, out);
    } else if model.len() == grid.givens.len() && !model.contains(&b',') {
        let (blank, start) = (blank_in(model).unwrap_or(b'.'), out.len());
        alphabet.encode(grid.givens, out);
        return out[start..].iter_mut().for_each(|it| *it = if *it == b'.' { blank } else { *it });
    }
    let typed = Spelling::of(model, alphabet).ok();
    let blank = blank_in(typed.as_ref().map_or(model, |it| &it.symbols)).unwrap_or(b'.');
    let is_list = model.starts_with(b"[");
    let is_numeric = is_list || typed.is_some_and(|it| it.is_numeric);
    let cell = |&digit: &u8| match digit {
        _ if is_numeric => digit.to_string(),
        0 => char::from(blank).into(),
        _ => char::from(alphabet.symbol(digit)).into(),
    };
    let separator =
        [",", ";", "\t", "|", " "].into_iter().find(|it| model.contains(&it.as_bytes()[0]));
    let separator = separator.unwrap_or(if is_numeric { " " } else { "" });
    let join = |cells: &[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(separator);
    let text = if is_list && model[1..].trim_ascii_start().starts_with(b"[") {
        let rows: Vec<_> = grid.givens.chunks(grid.shape.side()).map(join).collect();
        format!("[[{}]]", rows.join(&format!("]{separator}[")))
    } else if is_list {
        format!("[{}]", join(grid.givens))
    } else {
        join(grid.givens)
    };
    out.extend_from_slice(text.as_bytes());
}
