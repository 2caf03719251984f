//! JSON, with a record a line or as one document.

mod content;
mod detect;
mod document;
mod record;
mod strict;
mod syntax;
mod template;

pub(crate) use content::Finder;
pub(in crate::input::text) use detect::find;
pub(crate) use document::piece;
#[cfg(feature = "parquet")]
pub(crate) use record::members;
pub(crate) use record::{Keys, fields, keys, keys_of_sound};
pub(crate) use syntax::{content, unescape};
