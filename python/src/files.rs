//! Reading a file as the command does.

use std::ffi::OsString;

use ninefold::Shape;
use ninefold::bindings::{self, FileGrids, ReadOptions};
use pyo3::prelude::*;

use crate::cells::{Cells, Marks, into_rows, shape_of, usual_shape, value_error};
use crate::worker;

/// The puzzles, their pencil marks, their answers, and the warnings.
type Contents<'py> = (Cells<'py>, Option<Marks<'py>>, Option<Cells<'py>>, Vec<String>);

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    path: OsString,
    boxes: Option<(usize, usize)>,
    alphabet: Option<String>,
    column: Option<String>,
    answer_column: Option<String>,
    threads: Option<usize>,
) -> PyResult<Contents<'_>> {
    let asked = boxes.map(shape_of).transpose()?;
    let options = ReadOptions { shape: asked, alphabet, column, answer_column };
    let FileGrids { shape, puzzles, marks, answers, warnings, .. } =
        worker::run(py, threads, |cancel| bindings::read(path, options, cancel))?;
    let shape = shape.or(asked).unwrap_or(Shape::CLASSIC);
    // An array does not carry its boxes, so the caller must know that they are unusual.
    if shape != asked.unwrap_or(usual_shape(shape.cells())?) {
        let boxes = (shape.box_height(), shape.box_width());
        let remedy = format!("pass box={boxes:?} here, and to each function that gets them");
        return Err(value_error(format!("these puzzles have {shape} boxes; {remedy}")));
    }
    let marks = (!marks.is_empty()).then(|| into_rows(py, marks, shape));
    let answers = (!answers.is_empty()).then(|| into_rows(py, answers, shape));
    Ok((into_rows(py, puzzles, shape), marks, answers, warnings))
}
