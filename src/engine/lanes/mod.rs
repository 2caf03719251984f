//! The bit-sliced engine. Not built yet: dancing links stands in.

use super::stream::OneByOne;
use super::{Cancel, Question, Stream};
use crate::grid::Shape;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown back end")]
pub(crate) struct UnknownBackend;

#[derive(Clone, Copy, Debug)]
pub(super) struct Backend;

impl Backend {
    pub fn chosen() -> Result<Backend, UnknownBackend> {
        Ok(Backend)
    }

    pub fn name(self) -> &'static str {
        "scalar"
    }
}

pub(super) fn start(_: Backend, question: Question, cancel: Cancel) -> Box<dyn Stream> {
    Box::new(OneByOne::new(super::dlx::search_for(Shape::CLASSIC), question, cancel))
}
