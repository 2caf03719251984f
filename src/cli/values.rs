//! The library's enums as values of options, with their doc comments as help.

use std::fmt::Display;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

pub(super) fn names<T>() -> impl TypedValueParser<Value = T>
where
    T: Copy + Display + EnumMessage + VariantArray + Send + Sync,
{
    let help = |value: &T| value.get_documentation().map(|help| help.trim_end_matches('.'));
    let value = |it: &T| PossibleValue::new(it.to_string()).help(help(it).unwrap_or_default());
    PossibleValuesParser::new(T::VARIANTS.iter().map(value)).map(|name| {
        *T::VARIANTS.iter().find(|it| it.to_string() == name).expect("the name was checked")
    })
}

/// Parses a `--limit`, in which 0 means no limit.
pub(super) fn limit(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.parse().map(|limit| if limit == 0 { u64::MAX } else { limit })
}
