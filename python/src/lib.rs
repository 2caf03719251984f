//! The native half of the Python package. A batch is a C-ordered `uint8` array with a row of cells
//! for each puzzle; `_batch.py` makes it from whatever users pass.

mod cells;
mod recipe;
mod worker;

#[pyo3::pymodule]
mod _native {
    use ninefold::{Answers, Error, Grid, Shape, Solver, Verdict};
    use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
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

    /// The puzzles that a solver is given at once. The lanes want many, but a block's answers
    /// should fit in memory that the allocator reuses: fresh pages cost more than easy puzzles.
    const BLOCK: usize = 1 << 16;

    #[pyfunction]
    fn solve<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        ask(&batch, batch.shape()[1], |solver, cells| Ok(solver.solve(cells)?.solutions))
    }

    /// The number of solutions up to 2, or 3 if givens clash.
    #[pyfunction]
    fn check<'py>(batch: Batch<'py>) -> PyResult<Bound<'py, PyArray1<u8>>> {
        let code = |(verdict, count)| if verdict == Verdict::Invalid { 3 } else { count as u8 };
        let codes = ask(&batch, 1, |solver, cells| {
            let Answers { verdicts, counts, .. } = solver.check(cells)?;
            Ok(verdicts.into_iter().zip(counts).map(code).collect())
        });
        codes?.reshape([batch.shape()[0]])
    }

    #[pyfunction]
    fn count<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Bound<'py, PyArray1<u64>>> {
        let counts = ask(&batch, 1, |solver, cells| Ok(solver.count(cells, limit)?.counts));
        counts?.reshape([batch.shape()[0]])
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

    /// A row of `width` values for each puzzle, in an array for which NumPy asks for huge pages.
    fn ask<'py, T: Element + Copy>(
        batch: &Batch<'py>,
        width: usize,
        question: impl Fn(&Solver, &[u8]) -> Result<Vec<T>, Error> + Sync,
    ) -> PyResult<Bound<'py, PyArray2<T>>> {
        let (shape, cells) = (shape_of(batch)?, batch.as_slice()?);
        let array = PyArray2::zeros(batch.py(), [batch.shape()[0], width], false);
        let mut writer = array.readwrite();
        let rows = writer.as_slice_mut()?.par_chunks_mut(BLOCK * width);
        run(batch.py(), |cancel| {
            let solver = Solver::new(shape).cancel_on(cancel.into());
            rows.zip(cells.par_chunks(BLOCK * shape.cells())).try_for_each(|(rows, cells)| {
                question(&solver, cells).map(|answers| rows.copy_from_slice(&answers))
            })
        })?;
        Ok(array)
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
