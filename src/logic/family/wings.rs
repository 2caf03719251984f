//! Wings: N cells with N digits, of which only one could stand twice. That one must appear.

use crate::logic::board::{Board, Candidates, Cell, Cells, Digit, Digits};
use crate::logic::step::{Reason, Sink};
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
    for pivot in board.open().iter().filter(|&cell| board.digits(cell).len() == size) {
        let own = board.digits(pivot);
        let fits = |&cell: &Cell| (board.digits(cell) & own).len() == size - 1;
        let mut pincers = (pivot.peers() & bivalue).iter().filter(fits);
        while let Some(first) = pincers.next() {
            for second in pincers.clone() {
                let (a, b) = (board.digits(first), board.digits(second));
                if let Some(z) = (a & b).only()
                    && own | Digits::of(z) == a | b
                {
                    pinch(board, pivot, [first, second], z, sink);
                }
            }
        }
    }
}

fn pinch(board: &Board, pivot: Cell, pincers: [Cell; 2], z: Digit, sink: &mut dyn Sink) {
    let cells = Cells::from_iter(pincers) | Cells::of(pivot);
    offer(board, cells, z, sink, || {
        let cases = pincers.map(|pincer| {
            let other = or((board.digits(pincer) - Digits::of(z)).iter());
            format!("If it is {other}, {pincer} is {z}.")
        });
        format!("{pivot} is {}. {}", or(board.digits(pivot).iter()), cases.join(" "))
    });
}

pub(crate) fn wxyz(board: &Survey<'_>, sink: &mut dyn Sink) {
    for digits in Digits::each_of_size(4) {
        let others = (Digits::ALL - digits).iter().map(|digit| board.cells(digit));
        let spare = others.fold(board.open(), |spare, cells| spare - cells);
        grow(board, Wing::default(), spare, digits, sink);
    }
}

/// Some cells on their way to being a WXYZ-Wing.
#[derive(Clone, Copy, Default)]
struct Wing {
    cells: Cells,
    size: usize,
    digits: Digits,
    /// The digits that are in two cells that do not see each other.
    loose: Digits,
}

/// Tries each way to complete a wing of `digits` from the `spare` cells.
fn grow(board: &Board, wing: Wing, mut spare: Cells, digits: Digits, sink: &mut dyn Sink) {
    let mut left = spare.len();
    while let Some(cell) = spare.first().filter(|_| wing.size + left >= 4) {
        (spare, left) = (spare.rest(), left - 1);
        let unseen = (wing.cells - cell.peers()).iter().map(|other| board.digits(other));
        let wing = Wing {
            cells: wing.cells | Cells::of(cell),
            size: wing.size + 1,
            digits: wing.digits | board.digits(cell),
            loose: unseen.fold(wing.loose, |loose, other| loose | (other & board.digits(cell))),
        };
        if wing.size < 4 && wing.loose.rest().is_empty() {
            grow(board, wing, spare, digits, sink);
        } else if let Some(z) = wing.loose.only().filter(|_| wing.digits == digits) {
            offer(board, wing.cells, z, sink, || {
                format!(
                    "{} can hold only {}. None of {} can be there twice, so they fill only three.",
                    and(wing.cells.iter()),
                    and(digits.iter()),
                    and((digits - wing.loose).iter())
                )
            });
        }
    }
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
