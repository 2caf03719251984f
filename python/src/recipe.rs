//! New puzzles, from the words that the command takes.

use ninefold::Generator;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::cells::{Cells, into_rows, shape_of, usual_shape, value_error};
use crate::names::choose;
use crate::worker::run;

/// The fewest and the most clues, and their symmetry.
type ClueLayout = (Option<(usize, usize)>, String);

/// The levels, the techniques, and the lowest and highest score.
type Difficulty = (Vec<String>, Vec<String>, Option<(f64, f64)>);

/// The puzzles of a seed from the place `places.0` up to `places.1`.
#[pyfunction]
pub(crate) fn generate<'py>(
    py: Python<'py>,
    places: (u64, u64),
    seed: u64,
    boxes: (usize, usize),
    layout: ClueLayout,
    difficulty: Difficulty,
    threads: Option<usize>,
) -> PyResult<Cells<'py>> {
    let shape = shape_of(boxes)?;
    // A puzzle does not carry its boxes, and the other functions assume these unless told.
    let usual = usual_shape(shape.cells())?;
    if shape != usual {
        let (side, usual) = (shape.side(), (usual.box_height(), usual.box_width()));
        return Err(value_error(format!("box must be {usual:?} for {side}x{side}, not {boxes:?}")));
    }
    let (clues, symmetry) = layout;
    let level = |name: &String| choose("level", name);
    let (levels, techniques, scores) = difficulty;
    let mut generator = Generator::new(shape, seed)
        .symmetry(choose("symmetry", &symmetry)?)
        .levels(&levels.iter().map(level).collect::<PyResult<Vec<_>>>()?)
        .techniques(&techniques.iter().map(String::as_str).collect::<Vec<_>>());
    if let Some((fewest, most)) = clues {
        generator = generator.clues(fewest..=most);
    }
    if let Some((lowest, highest)) = scores {
        generator = generator.scores(lowest..=highest);
    }
    // Asking for the memory first makes an absurd count an exception, and not an abort.
    let mut cells = Vec::new();
    let size = usize::try_from(places.1 - places.0)?.saturating_mul(shape.cells());
    cells.try_reserve_exact(size).map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    let pairs =
        run(py, threads, |cancel| generator.cancel_on(cancel).generate(places.0..places.1))?;
    pairs.iter().for_each(|(puzzle, _)| cells.extend_from_slice(puzzle.cells()));
    Ok(into_rows(py, cells, shape))
}
