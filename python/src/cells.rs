//! Batches of cells, and their text.

use ninefold::{Grid, Shape, Verdict};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

/// A row of cells for each grid, as an argument and as a result.
pub(crate) type Rows<'py> = PyReadonlyArray2<'py, u8>;
pub(crate) type Cells<'py> = Bound<'py, PyArray2<u8>>;

/// No grid has this digit, so an answer that holds it is wrong.
pub(crate) const GARBLED: u8 = u8::MAX;

/// Puzzles, with the height and width of their boxes unless those are the usual ones.
#[derive(FromPyObject)]
pub(crate) struct Batch<'py>(pub Rows<'py>, Option<(usize, usize)>);

impl<'py> Batch<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn shape(&self) -> PyResult<Shape> {
        match self.1 {
            Some((height, width)) => Shape::new(height, width).map_err(value_error),
            None => usual_shape(self.0.shape()[1]),
        }
    }

    pub fn lists_of(&self, lists: Vec<Result<Vec<Grid>, Verdict>>) -> PyResult<Lists<'py>> {
        let counts = lists.iter().map(|list| list.as_ref().map_or(0, Vec::len)).collect();
        let mut cells = Vec::new();
        lists.into_iter().flatten().flatten().for_each(|grid| cells.extend(grid.cells()));
        Ok((into_rows(self.py(), cells, self.shape()?)?, counts))
    }

    /// A row for each puzzle: its grid, or zeros if it has none.
    pub fn rows_of(&self, grids: Vec<Result<Grid, Verdict>>) -> PyResult<Cells<'py>> {
        let (shape, mut cells) = (self.shape()?, vec![0; self.0.len()]);
        for (row, grid) in cells.chunks_exact_mut(shape.cells()).zip(grids) {
            grid.iter().for_each(|grid| row.copy_from_slice(grid.cells()));
        }
        into_rows(self.py(), cells, shape)
    }
}

/// The grids of all puzzles in turn, and how many each has.
pub(crate) type Lists<'py> = (Cells<'py>, Vec<usize>);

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

/// A row of `size` cells for each answer. What is not the text of such a grid is [`GARBLED`].
#[pyfunction]
pub(crate) fn parse_answers<'py>(texts: &Bound<'py, PyList>, size: usize) -> PyResult<Cells<'py>> {
    let (shape, mut cells) = (usual_shape(size)?, vec![GARBLED; texts.len() * size]);
    for (row, text) in cells.chunks_exact_mut(size).zip(texts) {
        if let Ok(text) = text.cast::<PyString>()
            && let Ok(grid) = text.to_string_lossy().parse::<Grid>()
            && grid.shape() == shape
        {
            row.copy_from_slice(grid.cells());
        }
        texts.py().check_signals()?;
    }
    into_rows(texts.py(), cells, shape)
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
