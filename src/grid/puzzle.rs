//! A borrowed puzzle, and the rules that its solutions obey.

use std::fmt;

use super::{House, Shape};

/// A puzzle as the engines see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Puzzle<'a> {
    pub shape: Shape,
    /// One digit for each cell, or 0.
    pub givens: &'a [u8],
    /// Pencil marks: the digits that each cell allows. They narrow the givens further.
    pub marks: Option<&'a [u32]>,
}

/// A digit that stands twice in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    pub digit: u8,
    pub house: House,
}

impl<'a> Puzzle<'a> {
    /// A puzzle with no pencil marks.
    pub fn new(shape: Shape, givens: &'a [u8]) -> Self {
        debug_assert_eq!(givens.len(), shape.cells());
        Puzzle { shape, givens, marks: None }
    }

    /// The digits that a cell allows, before any of its peers is looked at.
    #[inline]
    pub fn candidates(&self, cell: usize) -> u32 {
        let allowed = self.marks.map_or(self.shape.all_digits(), |marks| marks[cell]);
        match self.givens[cell] {
            0 => allowed,
            digit => allowed & 1 << (digit - 1),
        }
    }

    /// Whether a digit is given twice in a house.
    #[inline]
    pub fn has_clash(&self) -> bool {
        match (self.shape, self.givens.try_into()) {
            (Shape::CLASSIC, Ok(givens)) => !is_clash_free(givens),
            _ => self.find_clash().is_some(),
        }
    }

    /// The first given that repeats an earlier one in a house.
    #[inline]
    pub fn clash(&self) -> Option<Clash> {
        if self.has_clash() { self.find_clash() } else { None }
    }

    fn find_clash(&self) -> Option<Clash> {
        let mut seen = [[0u32; Shape::MAX_SIDE]; 3];
        for (cell, &digit) in self.givens.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for house in self.shape.houses_of(cell) {
                let digits = &mut seen[house.kind as usize][house.index];
                if *digits & 1 << digit != 0 {
                    return Some(Clash { digit, house });
                }
                *digits |= 1 << digit;
            }
        }
        None
    }

    /// Whether `answer` is a full grid that obeys the rules, the givens and the marks.
    pub fn is_solved_by(&self, answer: &[u8]) -> bool {
        let allowed = |(cell, &digit): (usize, &u8)| {
            (1..=self.shape.side()).contains(&digit.into())
                && self.candidates(cell) & 1 << (digit - 1) != 0
        };
        answer.len() == self.givens.len()
            && answer.iter().enumerate().all(allowed)
            && Puzzle::new(self.shape, answer).clash().is_none()
    }
}

/// A 9x9 shortcut without branches: distinct powers of two have the same sum as their union.
///
/// A word holds the sets of three neighbouring columns, in 16 bits each.
fn is_clash_free(givens: &[u8; 81]) -> bool {
    /// The set of each digit, in each of the three places. No byte can overrun the tables.
    const SETS: &[[u64; 256]; 3] = &{
        let (mut sets, mut index) = ([[0; 256]; 3], 0);
        while index < 27 {
            let (place, bit) = (index / 9, index % 9);
            sets[place][bit + 1] = 1 << (16 * place + bit);
            index += 1;
        }
        sets
    };
    let set = |place: usize, digit: u8| SETS[place][usize::from(digit)];
    let union = |word: u64| (word | word >> 16 | word >> 32) & 0xffff;
    let (mut columns, mut sums, mut rows_and_boxes) = ([0; 3], 0, 0);
    for band in givens.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (in_box, &[a, b, c]) in boxes.iter_mut().zip(row.as_chunks().0) {
                let word = set(0, a) | set(1, b) | set(2, c);
                (in_row, *in_box, sums) = (in_row | word, *in_box | word, sums + word);
            }
            rows_and_boxes += union(in_row);
        }
        for (in_columns, in_box) in columns.iter_mut().zip(boxes) {
            *in_columns |= in_box;
            rows_and_boxes += union(in_box);
        }
    }
    let total = (sums + (sums >> 16) + (sums >> 32)) & 0xffff;
    columns.iter().sum::<u64>() == sums && rows_and_boxes == 2 * total
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is given twice in {}", self.digit, self.house)
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::{Grid, Shape};

    fn grid(text: &str) -> Grid {
        text.parse().unwrap()
    }

    #[test]
    fn a_clash_names_its_house() {
        let clash = |text| grid(text).as_puzzle().clash().map(|clash| clash.to_string());
        assert_eq!(clash("1..1............").unwrap(), "1 is given twice in row 1");
        assert_eq!(clash(".2...........2..").unwrap(), "2 is given twice in column 2");
        assert_eq!(clash("..........4....4").unwrap(), "4 is given twice in box 4");
        assert_eq!(clash("1.....1..1.....1"), None);
    }

    #[test]
    fn two_equal_givens_clash_exactly_when_they_share_a_house() {
        for (first, second) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let mut cells = [0; 81];
            (cells[first], cells[second]) = (first as u8 % 9 + 1, first as u8 % 9 + 1);
            let houses = [first, second].map(|cell| Shape::CLASSIC.houses_of(cell));
            let shared = houses[0].iter().any(|house| houses[1].contains(house));
            assert_eq!(super::is_clash_free(&cells), !shared, "{first} and {second}");
        }
    }

    #[test]
    fn a_solution_obeys_the_rules_and_the_givens() {
        let solves =
            |answer| grid("1...............").as_puzzle().is_solved_by(grid(answer).cells());
        assert!(solves("1234341221434321"));
        assert!(!solves("2134342112434312"), "another first cell");
        assert!(!solves("1234234134124123"), "a Latin square with broken boxes");
        assert!(!solves("123434122143432."), "a blank");
    }
}
