//! Places for results that workers fill in directly, so that nothing is copied twice.

/// A row of equal length for each puzzle. Rows may be empty.
pub(super) struct Rows<'a, T> {
    items: &'a mut [T],
    width: usize,
}

impl<'a, T> Rows<'a, T> {
    pub fn new(items: &'a mut [T], puzzles: usize) -> Rows<'a, T> {
        Rows { width: items.len() / puzzles.max(1), items }
    }

    /// Splits off the rows of the next so many puzzles.
    pub fn take(&mut self, puzzles: usize) -> Rows<'a, T> {
        let items = self.items.split_off_mut(..puzzles * self.width);
        Rows { items: items.expect("there is a row for each puzzle"), width: self.width }
    }

    #[inline]
    pub fn row(&mut self, index: usize) -> &mut [T] {
        &mut self.items[index * self.width..][..self.width]
    }
}
