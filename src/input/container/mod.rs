//! What holds the text or the table: mapped files, pipes, compressed files and archives.

mod decode;
mod kind;
mod mapped;
mod open;
mod seekable;
mod span;
mod stream;
mod zip;

#[cfg(unix)]
pub(crate) use mapped::report_bus_errors;
pub(super) use open::Contents;
pub(crate) use open::open_text;
pub(super) use span::Span;
pub(super) use stream::TextStream;
pub(super) use zip::Member;
