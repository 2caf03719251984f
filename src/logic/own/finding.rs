//! What a technique finds, and how it reports it.

use crate::logic::board::{Board, Candidate, Candidates, Cells, Digit, Digits, Effect, House};

/// Why a step holds, in words and as a picture.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reason {
    /// Whole sentences, which lead up to the effect.
    pub text: String,
    /// The links of a chain, or the colours of a cluster, one on each line.
    pub details: Vec<String>,
    /// The cells in which the pattern lies.
    pub cells: Cells,
    /// The pattern's candidates: those that a chain makes true, or the first colour.
    pub primary: Candidates,
    /// Those that a chain makes false, the second colour, or a pattern's odd ones out.
    pub secondary: Candidates,
    pub links: Vec<ChainLink>,
}

/// An inference to draw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChainLink {
    pub from: Candidate,
    pub to: Candidate,
    /// Whether it makes `to` true, rather than false.
    pub strong: bool,
}

/// The digits and the cells that have lost a candidate.
#[derive(Clone, Copy)]
pub(super) struct Touched {
    pub digits: Digits,
    pub cells: Cells,
}

/// Where a technique reports its instances.
pub(super) trait FindingSink {
    /// What has changed since this technique last found nothing. A pattern on one digit, or in one
    /// house, can be new only if that digit or house has changed.
    fn changes(&self) -> Touched;

    /// Whether an instance of this effort could still be chosen. If not, neither could a longer
    /// one.
    fn wants(&self, effort: usize) -> bool;

    /// Considers an instance. `reason` is called only if the step is to be explained.
    fn offer(&mut self, effort: usize, effect: &Effect, reason: &dyn Fn() -> Reason);
}

impl dyn FindingSink + '_ {
    pub fn place(&mut self, effort: usize, candidate: Candidate, reason: impl Fn() -> Reason) {
        self.offer(effort, &Effect::Place(Candidates::of(candidate)), &reason);
    }

    /// Offers to remove candidates, if there are any.
    pub fn remove(&mut self, effort: usize, targets: Candidates, reason: impl Fn() -> Reason) {
        if !targets.is_empty() {
            self.offer(effort, &Effect::Remove(targets), &reason);
        }
    }

    /// Offers to remove a digit from some cells, if there are any.
    pub fn remove_digit(&mut self, digit: Digit, cells: Cells, reason: impl Fn() -> Reason) {
        if !cells.is_empty() {
            self.remove(0, Candidates::of_digit(digit, cells), reason);
        }
    }
}

impl Touched {
    pub const ALL: Touched = Touched { digits: Digits::ALL, cells: Cells::ALL };

    pub fn touch(self, house: House) -> bool {
        !(self.cells & house.cells()).is_empty()
    }
}

impl Reason {
    /// A pattern of some digits in some cells.
    pub(super) fn pattern(board: &Board, cells: Cells, digits: Digits, text: String) -> Reason {
        let primary = Candidates::new(cells, digits) & *board.candidates();
        Reason { text, cells, primary, ..Reason::default() }
    }

    /// Sets some of the pattern's candidates apart from the rest.
    pub(super) fn setting_apart(self, secondary: Candidates) -> Reason {
        Reason { primary: self.primary - secondary, secondary, ..self }
    }
}
