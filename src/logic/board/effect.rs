//! What a step does to a board.

use super::sets::Candidates;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Place(Candidates),
    Remove(Candidates),
}

impl Effect {
    pub fn candidates(&self) -> &Candidates {
        let (Effect::Place(candidates) | Effect::Remove(candidates)) = self;
        candidates
    }
}
