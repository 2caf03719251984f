//! Which strong links a graph is made of.

use std::ops::RangeInclusive;

use super::Graph;
use crate::logic::board::{Board, Cells, Digits, House, Need};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StrongLinks {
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

impl StrongLinks {
    pub fn graph(self, board: &Board) -> Graph {
        let mut graph = Graph::new(matches!(self, StrongLinks::Mixed | StrongLinks::Complete));
        self.add_to(&mut graph, board);
        graph
    }

    fn add_to(self, graph: &mut Graph, board: &Board) {
        match self {
            StrongLinks::SingleDigit(digits) => link_in_houses(graph, board, digits),
            StrongLinks::Grouped(digits) => {
                link_in_houses(graph, board, digits);
                link_groups(graph, board, digits);
            }
            StrongLinks::Bivalue(cells) => link_in_cells(graph, board, cells),
            StrongLinks::Mixed | StrongLinks::Complete => {
                link_in_houses(graph, board, Digits::ALL);
                link_in_cells(graph, board, board.bivalue());
                if self == StrongLinks::Complete {
                    board.candidates().iter().for_each(|each| _ = graph.add_single(board, each));
                }
            }
        }
    }
}

fn link_in_cells(graph: &mut Graph, board: &Board, cells: Cells) {
    cells.iter().for_each(|cell| link_options(graph, board, Need::Cell(cell)));
}

fn link_in_houses(graph: &mut Graph, board: &Board, digits: Digits) {
    for house in House::all() {
        for digit in with_places(board, house, digits, 2..=2).iter() {
            link_options(graph, board, Need::House(house, digit));
        }
    }
}

/// Those of `digits` whose number of places in a house lies within `count`.
fn with_places(
    board: &Board,
    house: House,
    digits: Digits,
    count: RangeInclusive<usize>,
) -> Digits {
    let has_count = |digit| count.contains(&board.places(house, digit).len());
    digits.iter().fold(Digits::default(), |all, digit| {
        if has_count(digit) { all | Digits::of(digit) } else { all }
    })
}

fn link_options(graph: &mut Graph, board: &Board, need: Need) {
    if let Some(options) = board.two_options(need) {
        let [a, b] = options.map(|option| graph.add_single(board, option));
        graph.link(a, b);
    }
}

/// Links the two parts of a digit's places in a house, wherever each part lies in one segment.
fn link_groups(graph: &mut Graph, board: &Board, digits: Digits) {
    for house in House::all() {
        for digit in with_places(board, house, digits, 3..=6).iter() {
            let places = board.places(house, digit);
            for &segment in house.segments() {
                let (inside, outside) = (places & segment, places - segment);
                if !inside.is_empty() && house.segment_holds(outside) {
                    let [a, b] =
                        [inside, outside].map(|part| graph.add(board, digit, part.cells_of(house)));
                    graph.link(a, b);
                }
            }
        }
    }
}
