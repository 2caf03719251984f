//! WXYZ-Wings: four cells with four digits between them, of which only Z could appear twice.

use super::wings::offer;
use crate::logic::board::{Board, Cell, Cells, Digit, Digits};
use crate::logic::own::finding::FindingSink;
use crate::logic::own::survey::Survey;
use crate::logic::own::words::and;

/// Z is a candidate in two cells of a wing that do not see each other. The search starts from each
/// such pair of cells, the *seeds*, and adds two more.
pub(crate) fn find(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let mut small = board.with_at_most(4, Digits::ALL) & board.open();
    if board.is_easiest_first {
        small = in_irreducible_wings(board, small, sink.changes().cells);
    }
    for first in small.iter() {
        let own = board.digits(first);
        let untried = small & board.with_at_most(4 - own.len(), Digits::ALL - own);
        let seconds = (untried - first.peers()) - board.with_at_most(0, own);
        for second in seconds.iter().take_while(|second| second.index() < first.index()) {
            if let Some(z) = (own & board.digits(second)).only()
                && !(first.peers() & second.peers() & board.cells(z)).is_empty()
            {
                let empty = Wing { z, cells: Cells::default(), digits: own, untried };
                empty.with(board, first).with(board, second).complete(board, sink);
            }
        }
    }
}

/// Those of the `small` cells that are in a WXYZ-Wing with a `changed` cell, if no easier step is
/// left. Any other wing would have been found before.
///
/// One seed is then a cell XZ. And each digit but Z is in two cells, or else the other three would
/// be a smaller wing or a subset. So the seed sees a *partner* that has X, and one or two digits
/// more. This leaves far fewer choices than the search from both seeds has.
fn in_irreducible_wings(board: &Board, small: Cells, changed: Cells) -> Cells {
    let mut found = Cells::default();
    for first in board.bivalue().iter() {
        let own = board.digits(first);
        let Some([a, b]) = own.two() else { continue };
        let [once, _, thrice] = board.tally(Digits::ALL - own);
        let fitting = small - thrice;
        for (x, z) in [(a, b), (b, a)] {
            let targets = first.peers() & board.cells(z);
            let seeing = targets.iter().fold(Cells::default(), |all, target| all | target.peers());
            let seconds = (seeing & board.cells(z)) - board.cells(x) - first.peers();
            let partners = fitting & once & first.peers() & board.cells(x);
            let untried = fitting - (board.cells(x) - first.peers());
            if (changed & (untried | Cells::of(first))).is_empty() {
                continue;
            }
            let seed = Wing { z, cells: Cells::of(first), digits: own, untried };
            for partner in partners.iter() {
                let (two, lone) = (seed.joined(board, partner), board.digits(partner) - own);
                if !(changed & (two.cells | two.untried)).is_empty() {
                    found |= two.irreducible_completions(board, lone, seconds);
                }
            }
        }
    }
    found
}

/// Some cells on their way to being a WXYZ-Wing.
#[derive(Clone, Copy)]
struct Wing {
    z: Digit,
    cells: Cells,
    digits: Digits,
    /// The cells that could join without letting any digit but Z appear twice.
    untried: Cells,
}

impl Wing {
    /// Adds a cell. The cells left in `untried` are not checked for bringing in a fifth digit.
    #[inline(always)]
    fn joined(self, board: &Board, cell: Cell) -> Wing {
        let digits = self.digits | board.digits(cell);
        let mut untried = self.untried - Cells::of(cell);
        for digit in (board.digits(cell) - Digits::of(self.z)).iter() {
            untried -= board.cells(digit) - cell.peers();
        }
        Wing { z: self.z, cells: self.cells | Cells::of(cell), digits, untried }
    }

    /// Adds a cell, and leaves untried only those that bring no fifth digit.
    fn with(self, board: &Board, cell: Cell) -> Wing {
        let mut wing = self.joined(board, cell);
        if wing.digits != self.digits {
            wing.untried =
                wing.untried & board.with_at_most(4 - wing.digits.len(), Digits::ALL - wing.digits);
        }
        wing
    }

    /// The cells of the wings that one of `seconds` and a fourth cell make of a seed and its
    /// partner. Only the partner has the digits `lone` so far.
    #[inline(always)]
    fn irreducible_completions(self, board: &Board, lone: Digits, seconds: Cells) -> Cells {
        // If a digit is still to come, both cells must have it.
        let [once, twice] = board.tally(Digits::ALL - self.digits);
        let untried =
            self.untried & if self.digits.len() == 4 { Cells::ALL - once } else { once - twice };
        let mut found = Cells::default();
        for second in (seconds & untried).only_if(!untried.rest().is_empty()).iter() {
            let own = board.digits(second);
            let three = Wing { untried, ..self }.joined(board, second);
            let lone = (lone - own) | (own - self.digits);
            let fourths = lone.iter().fold(three.untried, |all, digit| all & board.cells(digit));
            for fourth in fourths.iter() {
                let cells = three.cells | Cells::of(fourth);
                let targets = (cells & board.cells(self.z)).common_peers() & board.cells(self.z);
                found |= cells.only_if(!targets.is_empty());
            }
        }
        found
    }

    /// Tries each way to add the last two cells.
    fn complete(mut self, board: &Board, sink: &mut dyn FindingSink) {
        while let Some(third) = self.untried.first().filter(|_| !self.untried.rest().is_empty()) {
            self.untried = self.untried.rest();
            let three = self.with(board, third);
            for fourth in three.untried.iter() {
                let (cells, digits) =
                    (three.cells | Cells::of(fourth), three.digits | board.digits(fourth));
                if digits.len() == 4 {
                    offer(board, cells, self.z, sink, || argument(cells, digits, self.z));
                }
            }
        }
    }
}

fn argument(cells: Cells, digits: Digits, z: Digit) -> String {
    format!(
        "{} can hold only {}. None of {} can be there twice, so they fill three cells at most.",
        and(cells.iter()),
        and(digits.iter()),
        and((digits - Digits::of(z)).iter())
    )
}
