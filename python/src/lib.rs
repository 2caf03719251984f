//! The native half of the Python package. Grids come as a C-ordered `uint8` array with a row of
//! cells for each, which `_kinds.py` makes from whatever users pass. Only `direct` reads their
//! objects itself.

mod batches;
mod cells;
mod cover;
mod direct;
mod files;
mod names;
mod recipe;
mod request;
mod worker;

/// The word for each verdict, at the place that is its code.
const VERDICTS: &[&str] = <ninefold::Verdict as strum::VariantNames>::VARIANTS;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::batches::{
        canon, check, count, dedupe, explain, minimize, minimize_all, neighbors, rate, rate_depth,
        rate_explainer, score, shuffle, singles, solve, solve_all, verify,
    };
    #[pymodule_export]
    use crate::cells::{parse, parse_answers, write};
    #[pymodule_export]
    use crate::direct::{
        check_directly, count_directly, score_directly, solve_directly, verify_directly,
    };
    #[pymodule_export]
    use crate::{cover::cover, files::read, recipe::generate};

    #[pymodule_export]
    const FILLER: u8 = crate::cells::FILLER;
    #[pymodule_export]
    const GARBLED: u8 = crate::cells::GARBLED;
    #[pymodule_export]
    const VERDICTS: &[&str] = crate::VERDICTS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, given the path of its script and its arguments, and ends the process.
    #[pyfunction]
    fn run_command(words: Vec<OsString>) {
        ninefold::bindings::run_command(words)
    }
}
