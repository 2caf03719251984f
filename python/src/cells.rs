//! Batches of cells, and their text.

use ninefold::{Grid, GridError, Shape, bindings};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// A row of cells for each grid, as an argument and as a result.
pub(crate) type Rows<'py> = PyReadonlyArray2<'py, u8>;
pub(crate) type Cells<'py> = Bound<'py, PyArray2<u8>>;

/// The same, with the set of digits that each cell allows.
pub(crate) type Marks<'py> = Bound<'py, PyArray2<u32>>;

/// No grid has this digit, so a cell of an answer that holds it is wrong.
pub(crate) const GARBLED: u8 = u8::MAX;

/// A null's row is full of this digit. Its givens clash, so no time is spent on it.
pub(crate) const FILLER: u8 = 1;

/// The pencil marks of a cell that allows each of the nine digits.
const UNMARKED: u32 = 0x1ff;

/// The shape that text with so many cells has.
pub(crate) fn usual_shape(cells: usize) -> PyResult<Shape> {
    bindings::usual_shape(cells).ok_or_else(|| value_error(GridError::Length(cells)))
}

/// The shape with this height and width of a box.
pub(crate) fn shape_of((height, width): (usize, usize)) -> PyResult<Shape> {
    Shape::new(height, width).map_err(value_error)
}

/// Hands cells over to NumPy without a copy.
pub(crate) fn into_rows<T: Element>(
    py: Python<'_>,
    cells: Vec<T>,
    shape: Shape,
) -> Bound<'_, PyArray2<T>> {
    let rows = Array2::from_shape_vec((cells.len() / shape.cells(), shape.cells()), cells);
    rows.expect("the cells fill their rows").into_pyarray(py)
}

pub(crate) fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// The cells of strings that are all puzzles of one size, and their pencil marks if any has some.
/// With `has_nulls`, `None` stands for no puzzle.
#[pyfunction]
pub(crate) fn parse<'py>(
    texts: &Bound<'py, PyList>,
    has_nulls: bool,
) -> PyResult<(Cells<'py>, Option<Marks<'py>>)> {
    let py = texts.py();
    let (mut shape, mut cells, mut marks) = (None, Vec::new(), Vec::new());
    for (index, text) in texts.iter().enumerate().filter(|(_, it)| !(has_nulls && it.is_none())) {
        let at = |cause: &str| format!("the puzzle at index {index}: {cause}");
        let Ok(text) = text.cast::<PyString>() else {
            let found = text.get_type().name()?;
            return Err(PyTypeError::new_err(at(&format!("expected a string, not {found}"))));
        };
        let (grid, its_marks) =
            parse_one(&text.to_string_lossy()).map_err(|cause| value_error(at(&cause)))?;
        if *shape.get_or_insert(grid.shape()) != grid.shape() {
            return Err(value_error(at("the first puzzle has another size")));
        }
        let start = index * grid.cells().len();
        cells.resize(start, FILLER);
        cells.extend_from_slice(grid.cells());
        if !its_marks.is_empty() {
            marks.resize(start, UNMARKED);
            marks.extend(its_marks);
        }
        py.check_signals()?;
    }
    let shape = shape.unwrap_or(Shape::CLASSIC);
    cells.resize(texts.len() * shape.cells(), FILLER);
    let marks = (!marks.is_empty()).then(|| {
        marks.resize(cells.len(), UNMARKED);
        into_rows(py, marks, shape)
    });
    Ok((into_rows(py, cells, shape), marks))
}

fn parse_one(text: &str) -> Result<(Grid, Vec<u32>), String> {
    match text.parse::<Grid>() {
        Ok(grid) => Ok((grid, Vec::new())),
        Err(error) => bindings::read_marks(text).unwrap_or_else(|| Err(error.to_string())),
    }
}

/// A row of `size` cells for each item. Unless it is a text with an answer, all are [`GARBLED`].
#[pyfunction]
pub(crate) fn parse_answers<'py>(items: &Bound<'py, PyList>, size: usize) -> PyResult<Cells<'py>> {
    let (shape, mut cells) = (usual_shape(size)?, vec![0; items.len() * size]);
    let read = bindings::answer_reader(shape);
    for (row, item) in cells.chunks_exact_mut(size).zip(items) {
        if !item.cast::<PyString>().is_ok_and(|text| read(&text.to_string_lossy(), row)) {
            row.fill(GARBLED);
        }
        items.py().check_signals()?;
    }
    Ok(into_rows(items.py(), cells, shape))
}

#[pyfunction]
pub(crate) fn write(rows: Rows<'_>) -> PyResult<Vec<Bound<'_, PyString>>> {
    let (py, shape) = (rows.py(), usual_shape(rows.shape()[1])?);
    let text = |cells| {
        py.check_signals()?;
        Ok(PyString::new(py, &Grid::new(shape, cells).map_err(value_error)?.to_string()))
    };
    rows.as_slice()?.chunks(shape.cells()).map(text).collect()
}
