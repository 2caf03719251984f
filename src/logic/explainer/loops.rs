//! Unique rectangles and loops. A loop has two cells or none in each house. It cannot end up with
//! only two digits, since swapping them would give a second solution. So one of its other
//! candidates, the *extras*, is true.

use super::hint::{Hint, RawRating};
use super::order;
use crate::logic::board::{Board, Candidates, Cell, Cells, Digit, Digits, House, Nine};

/// The hint with the lowest rating. Ties go to the lowest type, and then to the first found.
pub(super) fn find(board: &Board) -> Option<Hint> {
    let (bivalue, mut best) = (board.bivalue(), None);
    for start in bivalue.iter().filter(|_| board.is_from_givens()) {
        let pair = board.digits(start);
        let eligible = pair.iter().fold(Cells::ALL, |cells, digit| cells & board.cells(digit));
        let possible = paired_in_every_house(eligible);
        if !possible.contains(start) {
            continue;
        }
        let path = Path { cells: Cells::default(), houses: [0; 2], extras: Digits::default() };
        LoopSearch { board, start, pair, eligible, possible, bivalue, best: &mut best }
            .extend(path, start, None);
    }
    best.map(|(_, hint)| hint)
}

/// The largest subset of `cells` in which each cell has another in its row, its column and its box.
fn paired_in_every_house(mut cells: Cells) -> Cells {
    loop {
        let is_paired = |cell: &Cell| {
            let others = cells & cell.peers();
            cell.houses().iter().fold(true, |all, house| all & !(others & house.cells()).is_empty())
        };
        let paired = cells.iter().filter(is_paired).collect();
        if std::mem::replace(&mut cells, paired) == paired {
            return cells;
        }
    }
}

/// The search for the loops through one cell with two candidates.
struct LoopSearch<'a> {
    board: &'a Board,
    start: Cell,
    pair: Digits,
    /// The cells that have both digits of the pair.
    eligible: Cells,
    /// Those of them that could be in a loop.
    possible: Cells,
    bivalue: Cells,
    best: &'a mut Option<((RawRating, u8), Hint)>,
}

#[derive(Clone, Copy)]
struct Path {
    cells: Cells,
    /// The cells of a loop alternate between two groups, and each group has at most one cell in a
    /// house. These are the houses, as bits, of the next cell's group and of the other group.
    houses: [u32; 2],
    /// The extras of the path's cells. Explainer also counts those of the cells that it has tried
    /// and left, and so misses some loops.
    extras: Digits,
}

impl LoopSearch<'_> {
    /// Adds a cell that was reached through a house, and tries each way on through another.
    fn extend(&mut self, mut path: Path, cell: Cell, through: Option<House>) {
        let houses = cell.houses().iter().fold(0, |bits, house| bits | 1 << house.index());
        if path.houses[0] & houses != 0 || !self.possible.contains(cell) {
            return;
        }
        path.houses = [path.houses[1], path.houses[0] | houses];
        path.cells |= Cells::of(cell);
        let roof = path.cells - self.bivalue;
        let onward = (self.eligible - path.cells) | Cells::of(self.start);
        for house in order::houses_of(cell).into_iter().filter(|&house| Some(house) != through) {
            for next in (onward & house.cells()).iter() {
                if next == self.start {
                    if path.houses[0] == path.houses[1] {
                        self.conclude(path.cells.len(), roof);
                    }
                    continue;
                }
                let extras = self.board.digits(next) - self.pair;
                path.extras |= extras;
                if extras.is_empty() || path.extras.len() == 1 || roof.rest().is_empty() {
                    self.extend(path, next, Some(house));
                }
            }
        }
    }

    /// Offers the hints of a loop. Its `roof` is its cells with extras.
    fn conclude(&mut self, length: usize, roof: Cells) {
        let rating = match length {
            ..6 => 4.5,
            6..8 => 4.5 + 0.1,
            8..10 => 4.5 + 0.2,
            10.. => 4.5 + 0.3 + 0.2,
        };
        let board = self.board;
        let extras = (Candidates::in_cells(roof) & *board.candidates()).digits() - self.pair;
        if roof.len() <= 1 {
            return self.offer(rating, 1, Candidates::new(roof, self.pair));
        }
        match extras.only() {
            Some(extra) => self.offer(rating, 2, Candidates::of_digit(extra, roof.common_peers())),
            None => {
                for size in extras.len()..=4 {
                    for house in order::common_houses(roof) {
                        self.naked_subsets(rating, house, roof, extras, size);
                        self.hidden_subsets(rating, house, roof, extras, size);
                    }
                }
            }
        }
        let is_confined = |&digit: &Digit| {
            roof.common_houses().any(|house| (house.cells() & board.cells(digit)).is_within(roof))
        };
        if let Some(kept) = self.pair.iter().find(is_confined).filter(|_| roof.len() == 2) {
            self.offer(rating, 4, Candidates::new(roof, self.pair - Digits::of(kept)));
        }
    }

    /// Type 3: the extras act as one cell in a naked subset.
    fn naked_subsets(&mut self, base: f64, house: House, roof: Cells, extras: Digits, size: usize) {
        let board = self.board;
        if board.missing(house).len() < 2 * size {
            return;
        }
        let rest = (house.cells() & board.open()) - roof;
        let shared = roof.iter().fold(extras, |shared, cell| shared & board.digits(cell));
        for chosen in Nine::matching(|at| rest.contains(house.cell(at))).choices(size - 1) {
            let digits = chosen.iter().fold(shared, |all, at| all | board.digits(house.cell(at)));
            if digits.len() == size && extras.is_within(digits) {
                let targets = Candidates::new(rest - chosen.cells_of(house), digits);
                self.offer(base + (size - 1) as f64 * 0.1, 3, targets);
            }
        }
    }

    /// Type 3: the roof acts as one cell in a hidden subset that includes the pair.
    fn hidden_subsets(
        &mut self,
        base: f64,
        house: House,
        roof: Cells,
        extras: Digits,
        size: usize,
    ) {
        let board = self.board;
        if board.missing(house).len() <= 2 * size {
            return;
        }
        for chosen in (board.missing(house) - self.pair - extras).indices().choices(size - 2) {
            let digits = chosen.digits() | self.pair;
            let places =
                digits.iter().fold(Cells::default(), |all, digit| all | board.cells(digit));
            let cells = (places & house.cells()) - roof;
            if cells.len() == size - 1 {
                let targets = Candidates::new(cells, Digits::ALL - digits);
                self.offer(base + (size - 2) as f64 * 0.1, 3, targets);
            }
        }
    }

    fn offer(&mut self, rating: f64, kind: u8, targets: Candidates) {
        let rank = (RawRating::new(rating), kind);
        if self.best.is_none_or(|(best, _)| rank < best)
            && let Some(hint) = Hint::remove(rank.0.tenths(), targets & *self.board.candidates())
        {
            *self.best = Some((rank, hint));
        }
    }
}
