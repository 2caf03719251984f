//! A board's candidates, numbered without gaps, and its constraints in those numbers.

use super::word::{KnownLanes, LANES, TrialBits};
use crate::logic::board::{Board, Candidate, Digit, House};

/// Calls a function that is generic over a constraint's number of options, for each number.
macro_rules! for_each_size {
    ($function:ident $arguments:tt) => {
        for_each_size!($function $arguments, 2 3 4 5 6 7 8 9)
    };
    ($function:ident $arguments:tt, $($size:literal)+) => {{
        $($function::<$size> $arguments;)+
    }};
}
pub(crate) use for_each_size;

/// A *constraint* is a blank cell, or a digit that a house lacks. Its *options* are its candidates.
pub struct Constraints {
    candidates: Vec<Candidate>,
    /// By digit and by cell.
    indices: [[u16; 81]; 9],
    /// By number of options, so that each loop over options has a fixed length.
    constraints: [Vec<u16>; 10],
}

impl Constraints {
    pub fn new(board: &Board) -> Constraints {
        let (mut candidates, mut indices) = (Vec::with_capacity(256), [[0; 81]; 9]);
        for digit in Digit::all() {
            for cell in board.cells(digit).iter() {
                indices[digit.index()][cell.index()] = candidates.len() as u16;
                candidates.push(cell.with(digit));
            }
        }
        // These capacities hold most boards without growing.
        let mut constraints = [0, 0, 256, 256, 256, 128, 0, 0, 0, 0].map(Vec::with_capacity);
        for cell in board.open().iter() {
            let (digits, index) =
                (board.digits(cell), |digit: Digit| indices[digit.index()][cell.index()]);
            let list = &mut constraints[digits.len()];
            digits.iter().for_each(|digit| list.push(index(digit)));
        }
        for house in House::all() {
            for digit in board.missing(house).iter() {
                let (places, indices) = (board.places(house, digit), &indices[digit.index()]);
                let list = &mut constraints[places.len()];
                places.iter().for_each(|place| list.push(indices[house.cell(place).index()]));
            }
        }
        Constraints { candidates, indices, constraints }
    }

    /// By digit, and then by cell. Candidate `i` has lane `i % LANES` of block `i / LANES`.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub fn index(&self, Candidate { cell, digit }: Candidate) -> usize {
        self.indices[digit.index()][cell.index()].into()
    }

    /// The constraints that have N options.
    pub fn constraints<const N: usize>(&self) -> &[[u16; N]] {
        self.constraints[N].as_chunks().0
    }

    /// For each block, what is known of each candidate at the start: only the assumptions.
    pub fn assumptions(&self) -> impl Iterator<Item = Vec<KnownLanes>> {
        let count = self.candidates.len();
        (0..count).step_by(LANES).map(move |first| {
            let mut known = vec![KnownLanes::default(); count];
            let own = known[first..].iter_mut().take(LANES);
            own.enumerate().for_each(|(lane, own)| own.on = TrialBits::of(lane));
            known
        })
    }
}
