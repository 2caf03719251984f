//! The bivalue universal grave. A board with two candidates in each cell, and two places for each
//! digit in each house, never has exactly one solution. So if only some *extra* candidates keep the
//! board from being one, at least one of them is true.

use super::hint::Hint;
use super::order;
use crate::logic::board::{Board, Candidates, Cell, Cells, Digits, House, Nine};

pub(super) fn find(board: &Board) -> Option<Hint> {
    let (first, extras) = extras(board).filter(|_| board.is_from_givens())?;
    let (cells, digits) = (extras.cells(), extras.digits());
    let others = (Candidates::in_cells(cells) & *board.candidates()) - extras;
    if cells.len() == 1 {
        return Hint::remove(56, others);
    }
    let type_2 = |digit| {
        Hint::remove(57, Candidates::of_digit(digit, cells.common_peers() & board.cells(digit)))
    };
    let type_4 = || {
        let [a, b] = cells.two()?;
        order::common_houses(cells).next()?;
        let shared = ((board.digits(a) & board.digits(b)) - digits).only()?;
        Hint::remove(57, others - Candidates::of_digit(shared, cells))
    };
    match digits.only() {
        Some(digit) => type_2(digit).or_else(type_4),
        None => type_4().or_else(|| {
            order::common_houses(cells).find_map(|house| {
                let rest: Vec<_> = order::peers(first, house.cells() - cells).collect();
                type_3(board, digits, &rest)
            })
        }),
    }
}

/// The first cell found with an extra, and the extras, if the board is a grave without them.
fn extras(board: &Board) -> Option<(Cell, Candidates)> {
    let crowded = board.open() - board.bivalue();
    let (mut first, mut extras) = (None, Candidates::default());
    for house in House::boxes().chain(House::lines()) {
        for digit in board.with_places(house, 3..=9).iter() {
            let cells = crowded & house.cells() & board.cells(digit);
            let cell = cells.first()?;
            if cells.only().is_some() {
                first.get_or_insert(cell);
                extras.insert(cell.with(digit));
            }
        }
    }
    if extras.cells() != crowded {
        return None;
    }
    let mut grave = board.clone();
    extras.iter().for_each(|extra| grave.remove(extra));
    let in_pairs = |house| grave.with_places(house, 1..=9) == grave.with_places(house, 2..=2);
    (grave.bivalue() == grave.open() && House::all().all(in_pairs)).then_some((first?, extras))
}

/// The extras act as one cell in a naked subset with some of the rest of their house.
fn type_3(board: &Board, extras: Digits, rest: &[Cell]) -> Option<Hint> {
    let blank = Nine::matching(|at| rest.get(at).is_some_and(|&cell| board.open().contains(cell)));
    (2..=6).find_map(|size| {
        blank.choices(size - 1).find_map(|chosen| {
            let digits = chosen.iter().flat_map(|at| board.digits(rest[at]).iter()).collect();
            if Digits::len(digits) != size || !extras.is_within(digits) {
                return None;
            }
            let others: Cells = (blank - chosen).iter().map(|at| rest[at]).collect();
            Hint::remove(56 + size as u8, Candidates::new(others, digits) & *board.candidates())
        })
    })
}
