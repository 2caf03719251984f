//! The native half of the Python package. A batch is a C-ordered `uint8` array with a row of cells
//! for each puzzle; `_batch.py` makes it from whatever users pass.

mod cells;
mod recipe;
mod worker;

#[pyo3::pymodule]
mod _native {
    use ninefold::{Answers, Error, Shape, Solver, Verdict};
    use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
    use pyo3::prelude::*;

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
        // NumPy asks for huge pages. Small ones cost more to fault in than easy puzzles to solve.
        let solutions = PyArray2::zeros(batch.py(), batch.dims(), false);
        let mut writer = solutions.readwrite();
        let places = writer.as_slice_mut()?;
        ask(&batch, |solver, cells| solver.solve_into(cells, places))?;
        Ok(solutions)
    }

    /// The number of solutions up to 2, or 3 if givens clash.
    #[pyfunction]
    fn check<'py>(batch: Batch<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let code = |(verdict, count)| if verdict == Verdict::Invalid { 3 } else { count as u8 };
        let Answers { verdicts, counts, .. } = ask(&batch, Solver::check)?;
        Ok(PyArray1::from_iter(batch.py(), verdicts.into_iter().zip(counts).map(code)))
    }

    #[pyfunction]
    fn count<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let answers = ask(&batch, |solver, cells| solver.count(cells, limit))?;
        Ok(answers.counts.into_pyarray(batch.py()))
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn rate(batch: Batch<'_>) -> PyResult<Vec<Option<Rating>>> {
        let fields = |it: ninefold::Rating| (it.score(), it.level().name(), it.technique());
        Ok(ask(&batch, Solver::rate)?.into_iter().map(|rating| rating.ok().map(fields)).collect())
    }

    /// A puzzle whose givens clash gets zeros.
    #[pyfunction]
    fn canon<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        let mut cells = Vec::new();
        for form in ask(&batch, Solver::canon)? {
            cells.extend_from_slice(form.as_ref().map_or(&[0; 81], |form| form.cells()));
        }
        into_rows(batch.py(), cells, Shape::CLASSIC)
    }

    /// Puts a question to the library, without the GIL.
    fn ask<T: Send>(
        batch: &Batch<'_>,
        question: impl FnOnce(&Solver, &[u8]) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (shape, cells) = (shape_of(batch)?, batch.as_slice()?);
        run(batch.py(), |cancel| question(&Solver::new(shape).cancel_on(cancel), cells))
    }
}
