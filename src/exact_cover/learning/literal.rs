//! Statements about single options.

use std::ops::Not;

/// That an option is taken, or that it is ruled out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::exact_cover) struct Literal(u32);

impl Literal {
    pub fn taken(option: usize) -> Literal {
        Literal(2 * option as u32)
    }

    pub fn ruled_out(option: usize) -> Literal {
        !Literal::taken(option)
    }

    pub fn option(self) -> usize {
        self.index() / 2
    }

    pub fn is_taken(self) -> bool {
        self.0 & 1 == 0
    }

    /// Its place in a table that has two entries for each option.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
