//! The native half of the Python package. A batch is a C-ordered `uint8` array with a row of cells
//! for each puzzle; `_batch.py` makes it from whatever users pass.

mod cells;
mod recipe;
mod worker;

#[pyo3::pymodule]
mod _native {
    use ninefold::{Answers, Error, Grid, Shape, Solver, Status};
    use numpy::{IntoPyArray, PyArray1};
    use pyo3::prelude::*;
    use rayon::prelude::*;

    use crate::cells::{Batch, Cells, into_rows, shape_of};
    use crate::worker::run;

    #[pymodule_export]
    use crate::cells::{parse, write};
    #[pymodule_export]
    use crate::recipe::generate;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The score, the level and the technique.
    type Rating = (f64, &'static str, &'static str);

    #[pyfunction]
    fn solve<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        into_rows(batch.py(), ask(&batch, Solver::solve)?.solutions, shape_of(&batch)?)
    }

    /// The number of solutions up to 2, or 3 if givens clash.
    #[pyfunction]
    fn check<'py>(batch: Batch<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let Answers { statuses, counts, .. } = ask(&batch, Solver::check)?;
        let code = |(status, count)| if status == Status::Invalid { 3 } else { count as u8 };
        Ok(PyArray1::from_iter(batch.py(), statuses.into_iter().zip(counts).map(code)))
    }

    #[pyfunction]
    fn count<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Bound<'py, PyArray1<u64>>> {
        Ok(ask(&batch, |solver, cells| solver.count(cells, limit))?.counts.into_pyarray(batch.py()))
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn rate(batch: Batch<'_>) -> PyResult<Vec<Option<Rating>>> {
        each_classic(&batch, |grid| {
            let rating = grid.rate().ok()?;
            Some((rating.score(), rating.level().name(), rating.technique()))
        })
    }

    /// A puzzle whose givens clash gets zeros.
    #[pyfunction]
    fn canon<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        let form = |grid: Grid| grid.canon().ok()?.cells().try_into().ok();
        let forms = each_classic(&batch, |grid| form(grid).unwrap_or([0; 81]))?;
        into_rows(batch.py(), forms.into_flattened(), Shape::CLASSIC)
    }

    fn ask(
        batch: &Batch<'_>,
        question: impl FnOnce(&Solver, &[u8]) -> Result<Answers, Error> + Send,
    ) -> PyResult<Answers> {
        let (solver, cells) = (Solver::new(shape_of(batch)?), batch.as_slice()?);
        run(batch.py(), |cancel| question(&solver.cancel_on(cancel.into()), cells))
    }

    /// Answers each 9x9 puzzle by itself, in parallel.
    fn each_classic<T: Send>(
        batch: &Batch<'_>,
        answer: impl Fn(Grid) -> T + Sync,
    ) -> PyResult<Vec<T>> {
        let (shape, cells) = (shape_of(batch)?, batch.as_slice()?);
        run(batch.py(), |cancel| {
            if shape != Shape::CLASSIC {
                return Err(Error::Shape(shape));
            }
            let one = |cells| {
                cancel.check()?;
                Ok(answer(Grid::new(shape, cells).expect("the range was checked")))
            };
            cells.par_chunks(shape.cells()).map(one).collect()
        })
    }
}
