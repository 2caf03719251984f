//! Unique rectangles. Four blank cells in two rows, two columns and two boxes cannot all end up
//! with the same two digits: the two could be swapped, and the puzzle would have a second solution.
//!
//! That holds even for a corner that has already lost one of the digits. It fails for a puzzle
//! stated in pencil marks, which may themselves forbid the swap.

use crate::logic::board::{Board, Candidates, Cells, Digit, Digits, House, Nine};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::{Rectangle, Survey};
use crate::logic::own::words::{and, or};
use crate::logic::pattern::each_tight_choice;

/// One corner has extras, so it must be one of them.
pub(crate) fn type_1(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for rectangle in board.rectangles() {
        if let Some(corner) = rectangle.roof.only() {
            let targets = Candidates::new(rectangle.roof, rectangle.pair & board.digits(corner));
            sink.remove(0, targets, || {
                rectangle.reason(board, format!("Only {corner} can be anything else."))
            });
        }
    }
}

/// Two corners of one side have the same single extra.
pub(crate) fn type_2(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let rectangles = board.rectangles().iter().filter(|each| each.roof_houses().next().is_some());
    rectangles.for_each(|rectangle| one_extra(board, rectangle, sink));
}

/// Two opposite corners, or three corners, have the same single extra.
pub(crate) fn type_5(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let rectangles = board.rectangles().iter().filter(|each| each.roof.len() > 1);
    for rectangle in rectangles.filter(|each| each.roof_houses().next().is_none()) {
        one_extra(board, rectangle, sink);
    }
}

fn one_extra(board: &Board, rectangle: &Rectangle, sink: &mut dyn FindingSink) {
    if let Some(extra) = rectangle.extras.only() {
        sink.remove_digit(extra, rectangle.roof.common_peers() & board.cells(extra), || {
            rectangle.reason(board, format!("So {} is {extra}.", or(rectangle.roof.iter())))
        });
    }
}

/// The extras of one side act as a single cell in a naked subset.
pub(crate) fn type_3(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for rectangle in board.rectangles() {
        for house in rectangle.roof_houses() {
            subsets_with_extras(board, rectangle, house, sink);
        }
    }
}

fn subsets_with_extras(
    board: &Board,
    rectangle: &Rectangle,
    house: House,
    sink: &mut dyn FindingSink,
) {
    let Rectangle { roof, pair, extras, .. } = *rectangle;
    // One corner of the roof stands for both. The subset must leave the pair to the other.
    let sets = std::array::from_fn(|position| match house.cell(position) {
        cell if roof.first() == Some(cell) => extras.indices(),
        cell if roof.contains(cell) || !(board.digits(cell) & pair).is_empty() => Nine::default(),
        cell => board.digits(cell).indices(),
    });
    for size in extras.len().max(2)..=(board.missing(house) - pair).len() {
        each_tight_choice(&sets, size, &mut |positions, digits| {
            let (helpers, digits) = (positions.cells_of(house) - roof, digits.digits());
            if helpers.len() == size {
                return;
            }
            sink.remove(0, seeing_every_place(board, helpers | roof, digits), || {
                let argument = format!(
                    "So {} is {}, and with {} it uses up {} in {house}.",
                    or(roof.iter()),
                    or(extras.iter()),
                    and(helpers.iter()),
                    and(digits.iter())
                );
                let reason = rectangle.reason(board, argument);
                let subset = Candidates::new(helpers | roof, digits) & *board.candidates();
                Reason { cells: reason.cells | helpers, ..reason }.setting_apart(subset)
            });
        });
    }
}

/// The candidates that are false if each of `digits` is somewhere in `cells`.
fn seeing_every_place(board: &Board, cells: Cells, digits: Digits) -> Candidates {
    let mut targets = Candidates::default();
    for digit in digits.iter() {
        targets[digit] = (board.cells(digit) & cells).common_peers() & board.cells(digit);
    }
    targets
}

/// One digit of the pair must be on the side with the extras, so the other cannot be.
pub(crate) fn type_4(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for rectangle in board.rectangles() {
        for house in rectangle.roof_houses() {
            for (kept, lost) in rectangle.confined(board, house.cells()) {
                sink.remove_digit(lost, rectangle.roof & board.cells(lost), || {
                    let argument = format!(
                        "The {kept} of {house} must be in {}, so neither can be {lost}.",
                        or(rectangle.roof.iter())
                    );
                    rectangle.reason(board, argument)
                });
            }
        }
    }
}

/// One digit of the pair is confined to the rectangle in both lines through a corner, and the
/// opposite corner holds just the pair.
pub(crate) fn hidden(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    for rectangle in board.rectangles() {
        for corner in rectangle.corners.iter() {
            let [row, column, _] = corner.houses();
            let lines = row.cells() | column.cells();
            if !rectangle.roof.is_within(lines) {
                continue;
            }
            for (kept, lost) in rectangle.confined(board, lines) {
                sink.remove_digit(lost, Cells::of(corner) & board.cells(lost), || {
                    let argument = format!(
                        "The {kept}s of {row} and {column} fit only in these corners, so {lost} in \
                         {corner} would bring that about."
                    );
                    rectangle.reason(board, argument)
                });
            }
        }
    }
}

impl Rectangle {
    /// The houses that hold the roof, if it is one side of the rectangle.
    fn roof_houses(&self) -> impl Iterator<Item = House> {
        let side = self.roof.two().map_or(Cells::default(), |_| self.roof);
        side.common_houses()
    }

    /// Each digit of the pair that fits nowhere in `area` but the corners, with the other digit.
    fn confined(&self, board: &Board, area: Cells) -> impl Iterator<Item = (Digit, Digit)> {
        let orders = self.pair.two().into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
        orders.filter(move |&(kept, _)| (board.cells(kept) & area).is_within(self.corners))
    }

    fn reason(&self, board: &Board, argument: String) -> Reason {
        let text = format!(
            "If {} were all {}, those digits could be swapped for a second solution. {argument}",
            and(self.corners.iter()),
            or(self.pair.iter())
        );
        Reason::pattern(board, self.corners, self.pair, text)
    }
}
