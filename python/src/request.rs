//! A batch of puzzles with the settings of its call, and the forms of its results.

use ninefold::{Error, Grid, Shape, Solver, Verdict};
use numpy::{PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::cells::{Cells, Rows, into_rows, shape_of, usual_shape};
use crate::worker;

/// A value for each puzzle.
pub(crate) type Values<'py, T> = Bound<'py, PyArray1<T>>;

/// A row for each puzzle, and whether that is a grid. If not, it is zeros.
pub(crate) type Grids<'py> = (Cells<'py>, Values<'py, bool>);

/// The grids of all puzzles in turn, and how many each has, unless its search gave up.
pub(crate) type Lists<'py> = (Cells<'py>, Vec<Option<usize>>);

#[derive(FromPyObject)]
pub(crate) struct Request<'py> {
    pub cells: Rows<'py>,
    marks: Option<PyReadonlyArray2<'py, u32>>,
    /// The height and width of a box, unless those are the usual ones.
    #[pyo3(attribute("box"))]
    boxes: Option<(usize, usize)>,
    max_guesses: Option<u64>,
    threads: Option<usize>,
}

impl<'py> Request<'py> {
    pub fn py(&self) -> Python<'py> {
        self.cells.py()
    }

    fn shape(&self) -> PyResult<Shape> {
        self.boxes.map_or_else(|| usual_shape(self.cells.shape()[1]), shape_of)
    }

    /// Puts a question to the library, without the GIL.
    pub fn ask<T: Send>(
        &self,
        question: impl FnOnce(&Solver, &[u8]) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let mut solver = Solver::new(self.shape()?);
        if let Some(max_guesses) = self.max_guesses {
            solver = solver.max_guesses(max_guesses);
        }
        if let Some(marks) = &self.marks {
            solver = solver.pencil_marks(marks.as_slice()?.to_vec());
        }
        let cells = self.cells.as_slice()?;
        worker::run(self.py(), self.threads, |cancel| question(&solver.cancel_on(cancel), cells))
    }

    /// The place of each verdict in `VERDICTS`.
    pub fn codes(&self, verdicts: Vec<Verdict>) -> Values<'py, u8> {
        PyArray1::from_iter(self.py(), verdicts.into_iter().map(|verdict| verdict as u8))
    }

    pub fn grids(&self, grids: Vec<Result<Grid, Verdict>>) -> PyResult<Grids<'py>> {
        let (shape, mut cells) = (self.shape()?, vec![0; self.cells.len()]);
        for (row, grid) in cells.chunks_exact_mut(shape.cells()).zip(&grids) {
            grid.iter().for_each(|grid| row.copy_from_slice(grid.cells()));
        }
        let found = PyArray1::from_iter(self.py(), grids.iter().map(Result::is_ok));
        Ok((into_rows(self.py(), cells, shape), found))
    }

    pub fn lists(&self, lists: Vec<Result<Vec<Grid>, Verdict>>) -> PyResult<Lists<'py>> {
        let count = |list: &Result<Vec<Grid>, Verdict>| match list {
            Ok(grids) => Some(grids.len()),
            Err(Verdict::GaveUp) => None,
            Err(_) => Some(0),
        };
        let counts = lists.iter().map(count).collect();
        let mut cells = Vec::new();
        lists.into_iter().flatten().flatten().for_each(|grid| cells.extend(grid.cells()));
        Ok((into_rows(self.py(), cells, self.shape()?), counts))
    }
}
