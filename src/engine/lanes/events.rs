//! What happens along a stretch of a depth-first search.

/// A short sequence of guesses and solutions, a bit each, the earliest lowest. A guess is a 0 and a
/// solution is a 1. One more 1 marks the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Events(u64);

impl Events {
    pub const NONE: Events = Events(0b1);
    pub const SOLUTION: Events = Events(0b11);
    /// A guess, and then a solution on each side of it.
    pub const TWINS: Events = Events(0b1110);

    pub fn guesses(count: u8) -> Events {
        Events(1 << count)
    }

    /// These and then `later`, if they fit in a word.
    #[inline(always)]
    pub fn then(self, later: Events) -> Option<Events> {
        let len = (self.0 | 1).ilog2();
        (len <= later.0.leading_zeros()).then_some(Events(self.0 ^ 1 << len | later.0 << len))
    }

    fn has_solution(self) -> bool {
        !self.0.is_power_of_two()
    }

    pub fn solutions(self) -> usize {
        self.0.count_ones() as usize - 1
    }

    /// The number of guesses before the first solution, or before the end.
    pub fn leading_guesses(self) -> u64 {
        self.0.trailing_zeros().into()
    }

    /// What follows the first solution, if there is one.
    pub fn after_solution(self) -> Option<Events> {
        self.has_solution().then(|| Events(self.0 >> (self.leading_guesses() + 1)))
    }
}
