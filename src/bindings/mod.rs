//! What the Python package needs besides the public library. It is no part of the API.

mod read;

use std::ffi::OsString;
use std::{panic, process};

pub use self::read::{FileGrids, ReadOptions, read};
use crate::grid::text::{Alphabet, Marked};
use crate::grid::{Grid, Shape, read_answer};
use crate::invocation::SCRIPT;

/// Runs the command for a script, given its absolute path and its arguments, and ends the process.
pub fn run_command(words: Vec<OsString>) -> ! {
    /// The exit code of a Rust program that panics.
    const PANICKED: i32 = 101;
    SCRIPT.get_or_init(|| words);
    process::exit(panic::catch_unwind(crate::cli::run_command).map_or(PANICKED, i32::from))
}

/// The shape that a text with so many cells has.
pub fn usual_shape(cells: usize) -> Option<Shape> {
    Shape::with_cells(cells)
}

/// The givens and the pencil marks in a text, or `None` if it is not meant as pencil marks.
pub fn read_marks(text: &str) -> Option<Result<(Grid, Vec<u32>), String>> {
    let marked = Marked::read(text.as_bytes(), &Alphabet::standard(9))?;
    Some(marked.map_err(|error| error.to_string()).map(|marked| {
        let puzzle = marked.puzzle();
        let marks = (0..81).map(|cell| puzzle.candidates(cell)).collect();
        (Grid::of(puzzle.shape, puzzle.givens), marks)
    }))
}

/// A function that fills cells from the answer in a text, and says whether there is one. Unlike
/// [`Grid::find_answer`], it keeps an answer in which some number is no digit.
pub fn answer_reader(shape: Shape) -> impl Fn(&str, &mut [u8]) -> bool {
    let alphabet = Alphabet::standard(shape.side());
    move |text, cells| read_answer(text.as_bytes(), &alphabet, cells).is_ok()
}
