//! Wings: N cells with N digits, of which only one could stand twice. That one must appear.

use crate::logic::board::{Board, Candidates, Cell, Cells, Digit, Digits};
use crate::logic::own::finding::{Reason, Sink};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::{and, or};
use crate::logic::pattern::{PivotedWing, each_pivoted_wing};

pub(crate) fn xy(board: &Survey<'_>, sink: &mut dyn Sink) {
    pivoted(board, 2, sink);
}

pub(crate) fn xyz(board: &Survey<'_>, sink: &mut dyn Sink) {
    pivoted(board, 3, sink);
}

fn pivoted(board: &Board, size: usize, sink: &mut dyn Sink) {
    each_pivoted_wing(board, size, |PivotedWing { pivot, pincers, z }| {
        let cells = Cells::from_iter(pincers) | Cells::of(pivot);
        offer(board, cells, z, sink, || {
            let cases = pincers.map(|pincer| {
                let other = or((board.digits(pincer) - Digits::of(z)).iter());
                format!("If it is {other}, {pincer} is {z}.")
            });
            format!("{pivot} is {}. {}", or(board.digits(pivot).iter()), cases.join(" "))
        });
    });
}

/// Four cells with four digits. Z is in two that do not see each other, which seed the search.
/// Those share no other digit, so they have at most five candidates between them.
pub(crate) fn wxyz(board: &Survey<'_>, sink: &mut dyn Sink) {
    let at_most = [4, 3, 2, 1].map(|count| board.with_at_most(count, Digits::ALL) & board.open());
    let mut earlier = Cells::default();
    for first in at_most[0].iter() {
        let own = board.digits(first);
        let seconds = earlier & at_most[own.len().max(1) - 1];
        earlier |= Cells::of(first);
        if seconds.is_empty() {
            continue;
        }
        let sharing = board.with_at_most(1, own) - board.with_at_most(0, own);
        for second in ((seconds & sharing) - first.peers()).iter() {
            if let Some(z) = (own & board.digits(second)).only()
                && !(first.peers() & second.peers() & board.cells(z)).is_empty()
            {
                let empty = Wing { z, cells: Cells::default(), digits: own, untried: board.open() };
                let mut seed = empty.with(board, first).with(board, second);
                seed.untried = seed.untried
                    & board.with_at_most(4 - seed.digits.len(), Digits::ALL - seed.digits);
                if board.is_easiest_first {
                    seed.untried = seed.repeating_digits(board);
                }
                seed.complete(board, sink);
            }
        }
    }
}

/// Some cells on their way to being a WXYZ-Wing.
#[derive(Clone, Copy)]
struct Wing {
    z: Digit,
    cells: Cells,
    digits: Digits,
    /// The cells that could join: none lets any but Z stand twice.
    untried: Cells,
}

impl Wing {
    fn with(self, board: &Board, cell: Cell) -> Wing {
        let digits = self.digits | board.digits(cell);
        let mut untried = self.untried - Cells::of(cell);
        for digit in (board.digits(cell) - Digits::of(self.z)).iter() {
            untried -= board.cells(digit) - cell.peers();
        }
        Wing { z: self.z, cells: self.cells | Cells::of(cell), digits, untried }
    }

    /// The cells that could join so that each digit but Z is in two. A digit that is in only one
    /// leaves a smaller wing, or a subset, in the other three cells.
    fn repeating_digits(self, board: &Board) -> Cells {
        let mut fourth = Digits::ALL - self.digits;
        for digit in (self.digits - Digits::of(self.z)).iter() {
            let partners = self.untried & board.cells(digit);
            if partners.is_empty() {
                return partners;
            }
            fourth = fourth
                & partners.iter().fold(Digits::default(), |all, cell| all | board.digits(cell));
        }
        match self.digits.len() {
            4 => self.untried,
            _ => {
                self.untried
                    & fourth.iter().fold(Cells::default(), |all, digit| all | board.cells(digit))
            }
        }
    }

    /// Tries each way to add the last two cells.
    fn complete(mut self, board: &Board, sink: &mut dyn Sink) {
        while let Some(third) = self.untried.first().filter(|_| !self.untried.rest().is_empty()) {
            self.untried = self.untried.rest();
            let three = self.with(board, third);
            for fourth in three.untried.iter() {
                let (cells, digits) =
                    (three.cells | Cells::of(fourth), three.digits | board.digits(fourth));
                if digits.len() == 4 {
                    offer(board, cells, self.z, sink, || wxyz_argument(cells, digits, self.z));
                }
            }
        }
    }
}

fn wxyz_argument(cells: Cells, digits: Digits, z: Digit) -> String {
    format!(
        "{} can hold only {}. None of {} can be there twice, so they fill three cells at most.",
        and(cells.iter()),
        and(digits.iter()),
        and((digits - Digits::of(z)).iter())
    )
}

/// Offers what follows once `argument` has shown that `z` is in one of `cells`.
fn offer(
    board: &Board,
    cells: Cells,
    z: Digit,
    sink: &mut dyn Sink,
    argument: impl Fn() -> String,
) {
    let places = cells & board.cells(z);
    sink.remove_digit(z, places.common_peers() & board.cells(z), || {
        let text = format!("{} So {} is {z}.", argument(), or(places.iter()));
        Reason::pattern(board, cells, Digits::ALL, text)
            .setting_apart(Candidates::of_digit(z, places))
    });
}
