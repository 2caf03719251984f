//! Wings: N cells with N digits between them, of which only one, Z, could appear twice. The other
//! digits fill at most N - 1 of the cells, so Z must appear.

use crate::logic::board::{Board, Candidates, Cells, Digit, Digits};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::Survey;
use crate::logic::own::words::or;
use crate::logic::pattern::{PivotedWing, each_pivoted_wing};

pub(crate) fn xy(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    pivoted(board, 2, sink);
}

pub(crate) fn xyz(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    pivoted(board, 3, sink);
}

fn pivoted(board: &Board, size: usize, sink: &mut dyn FindingSink) {
    // A wing that is new has a pivot or a pincer that has changed.
    let changed = sink.changes().cells;
    let pivots = (changed & board.bivalue()).iter().fold(changed, |all, cell| all | cell.peers());
    each_pivoted_wing(board, size, pivots, |PivotedWing { pivot, pincers, z }| {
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

/// Offers what follows once `argument` has shown that `z` is in one of `cells`.
pub(super) fn offer(
    board: &Board,
    cells: Cells,
    z: Digit,
    sink: &mut dyn FindingSink,
    argument: impl Fn() -> String,
) {
    let places = cells & board.cells(z);
    sink.remove_digit(z, places.common_peers() & board.cells(z), || {
        let text = format!("{} So {} is {z}.", argument(), or(places.iter()));
        Reason::pattern(board, cells, Digits::ALL, text)
            .setting_apart(Candidates::of_digit(z, places))
    });
}
