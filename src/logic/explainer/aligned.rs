//! Aligned exclusion. Two or three cells cannot take digits that would empty a cell that they all
//! see, an *excluder*. A candidate that is in no allowed combination is removed.

use super::hint::Hint;
use super::order;
use crate::logic::board::{Board, Candidates, Cell, Cells, Digit, Digits};

pub(super) fn pair(board: &Board) -> Option<Hint> {
    let small = board.bivalue();
    pairs(board, small).find_map(|(cells, excluders)| {
        let [first, second] = cells;
        let mut allowed = [Digits::default(); 2];
        for a in board.digits(first).iter() {
            let seconds = allowed_after(board, &[(first, a)], second, excluders);
            if !seconds.is_empty() {
                allowed = [allowed[0] | Digits::of(a), allowed[1] | seconds];
            }
        }
        remove_others(board, 62, cells, allowed)
    })
}

/// Aligned triplet exclusion. As in Explainer, the third cell must see one of the first two, and
/// have at most three candidates.
pub(super) fn triplet(board: &Board) -> Option<Hint> {
    let small = board.with_at_most(3, Digits::ALL) & board.open();
    pairs(board, small).find_map(|([first, second], excluders)| {
        let seeing = seeing_two(excluders) & small;
        let thirds = order::peers(first, seeing - Cells::of(second))
            .chain(order::peers(second, seeing - first.peers() - Cells::of(first)));
        thirds
            .map(|third| ([first, second, third], excluders & third.peers()))
            .find_map(|(cells, excluders)| exclude_triplet(board, cells, excluders))
    })
}

fn exclude_triplet(board: &Board, cells: [Cell; 3], excluders: Cells) -> Option<Hint> {
    let [first, second, third] = cells;
    let digits = cells.map(|cell| board.digits(cell));
    // The three cells can empty only a cell that has no other digit than theirs.
    let excluders =
        excluders & board.with_at_most(0, Digits::ALL - digits[0] - digits[1] - digits[2]);
    excluders.first()?;
    let mut allowed = [Digits::default(); 3];
    for a in board.digits(first).iter() {
        for b in allowed_after(board, &[(first, a)], second, excluders).iter() {
            let thirds = allowed_after(board, &[(first, a), (second, b)], third, excluders);
            if !thirds.is_empty() {
                let [firsts, seconds, others] = allowed;
                allowed = [firsts | Digits::of(a), seconds | Digits::of(b), others | thirds];
            }
            if allowed == digits {
                return None;
            }
        }
    }
    remove_others(board, 75, cells, allowed)
}

/// Each pair of blank cells that have two or more common peers in `small`, with those peers.
fn pairs(board: &Board, small: Cells) -> impl Iterator<Item = ([Cell; 2], Cells)> {
    let mut earlier = Cells::default();
    board.open().iter().flat_map(move |second| {
        let seen = second.peers() & small;
        let firsts = seeing_two(seen) & earlier;
        earlier |= Cells::of(second);
        firsts.iter().map(move |first| ([first, second], first.peers() & seen))
    })
}

/// The cells that see two or more of some cells.
fn seeing_two(cells: Cells) -> Cells {
    let tally = |(once, twice): (Cells, Cells), peers| (once | peers, twice | (once & peers));
    cells.iter().map(Cell::peers).fold(Default::default(), tally).1
}

/// The digits that a cell can take once some others are chosen.
fn allowed_after(board: &Board, chosen: &[(Cell, Digit)], cell: Cell, excluders: Cells) -> Digits {
    let taken: Digits = chosen.iter().map(|&(_, digit)| digit).collect();
    let seen = chosen.iter().filter(|(other, _)| cell.peers().contains(*other));
    let mut allowed = board.digits(cell) - seen.map(|&(_, digit)| digit).collect();
    for left in excluders.iter().map(|excluder| board.digits(excluder) - taken) {
        if left.rest().is_empty() {
            allowed -= left;
        }
    }
    allowed
}

fn remove_others<const N: usize>(
    board: &Board,
    tenths: u8,
    cells: [Cell; N],
    allowed: [Digits; N],
) -> Option<Hint> {
    if cells.map(|cell| board.digits(cell)) == allowed {
        return None;
    }
    let others = |(cell, allowed)| Candidates::new(Cells::of(cell), board.digits(cell) - allowed);
    Hint::remove(tenths, cells.into_iter().zip(allowed).map(others).reduce(|a, b| a | b)?)
}
