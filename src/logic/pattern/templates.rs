//! A *template* is a way to place a digit in every house that lacks it. A technique that looks at
//! one digit can remove only a place that is in no template, and most digits have no such place.

use crate::logic::board::{Board, Cells, Digit, Digits, House, Nine};

/// Those of `digits` that have a place which is in no template.
pub(crate) fn reducible(board: &Board, digits: Digits) -> Digits {
    digits.iter().filter(|&digit| !is_covered(board, digit)).collect()
}

fn is_covered(board: &Board, digit: Digit) -> bool {
    let places = board.cells(digit);
    let rows = Nine::matching(|row| board.missing(House::row(row)).contains(digit));
    let mut uncovered = places;
    while let Some(cell) = uncovered.first() {
        match complete(places - cell.peers(), rows - Nine::of(cell.row()), uncovered) {
            Some(template) => uncovered -= template | Cells::of(cell),
            None => return false,
        }
    }
    true
}

/// One of `places` in each of `rows`, no two of which see each other. It tries `preferred` first.
fn complete(places: Cells, rows: Nine, preferred: Cells) -> Option<Cells> {
    let Some(row) = rows.first() else { return Some(Cells::default()) };
    let mut choices = places & House::row(row).cells();
    loop {
        let cell = (choices & preferred).first().or(choices.first())?;
        if let Some(rest) = complete(places - cell.peers(), rows.rest(), preferred) {
            return Some(rest | Cells::of(cell));
        }
        choices -= Cells::of(cell);
    }
}
