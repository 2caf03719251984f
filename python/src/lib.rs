//! The native half of the Python package. Grids come as a C-ordered `uint8` array with a row of
//! cells for each, which `_batch.py` makes from whatever users pass.
//!
//! Large results go into arrays that NumPy has allocated, since it asks for huge pages. Small pages
//! take about half as long to fault in as easy puzzles take to solve.

mod cells;
mod names;
mod recipe;
mod worker;

#[pyo3::pymodule]
mod _native {
    use ninefold::{Answers, Error, Solver, Verdict};
    use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadwriteArray2};
    use pyo3::prelude::*;

    use crate::cells::{Batch, Cells, Lists, Rows};
    use crate::names::choose;
    use crate::worker::run;

    #[pymodule_export]
    use crate::cells::{parse, parse_answers, write};
    #[pymodule_export]
    use crate::recipe::generate;
    #[pymodule_export]
    const GARBLED: u8 = crate::cells::GARBLED;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A value for each puzzle.
    type Values<'py, T> = Bound<'py, PyArray1<T>>;

    /// The score, the level and the technique.
    type Rating = (f64, &'static str, &'static str);

    /// ER, EP and ED.
    type ExplainerRating = (f64, f64, f64);

    /// The technique, the placements, the eliminations and the text.
    type Step = (&'static str, Vec<(u8, u8, u8)>, Vec<(u8, u8, u8)>, String);

    #[pyfunction]
    fn solve<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        let solutions = PyArray2::zeros(batch.py(), batch.0.dims(), false);
        let mut writer = solutions.readwrite();
        let places = writer.as_slice_mut()?;
        ask(&batch, |solver, cells| solver.solve_into(cells, places))?;
        Ok(solutions)
    }

    /// The number of solutions up to 2, or 3 if givens clash.
    #[pyfunction]
    fn check<'py>(batch: Batch<'py>) -> PyResult<Values<'py, u8>> {
        let code = |(verdict, count)| if verdict == Verdict::Invalid { 3 } else { count as u8 };
        let Answers { verdicts, counts, .. } = ask(&batch, Solver::check)?;
        Ok(PyArray1::from_iter(batch.py(), verdicts.into_iter().zip(counts).map(code)))
    }

    #[pyfunction]
    fn count<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Values<'py, u64>> {
        let answers = ask(&batch, |solver, cells| solver.count(cells, limit))?;
        Ok(answers.counts.into_pyarray(batch.py()))
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn rate(batch: Batch<'_>) -> PyResult<Vec<Option<Rating>>> {
        let fields = |it: ninefold::Rating| (it.score(), it.level().name(), it.technique());
        Ok(ask(&batch, Solver::rate)?.into_iter().map(|rating| rating.ok().map(fields)).collect())
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn rate_explainer(batch: Batch<'_>) -> PyResult<Vec<Option<ExplainerRating>>> {
        let fields = |it: ninefold::ExplainerRating| (it.er(), it.ep(), it.ed());
        let ratings = ask(&batch, Solver::rate_explainer)?;
        Ok(ratings.into_iter().map(|rating| rating.ok().map(fields)).collect())
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn rate_depth(batch: Batch<'_>) -> PyResult<Vec<Option<u8>>> {
        Ok(ask(&batch, Solver::rate_depth)?.into_iter().map(Result::ok).collect())
    }

    /// A puzzle that is not unique gets `None`.
    #[pyfunction]
    fn explain(batch: Batch<'_>) -> PyResult<Vec<Option<Vec<Step>>>> {
        let tuples = |triples: Vec<[u8; 3]>| triples.into_iter().map(Into::into).collect();
        let fields = |it: ninefold::Step| {
            (it.technique, tuples(it.placements), tuples(it.eliminations), it.text)
        };
        let all = |steps: Vec<_>| steps.into_iter().map(fields).collect();
        Ok(ask(&batch, Solver::explain)?.into_iter().map(|steps| steps.ok().map(all)).collect())
    }

    #[pyfunction]
    fn canon<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        batch.rows_of(ask(&batch, Solver::canon)?)
    }

    #[pyfunction]
    fn minimize<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        batch.rows_of(ask(&batch, Solver::minimize)?)
    }

    #[pyfunction]
    fn solve_all<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Lists<'py>> {
        batch.lists_of(ask(&batch, |solver, cells| solver.solve_all(cells, limit))?)
    }

    #[pyfunction]
    fn singles<'py>(batch: Batch<'py>) -> PyResult<Cells<'py>> {
        batch.rows_of(ask(&batch, Solver::singles)?)
    }

    #[pyfunction]
    fn minimize_all<'py>(batch: Batch<'py>, limit: u64) -> PyResult<Lists<'py>> {
        batch.lists_of(ask(&batch, |solver, cells| solver.minimize_all(cells, limit))?)
    }

    #[pyfunction]
    fn neighbors<'py>(
        batch: Batch<'py>,
        minus: usize,
        plus: usize,
        minimal: bool,
    ) -> PyResult<Lists<'py>> {
        batch.lists_of(ask(&batch, |solver, cells| solver.neighbors(cells, minus, plus, minimal))?)
    }

    /// 0 for correct, 1 for wrong, 2 for incomplete, and 3 if givens clash.
    #[pyfunction]
    fn verify<'py>(batch: Batch<'py>, answers: Rows<'py>) -> PyResult<Values<'py, u8>> {
        let code = |verdict| match verdict {
            Verdict::Correct => 0,
            Verdict::Incomplete => 2,
            Verdict::Invalid => 3,
            _ => 1,
        };
        let answers = answers.as_slice()?;
        let verdicts = ask(&batch, |solver, cells| solver.verify(cells, answers))?;
        Ok(PyArray1::from_iter(batch.py(), verdicts.into_iter().map(code)))
    }

    /// An answer with no solution to be compared with gets NaN.
    #[pyfunction]
    fn score<'py>(batch: Batch<'py>, answers: Rows<'py>) -> PyResult<Values<'py, f64>> {
        let answers = answers.as_slice()?;
        let scores = ask(&batch, |solver, cells| solver.score(cells, answers))?;
        Ok(PyArray1::from_iter(batch.py(), scores.into_iter().map(|it| it.unwrap_or(f64::NAN))))
    }

    #[pyfunction]
    fn dedupe<'py>(
        batch: Batch<'py>,
        against: Rows<'py>,
        by: &str,
        exact: bool,
    ) -> PyResult<Values<'py, bool>> {
        let (against, by) = (against.as_slice()?, choose("by", by)?);
        let kept = ask(&batch, |solver, cells| solver.dedupe(cells, against, by, exact))?;
        Ok(kept.into_pyarray(batch.py()))
    }

    /// Fills `copies`, and the second of `solutions` with copies of the first.
    #[pyfunction]
    fn shuffle<'py>(
        batch: Batch<'py>,
        seed: u64,
        mut copies: PyReadwriteArray2<'py, u8>,
        mut solutions: Option<(Rows<'py>, PyReadwriteArray2<'py, u8>)>,
    ) -> PyResult<()> {
        let solutions = match &mut solutions {
            Some((solutions, copies)) => Some((solutions.as_slice()?, copies.as_slice_mut()?)),
            None => None,
        };
        let copies = copies.as_slice_mut()?;
        ask(&batch, |solver, cells| solver.shuffle_into(cells, seed, copies, solutions))
    }

    /// Puts a question to the library, without the GIL.
    fn ask<T: Send>(
        batch: &Batch<'_>,
        question: impl FnOnce(&Solver, &[u8]) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (shape, cells) = (batch.shape()?, batch.0.as_slice()?);
        run(batch.py(), |cancel| question(&Solver::new(shape).cancel_on(cancel), cells))
    }
}
