//! A grid's clues, indexed to tell at a glance that one of them is forced by the others.

use crate::engine::Batch;
use crate::grid::Shape;

/// A cell, with its row, column and box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub cell: usize,
    houses: [u8; 3],
    /// The first row and the first column of its box.
    corner: [u8; 2],
}

impl Site {
    pub fn all(shape: Shape) -> Vec<Site> {
        (0..shape.cells()).map(|cell| Site::new(shape, cell)).collect()
    }

    fn new(shape: Shape, cell: usize) -> Site {
        let houses = shape.houses_of(cell).map(|house| house.index as u8);
        let (height, width) = (shape.box_height() as u8, shape.box_width() as u8);
        Site { cell, houses, corner: [houses[0] / height * height, houses[1] / width * width] }
    }
}

/// The sets that belong to one number, taken as that of a house or as a digit from 0.
#[derive(Clone, Copy, Default)]
struct Occupancy {
    /// The digits in this row, this column and this box.
    digits: [u32; 3],
    /// The columns in which this row has a clue.
    filled: u32,
    /// The rows and the columns that hold this digit.
    lines: [u32; 2],
}

pub(super) struct IndexedClues {
    pub cells: Vec<u8>,
    pub count: usize,
    sets: Vec<Occupancy>,
}

impl IndexedClues {
    /// Indexes cells that do not clash.
    pub fn new(shape: Shape, cells: &[u8], sites: &[Site]) -> IndexedClues {
        let sets = vec![Occupancy::default(); shape.side()];
        let mut clues = IndexedClues { cells: vec![0; cells.len()], count: 0, sets };
        for (site, &digit) in sites.iter().zip(cells).filter(|&(_, &digit)| digit != 0) {
            clues.put(site, digit);
        }
        clues
    }

    #[inline]
    pub fn put(&mut self, site: &Site, digit: u8) {
        self.count += 1;
        self.toggle(site, digit);
    }

    /// Removes a clue, and returns its digit.
    #[inline]
    pub fn take(&mut self, site: &Site) -> u8 {
        let digit = self.cells[site.cell];
        self.count -= 1;
        self.toggle(site, digit);
        digit
    }

    #[inline]
    fn toggle(&mut self, site: &Site, digit: u8) {
        self.cells[site.cell] ^= digit;
        let [row, column, _] = site.houses;
        for (kind, house) in site.houses.into_iter().enumerate() {
            self.sets[usize::from(house)].digits[kind] ^= 1 << (digit - 1);
        }
        self.sets[usize::from(row)].filled ^= 1 << column;
        let lines = &mut self.sets[usize::from(digit - 1)].lines;
        *lines = [lines[0] ^ 1 << row, lines[1] ^ 1 << column];
    }

    /// Adds the query for a solution that has not `digit` in the blank `cell`.
    #[inline]
    pub fn ask_for_other(&self, cell: usize, digit: u8, batch: &mut Batch) {
        batch.push_narrowed(&self.cells)[cell] ^= 1 << (digit - 1);
    }

    /// Whether `digit`, which fits the blank `site`, is the only digit for it or has no other
    /// place in its box. Such a single settles half of all clues without an engine.
    #[inline]
    pub fn force(&self, shape: Shape, site: &Site, digit: u8) -> bool {
        let seen = (0..3).map(|kind| self.sets[usize::from(site.houses[kind])].digits[kind]);
        let naked = seen.fold(1 << (digit - 1), |all, digits| all | digits) == shape.all_digits();

        let [rows, columns] = self.sets[usize::from(digit - 1)].lines;
        let [top, left] = site.corner.map(usize::from);
        let open_columns = ((1 << shape.box_width()) - 1) << left & !columns;
        let elsewhere = (top..top + shape.box_height()).fold(0, |places, row| {
            let here = u32::from(row == usize::from(site.houses[0])) << site.houses[1];
            let open = open_columns & !self.sets[row].filled & !here;
            places | if rows >> row & 1 == 0 { open } else { 0 }
        });
        naked | (elsewhere == 0)
    }
}
