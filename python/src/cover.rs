//! Exact cover.

use ninefold::exact_cover::{OptionError, Problem};
use pyo3::prelude::*;

use crate::worker;

/// The solutions, up to `limit`. Items are numbered from 0, the primary ones first.
#[pyfunction]
pub(crate) fn cover(
    py: Python<'_>,
    options: Vec<Vec<usize>>,
    primary: usize,
    secondary: usize,
    limit: u64,
) -> PyResult<Vec<Vec<usize>>> {
    worker::run(py, None, |cancel| {
        let mut problem = Problem::new(primary, secondary);
        for option in &options {
            problem.add_option(option)?;
        }
        let mut solutions = Vec::new();
        let search = problem.search().limit(limit).cancel_on(&cancel);
        search.for_each(|options| solutions.push(options.to_vec()));
        Ok::<_, OptionError>(solutions)
    })
}
