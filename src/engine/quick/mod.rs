//! The search for one 9x9 puzzle at a time. It needs no set-up and no memory but the stack.
//!
//! Where the lanes give each puzzle one bit of many vectors, this gives one puzzle nine whole
//! vectors. A vector is one cell of every box, a word is a box, and a bit is a digit:
//!
//! ```text
//!    the grid                   the nine vectors       one vector, as 4 x 4 words
//!
//!    a . . | b . . | c . .      [0][0] [0][1] [0][2]        a  b  c  -
//!    . . . | . . . | . . .      [1][0] [1][1] [1][2]        d  e  f  -     rotate_up:
//!    . . . | . . . | . . .      [2][0] [2][1] [2][2]        g  h  i  -     the next box in a stack
//!    ------+-------+------                                  -  -  -  -
//!    d . . | e . . | f . .      [0][0] holds the
//!      ...                      cells a to i                rotate_left: the next box in a band
//! ```
//!
//! So a box is combined across vectors with no shuffle, and a row or a column takes two rotations.
//! The unused words allow every digit and are never narrowed, so they need no mask in a sweep.
//!
//! [`sweep`] applies the rules, [`choose`] guesses, and [`search`] backtracks. [`brief`] bounds the
//! search, and passes on what is too stubborn for it.

mod brief;
mod candidates;
mod choose;
mod search;
mod singles;
mod sweep;
#[cfg(test)]
mod tests;

pub(super) use brief::QuickSearch;
pub(crate) use brief::{answer_briefly, search_briefly};
pub(super) use search::search;
pub(super) use singles::place_singles;
