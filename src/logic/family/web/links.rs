//! Which strong links a web is made of.

use super::Web;
use crate::logic::board::{Board, Cells, Digits, House, Need};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Links {
    /// The two places of one of these digits in a house.
    SingleDigit(Digits),
    /// The same, where either place may be a group.
    Grouped(Digits),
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

    pub(super) fn add_to(self, web: &mut Web, board: &Board) {
        match self {
            Links::SingleDigit(digits) => link_in_houses(web, board, digits),
            Links::Grouped(digits) => {
                link_in_houses(web, board, digits);
                link_groups(web, board, digits);
            }
            Links::Bivalue(cells) => link_in_cells(web, board, cells),
            Links::Mixed => {
                link_in_houses(web, board, Digits::ALL);
                link_in_cells(web, board, board.bivalue());
            }
            Links::Complete => {
                Links::Mixed.add_to(web, board);
                board.candidates().iter().for_each(|each| _ = web.add_single(board, each));
            }
        }
    }
}

fn link_in_cells(web: &mut Web, board: &Board, cells: Cells) {
    cells.iter().for_each(|cell| link_options(web, board, Need::Cell(cell)));
}

fn link_in_houses(web: &mut Web, board: &Board, digits: Digits) {
    for house in House::all() {
        for digit in (board.with_places(house, 2..=2) & digits).iter() {
            link_options(web, board, Need::House(house, digit));
        }
    }
}

fn link_options(web: &mut Web, board: &Board, need: Need) {
    if let Some(options) = board.two_options(need) {
        let [a, b] = options.map(|option| web.add_single(board, option));
        web.link(a, b);
    }
}

/// Links the two parts of a digit's places in a house, wherever each part lies in one segment.
fn link_groups(web: &mut Web, board: &Board, digits: Digits) {
    for house in House::all() {
        for digit in (board.with_places(house, 3..=6) & digits).iter() {
            let places = board.places(house, digit);
            for &segment in house.segments() {
                let (inside, outside) = (places & segment, places - segment);
                if !inside.is_empty() && house.segment_holds(outside) {
                    let [a, b] =
                        [inside, outside].map(|part| web.add(board, digit, part.cells_of(house)));
                    web.link(a, b);
                }
            }
        }
    }
}
