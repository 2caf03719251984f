//! JSON, with a record a line or as one document.

mod content;
mod document;
mod record;
mod syntax;

pub(crate) use content::{Content, Judge, Standing};
pub(crate) use document::piece;
pub(crate) use record::{Keys, fields, keys, members, text_of};
pub(crate) use syntax::{assignment_length, children, unescape, value_length};
