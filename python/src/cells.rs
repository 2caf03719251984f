//! Batches of cells, and their text.

use ninefold::{Grid, Shape};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

pub(crate) type Batch<'py> = PyReadonlyArray2<'py, u8>;
pub(crate) type Cells<'py> = Bound<'py, PyArray2<u8>>;

pub(crate) fn shape_of(batch: &Batch<'_>) -> PyResult<Shape> {
    usual_shape(batch.shape()[1])
}

/// The shape that text with so many cells has.
pub(crate) fn usual_shape(cells: usize) -> PyResult<Shape> {
    Ok(".".repeat(cells).parse::<Grid>().map_err(value_error)?.shape())
}

/// Hands cells over to NumPy without a copy.
pub(crate) fn into_rows(py: Python<'_>, cells: Vec<u8>, shape: Shape) -> PyResult<Cells<'_>> {
    let rows = cells.len() / shape.cells();
    cells.into_pyarray(py).reshape([rows, shape.cells()])
}

pub(crate) fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The cells of strings that are all puzzles of one size.
#[pyfunction]
pub(crate) fn parse<'py>(texts: &Bound<'py, PyList>) -> PyResult<Cells<'py>> {
    let (mut shape, mut cells) = (None, Vec::new());
    for (index, text) in texts.iter().enumerate() {
        let at = |cause: &str| format!("the puzzle at index {index}: {cause}");
        let Ok(text) = text.cast::<PyString>() else {
            let found = text.get_type().name()?;
            return Err(PyTypeError::new_err(at(&format!("expected a string, not {found}"))));
        };
        let grid = text.to_string_lossy().parse::<Grid>();
        let grid = grid.map_err(|error| value_error(at(&error.to_string())))?;
        if *shape.get_or_insert(grid.shape()) != grid.shape() {
            return Err(value_error(at("the first puzzle has another size")));
        }
        cells.extend_from_slice(grid.cells());
        texts.py().check_signals()?;
    }
    into_rows(texts.py(), cells, shape.unwrap_or(Shape::CLASSIC))
}

#[pyfunction]
pub(crate) fn write(batch: Batch<'_>) -> PyResult<Vec<Bound<'_, PyString>>> {
    let (py, shape) = (batch.py(), shape_of(&batch)?);
    let text = |cells| {
        py.check_signals()?;
        Ok(PyString::new(py, &Grid::new(shape, cells).map_err(value_error)?.to_string()))
    };
    batch.as_slice()?.chunks(shape.cells()).map(text).collect()
}
