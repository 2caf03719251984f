//! The count of the lines that are neither records nor a header.

use super::line::{is_empty, lines};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PassedOver {
    pub lines: u64,
    /// How many of them are empty.
    pub empty: u64,
    /// The number of the first line with any text, or else of the first of all.
    pub first: Option<u64>,
}

impl PassedOver {
    /// The lines of `text`, which starts on the line with this `number`.
    pub fn of(text: &[u8], newline: u8, number: u64) -> PassedOver {
        let mut all = PassedOver::default();
        for (number, line) in (number..).zip(lines(text, newline, true)) {
            all.add(PassedOver {
                lines: 1,
                empty: is_empty(&text[line]).into(),
                first: Some(number),
            });
        }
        all
    }

    /// Adds lines that come later, and says whether one of them is now the first.
    pub fn add(&mut self, later: PassedOver) -> bool {
        let is_first = self.lines == 0 && later.lines > 0 || !self.has_text() && later.has_text();
        let first = if is_first { later.first } else { self.first };
        *self =
            PassedOver { lines: self.lines + later.lines, empty: self.empty + later.empty, first };
        is_first
    }

    pub fn has_text(&self) -> bool {
        self.lines > self.empty
    }
}
