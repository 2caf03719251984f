//! The definitions, as plainly as they can be written. They use nothing of the crate but `Shape`.

use std::collections::BTreeSet;

use ninefold::Shape;

pub type Cells = Vec<u8>;

fn houses(shape: Shape, cell: usize) -> [usize; 3] {
    let (row, column) = (cell / shape.side(), cell % shape.side());
    [row, column, row / shape.box_height() * shape.side() + column / shape.box_width()]
}

/// The digits that no other cell of its houses holds.
fn fitting(shape: Shape, cells: &[u8], cell: usize) -> Vec<u8> {
    let own = houses(shape, cell);
    let sees =
        |other: usize| other != cell && houses(shape, other).iter().zip(own).any(|(a, b)| *a == b);
    let seen = (0..cells.len())
        .filter(|&it| cells[it] != 0 && sees(it))
        .fold(0, |all, it| all | 1 << cells[it]);
    (1..=shape.side() as u8).filter(|digit| seen >> digit & 1 == 0).collect()
}

fn with(cells: &[u8], cell: usize, digit: u8) -> Cells {
    [&cells[..cell], &[digit], &cells[cell + 1..]].concat()
}

fn clues(cells: &[u8]) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(|&cell| cells[cell] != 0)
}

fn blanks(cells: &[u8]) -> impl Iterator<Item = usize> {
    (0..cells.len()).filter(|&cell| cells[cell] == 0)
}

pub fn solutions(shape: Shape, cells: &[u8], limit: usize) -> Vec<Cells> {
    let Some(cell) = blanks(cells).next() else { return vec![cells.into()] };
    let mut found = Vec::new();
    for digit in fitting(shape, cells, cell) {
        if found.len() < limit {
            found.extend(solutions(shape, &with(cells, cell, digit), limit - found.len()));
        }
    }
    found
}

fn is_unique(shape: Shape, cells: &[u8]) -> bool {
    solutions(shape, cells, 2).len() == 1
}

pub fn is_minimal(shape: Shape, cells: &[u8]) -> bool {
    clues(cells).all(|cell| !is_unique(shape, &with(cells, cell, 0)))
}

pub fn minimals(shape: Shape, cells: &[u8]) -> BTreeSet<Cells> {
    let (mut level, mut found) = (BTreeSet::from([cells.to_vec()]), BTreeSet::new());
    while !level.is_empty() {
        found.extend(level.iter().filter(|it| is_minimal(shape, it)).cloned());
        level = without_one(&level).into_iter().filter(|it| is_unique(shape, it)).collect();
    }
    found
}

fn without_one(puzzles: &BTreeSet<Cells>) -> BTreeSet<Cells> {
    puzzles.iter().flat_map(|cells| clues(cells).map(|cell| with(cells, cell, 0))).collect()
}

fn with_one(shape: Shape, puzzles: &BTreeSet<Cells>) -> BTreeSet<Cells> {
    let filled = |cells: &Cells, cell| {
        fitting(shape, cells, cell)
            .into_iter()
            .map(|digit| with(cells, cell, digit))
            .collect::<Vec<_>>()
    };
    puzzles.iter().flat_map(|cells| blanks(cells).flat_map(|cell| filled(cells, cell))).collect()
}

pub fn neighbours(shape: Shape, seed: &[u8], minus: usize, plus: usize) -> BTreeSet<Cells> {
    let reduced = (0..minus).fold(BTreeSet::from([seed.to_vec()]), |all, _| without_one(&all));
    let all = (0..plus).fold(reduced, |all, _| with_one(shape, &all));
    all.into_iter().filter(|cells| is_unique(shape, cells)).collect()
}

/// It is `None` if givens clash, or if a cell or a house is left with no way to be filled.
pub fn singles(shape: Shape, cells: &[u8]) -> Option<Cells> {
    if clues(cells).any(|cell| !fitting(shape, cells, cell).contains(&cells[cell])) {
        return None;
    }
    let options: Vec<_> = blanks(cells)
        .flat_map(|cell| fitting(shape, cells, cell).into_iter().map(move |it| (cell, it)))
        .collect();
    let mut choices: Vec<Vec<_>> =
        blanks(cells).map(|cell| options.iter().filter(|it| it.0 == cell).collect()).collect();
    for (blank, kind) in blanks(cells).flat_map(|cell| [(cell, 0), (cell, 1), (cell, 2)]) {
        let is_inside = |cell| houses(shape, cell)[kind] == houses(shape, blank)[kind];
        for digit in (1..=shape.side() as u8)
            .filter(|&it| !clues(cells).any(|cell| is_inside(cell) && cells[cell] == it))
        {
            choices.push(options.iter().filter(|it| is_inside(it.0) && it.1 == digit).collect());
        }
    }
    match choices.iter().min_by_key(|choice| choice.len()).map(Vec::as_slice) {
        Some([]) => None,
        Some([(cell, digit)]) => singles(shape, &with(cells, *cell, *digit)),
        _ => Some(cells.into()),
    }
}
