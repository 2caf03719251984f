//! How far into a document the text has been cut.

/// Deeper than this, a value is a record, whatever it holds.
pub(crate) const MAX_DEPTH: usize = 24;

/// The lists, objects or elements that are open, the outermost first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nesting {
    pub(super) open: Vec<Open>,
    /// Whether a key was just passed whose value is a record.
    pub(super) is_record_next: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Open {
    pub is_object: bool,
    /// Whether all that it holds is passed over.
    pub is_passed_over: bool,
    /// Whether it holds a puzzle with blanks, so that a list of full grids beside that is answers.
    pub has_puzzles: bool,
}

impl Nesting {
    /// Whether a text that ended here would be cut off.
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }
}
