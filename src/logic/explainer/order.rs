//! The orders in which Explainer visits houses and cells.

use crate::logic::board::{Cell, Cells, House};

/// The boxes, the columns and then the rows: the order for singles and subsets.
pub(super) fn houses() -> impl Iterator<Item = House> {
    House::boxes().chain((0..9).map(House::column)).chain((0..9).map(House::row))
}

/// A cell's box, row and column: the order for everything that starts from a cell.
pub(super) fn houses_of(cell: Cell) -> [House; 3] {
    let [row, column, square] = cell.houses();
    [square, row, column]
}

/// The houses that hold all of some cells.
pub(super) fn common_houses(cells: Cells) -> impl Iterator<Item = House> {
    let houses = cells.first().into_iter().flat_map(houses_of);
    houses.filter(move |house| cells.is_within(house.cells()))
}

/// Those of `among` that a cell sees: in its box, then in its row, then in its column.
pub(super) fn peers(cell: Cell, among: Cells) -> impl Iterator<Item = Cell> {
    let [square, row, column] = houses_of(cell).map(|house| house.cells() & cell.peers() & among);
    [square, row - square, column - square].into_iter().flat_map(Cells::iter)
}
