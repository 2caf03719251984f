//! JSON, with a record a line.

mod record;
mod syntax;

pub(crate) use record::{Keys, fields, keys, members, text_of};
pub(crate) use syntax::unescape;
