//! Wings: N cells with N digits, of which only one could stand twice. That one must appear.

use crate::logic::board::{Board, Candidates, Cell, Cells, Digit, Digits};
use crate::logic::finding::{Reason, Sink};
use crate::logic::survey::Survey;
use crate::logic::words::{and, or};

pub(crate) fn xy(board: &Survey<'_>, sink: &mut dyn Sink) {
    pivoted(board, 2, sink);
}

pub(crate) fn xyz(board: &Survey<'_>, sink: &mut dyn Sink) {
    pivoted(board, 3, sink);
}

/// A pivot with `size` candidates that sees two pincers, XZ and YZ.
fn pivoted(board: &Board, size: usize, sink: &mut dyn Sink) {
    let bivalue = board.bivalue();
    let pivots = board.with_at_most(size, Digits::ALL) - board.with_at_most(size - 1, Digits::ALL);
    for pivot in pivots.iter() {
        let own = board.digits(pivot);
        let fits = |&cell: &Cell| (board.digits(cell) & own).len() == size - 1;
        let mut pincers = (pivot.peers() & bivalue).iter().filter(fits);
        while let Some(first) = pincers.next() {
            for second in pincers.clone() {
                let (a, b) = (board.digits(first), board.digits(second));
                if let Some(z) = (a & b).only()
                    && own | Digits::of(z) == a | b
                {
                    offer_pincers(board, pivot, [first, second], z, sink);
                }
            }
        }
    }
}

fn offer_pincers(board: &Board, pivot: Cell, pincers: [Cell; 2], z: Digit, sink: &mut dyn Sink) {
    let cells = Cells::from_iter(pincers) | Cells::of(pivot);
    offer(board, cells, z, sink, || {
        let cases = pincers.map(|pincer| {
            let other = or((board.digits(pincer) - Digits::of(z)).iter());
            format!("If it is {other}, {pincer} is {z}.")
        });
        format!("{pivot} is {}. {}", or(board.digits(pivot).iter()), cases.join(" "))
    });
}

/// Four cells with four digits. Z is in two that do not see each other, which seed the search.
pub(crate) fn wxyz(board: &Survey<'_>, sink: &mut dyn Sink) {
    let small = board.with_at_most(4, Digits::ALL) & board.open();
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

/// Some cells on their way to being a WXYZ-Wing.
#[derive(Clone, Copy)]
struct Wing {
    z: Digit,
    cells: Cells,
    digits: Digits,
    /// The cells that could join: none brings a fifth digit, or lets any but Z stand twice.
    untried: Cells,
}

impl Wing {
    fn with(self, board: &Board, cell: Cell) -> Wing {
        let digits = self.digits | board.digits(cell);
        let mut untried = self.untried - Cells::of(cell);
        for digit in (board.digits(cell) - Digits::of(self.z)).iter() {
            untried -= board.cells(digit) - cell.peers();
        }
        if digits != self.digits {
            untried = untried & board.with_at_most(4 - digits.len(), Digits::ALL - digits);
        }
        Wing { z: self.z, cells: self.cells | Cells::of(cell), digits, untried }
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
