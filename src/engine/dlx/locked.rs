//! Locked candidates.
//!
//! A segment is where a line crosses a box. If either of the two has a digit's places all in the
//! segment, then the other cannot have that digit outside it. Dancing links would need guesses to
//! see this.

use super::houses::{Blank, HouseSets, Tally};
use crate::grid::{HouseKind, Shape};

#[derive(Clone, Copy, Default)]
struct Segment {
    /// The line and the box, as indices into [`HouseSets`].
    houses: [usize; 2],
    candidates: u32,
}

/// The segments of all rows, or of all columns.
pub(super) struct Segments {
    lines: HouseKind,
    segments: Vec<Segment>,
    segment_of_cell: Vec<u16>,
}

impl Segments {
    /// `cells` are those of the empty grid.
    pub fn new(shape: Shape, lines: HouseKind, cells: &[Blank]) -> Segments {
        let (across, length) = match lines {
            HouseKind::Row => (HouseKind::Column, shape.box_width()),
            _ => (HouseKind::Row, shape.box_height()),
        };
        let mut segments = vec![Segment::default(); shape.cells() / length];
        let segment_of = |blank: &Blank| {
            let [line, position] = [lines, across].map(|kind| blank.house(kind) % shape.side());
            let index = (line * shape.side() + position) / length;
            segments[index].houses = [blank.house(lines), blank.house(HouseKind::Box)];
            index as u16
        };
        let segment_of_cell = cells.iter().map(segment_of).collect();
        Segments { lines, segments, segment_of_cell }
    }

    /// Removes the candidates that are locked out, and says whether there was any.
    pub fn eliminate(&mut self, blanks: &mut [Blank]) -> bool {
        self.segments.iter_mut().for_each(|segment| segment.candidates = 0);
        for blank in &*blanks {
            let segment = self.segment_of_cell[usize::from(blank.cell)];
            self.segments[usize::from(segment)].candidates |= blank.candidates;
        }
        let mut tally = Tally::new();
        for segment in &self.segments {
            tally.add(segment.houses, segment.candidates);
        }
        // The digits that each house must place in one particular segment.
        let mut locked: HouseSets = [0; _];
        for segment in &self.segments {
            let [line, boxed] = segment.houses;
            locked[line] |= segment.candidates & !tally.twice[boxed];
            locked[boxed] |= segment.candidates & !tally.twice[line];
        }
        let mut removed = 0;
        for blank in blanks {
            let (line, boxed) = (blank.house(self.lines), blank.house(HouseKind::Box));
            // `twice` spares the segment that does the locking.
            let out = locked[line] & tally.twice[boxed] | locked[boxed] & tally.twice[line];
            removed |= blank.candidates & out;
            blank.candidates &= !out;
        }
        removed != 0
    }
}
