//! What holds the text: mapped files, pipes and archives.

mod decode;
mod mapped;
#[cfg(feature = "parquet")]
mod parquet;
mod piped;
mod seekable;
mod span;
mod stream;

pub(super) use piped::Piped;
pub(super) use span::Span;
pub(super) use stream::TextStream;
