//! The questions about a batch of any size, each a method of [`Solver`].

use ninefold::{Answers, Solver, Verdict};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::cells::Rows;
use crate::names::choose;
use crate::request::{Grids, Lists, Request, Values};

/// The score, the level and the technique.
type RatingFields = (f64, &'static str, &'static str);

/// ER, EP and ED.
type ExplainerFields = (f64, f64, f64);

/// The technique, the placements, the eliminations and the text.
type StepFields = (&'static str, Vec<(u8, u8, u8)>, Vec<(u8, u8, u8)>, String);

/// The solutions go into an array that NumPy has allocated, since it asks for huge pages. Small
/// pages take about half as long to fault in as easy puzzles take to solve.
#[pyfunction]
pub(crate) fn solve(request: Request<'_>) -> PyResult<Grids<'_>> {
    let solutions = PyArray2::zeros(request.py(), request.cells.dims(), false);
    let mut writer = solutions.readwrite();
    let places = writer.as_slice_mut()?;
    let verdicts = request.ask(|solver, cells| solver.solve_into(cells, places))?;
    let found = verdicts.into_iter().map(|verdict| verdict == Verdict::Solved);
    Ok((solutions, PyArray1::from_iter(request.py(), found)))
}

#[pyfunction]
pub(crate) fn check(request: Request<'_>) -> PyResult<Values<'_, u8>> {
    Ok(request.codes(request.ask(Solver::check)?.verdicts))
}

/// The counts, and whether each search came to its end.
#[pyfunction]
pub(crate) fn count<'py>(
    request: Request<'py>,
    limit: u64,
) -> PyResult<(Values<'py, u64>, Values<'py, bool>)> {
    let Answers { verdicts, counts, .. } = request.ask(|solver, it| solver.count(it, limit))?;
    let ended = verdicts.into_iter().map(|verdict| verdict != Verdict::GaveUp);
    Ok((counts.into_pyarray(request.py()), PyArray1::from_iter(request.py(), ended)))
}

#[pyfunction]
pub(crate) fn rate(request: Request<'_>) -> PyResult<Vec<Option<RatingFields>>> {
    let fields = |it: ninefold::Rating| (it.score(), it.level().name(), it.technique());
    Ok(or_none(request.ask(Solver::rate)?, fields))
}

#[pyfunction]
pub(crate) fn rate_explainer(request: Request<'_>) -> PyResult<Vec<Option<ExplainerFields>>> {
    Ok(or_none(request.ask(Solver::rate_explainer)?, |it| (it.er(), it.ep(), it.ed())))
}

#[pyfunction]
pub(crate) fn rate_depth(request: Request<'_>) -> PyResult<Vec<Option<u8>>> {
    Ok(or_none(request.ask(Solver::rate_depth)?, |depth| depth))
}

#[pyfunction]
pub(crate) fn explain(request: Request<'_>) -> PyResult<Vec<Option<Vec<StepFields>>>> {
    let tuples = |triples: Vec<[u8; 3]>| triples.into_iter().map(Into::into).collect();
    let fields = |it: ninefold::Step| {
        (it.technique, tuples(it.placements), tuples(it.eliminations), it.text)
    };
    Ok(or_none(request.ask(Solver::explain)?, |steps| steps.into_iter().map(fields).collect()))
}

/// `None` takes the place of each verdict.
fn or_none<T, U>(results: Vec<Result<T, Verdict>>, convert: impl Fn(T) -> U) -> Vec<Option<U>> {
    results.into_iter().map(|result| result.ok().map(&convert)).collect()
}

#[pyfunction]
pub(crate) fn canon(request: Request<'_>) -> PyResult<Grids<'_>> {
    request.grids(request.ask(Solver::canon)?)
}

#[pyfunction]
pub(crate) fn minimize(request: Request<'_>) -> PyResult<Grids<'_>> {
    request.grids(request.ask(Solver::minimize)?)
}

#[pyfunction]
pub(crate) fn singles(request: Request<'_>) -> PyResult<Grids<'_>> {
    request.grids(request.ask(Solver::singles)?)
}

#[pyfunction]
pub(crate) fn solve_all(request: Request<'_>, limit: u64) -> PyResult<Lists<'_>> {
    request.lists(request.ask(|solver, cells| solver.solve_all(cells, limit))?)
}

#[pyfunction]
pub(crate) fn minimize_all(request: Request<'_>, limit: u64) -> PyResult<Lists<'_>> {
    request.lists(request.ask(|solver, cells| solver.minimize_all(cells, limit))?)
}

#[pyfunction]
pub(crate) fn neighbors(
    request: Request<'_>,
    minus: usize,
    plus: usize,
    minimal: bool,
) -> PyResult<Lists<'_>> {
    request.lists(request.ask(|solver, cells| solver.neighbors(cells, minus, plus, minimal))?)
}

#[pyfunction]
pub(crate) fn verify<'py>(request: Request<'py>, answers: Rows<'py>) -> PyResult<Values<'py, u8>> {
    let answers = answers.as_slice()?;
    Ok(request.codes(request.ask(|solver, cells| solver.verify(cells, answers))?))
}

/// An answer with no solution to be compared with gets NaN.
#[pyfunction]
pub(crate) fn score<'py>(request: Request<'py>, answers: Rows<'py>) -> PyResult<Values<'py, f64>> {
    let answers = answers.as_slice()?;
    let scores = request.ask(|solver, cells| solver.score(cells, answers))?;
    Ok(PyArray1::from_iter(request.py(), scores.into_iter().map(|it| it.unwrap_or(f64::NAN))))
}

#[pyfunction]
pub(crate) fn dedupe<'py>(
    request: Request<'py>,
    against: Rows<'py>,
    by: &str,
    exact: bool,
) -> PyResult<Values<'py, bool>> {
    let (against, by) = (against.as_slice()?, choose("by", by)?);
    let kept = request.ask(|solver, cells| solver.dedupe(cells, against, by, exact))?;
    Ok(kept.into_pyarray(request.py()))
}

/// Fills `copies`, and the second of `solutions` with copies of the first.
#[pyfunction]
pub(crate) fn shuffle<'py>(
    request: Request<'py>,
    seed: u64,
    mut copies: PyReadwriteArray2<'py, u8>,
    mut solutions: Option<(Rows<'py>, PyReadwriteArray2<'py, u8>)>,
) -> PyResult<()> {
    let solutions = match &mut solutions {
        Some((solutions, copies)) => Some((solutions.as_slice()?, copies.as_slice_mut()?)),
        None => None,
    };
    let copies = copies.as_slice_mut()?;
    request.ask(|solver, cells| solver.shuffle_into(cells, seed, copies, solutions))
}
