//! The library's enums, from the words that the command takes.

use std::fmt::Display;

use pyo3::prelude::*;
use strum::VariantArray;

use crate::cells::value_error;

pub(crate) fn choose<T: Copy + Display + VariantArray>(argument: &str, name: &str) -> PyResult<T> {
    T::VARIANTS.iter().copied().find(|choice| choice.to_string() == name).ok_or_else(|| {
        let names: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        value_error(format!("{argument} must be one of {}, not {name:?}", names.join(", ")))
    })
}
