//! Which strong links a web is made of.

use super::Web;
use crate::logic::board::{Board, Cells, Digit, House};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    /// The two places of a digit in a house.
    SingleDigit,
    /// The same, where either place may be a group.
    Grouped,
    /// The two candidates of each of these cells.
    Bivalue(Cells),
    /// The two places of a digit in a house, and the two candidates of a cell.
    Mixed,
    /// The same, with a node for every candidate, linked or not.
    Complete,
}

impl Links {
    /// Whether two digits of one cell are weakly linked.
    pub fn mix_digits(self) -> bool {
        matches!(self, Links::Mixed | Links::Complete)
    }

    /// The two-candidate cells that give links.
    fn cells(self, board: &Board) -> Cells {
        match self {
            Links::SingleDigit | Links::Grouped => Cells::default(),
            Links::Bivalue(cells) => cells,
            Links::Mixed | Links::Complete => board.bivalue(),
        }
    }

    /// Adds a digit's nodes, and the links between them.
    pub(super) fn add_nodes(self, board: &Board, digit: Digit, web: &mut Web) {
        let cells = if self == Links::Complete { Cells::ALL } else { self.cells(board) };
        for cell in (cells & board.cells(digit)).iter() {
            web.add(board, digit, Cells::of(cell));
        }
        if matches!(self, Links::Bivalue(_)) {
            return;
        }
        let mut link = |a, b| {
            let (a, b) = (web.add(board, digit, a), web.add(board, digit, b));
            web.link(a, b);
        };
        for house in House::all() {
            let places = board.places(house, digit);
            if let Some([a, b]) = places.two() {
                link(Cells::of(house.cell(a)), Cells::of(house.cell(b)));
            } else if self == Links::Grouped && !places.is_empty() {
                each_split(house, board.cells(digit) & house.cells(), &mut link);
            }
        }
    }

    pub(super) fn link_within_cells(self, board: &Board, web: &mut Web) {
        for cell in self.cells(board).iter() {
            let ids = board.digits(cell).two().map(|two| two.map(|digit| web.id(cell.with(digit))));
            if let Some([Some(a), Some(b)]) = ids {
                web.link(a, b);
            }
        }
    }
}

/// Visits each way to cut some places of a house in two where boxes meet lines.
fn each_split(house: House, places: Cells, visit: &mut impl FnMut(Cells, Cells)) {
    let crosses = |other: &House| other.is_box() != house.is_box();
    // A house's first, middle and last cells between them lie in every house that crosses it.
    let crossing = [0, 4, 8].map(|position| house.cell(position).houses());
    for other in crossing.into_iter().flatten().filter(crosses) {
        let (inside, outside) = (places & other.cells(), places - other.cells());
        if !inside.is_empty() && outside.common_houses().any(|other| crosses(&other)) {
            visit(inside, outside);
        }
    }
}
