//! The size of a grid and of its boxes.

use std::fmt;
use std::str::FromStr;

/// The shape of an N x N grid whose boxes are R high and C wide, where N = R x C.
///
/// It is written, and parsed, as `RxC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The grid would have no rows, or more than 25.
    #[error("a box must hold from 1 to {} cells", Shape::MAX_SIDE)]
    OutOfRange,
    /// The text is not of the form `RxC`.
    #[error("expected the height and width of a box, such as 2x3")]
    Syntax,
    /// The text is the size of a whole grid, such as `6x6`.
    #[error("this is the size of a grid, not of a box: a {side}x{side} grid has {boxes} boxes", side = .boxes.side())]
    GridSize {
        /// The usual shape of such a grid.
        boxes: Shape,
    },
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Shape = Shape { box_height: 3, box_width: 3 };

    pub(crate) const MAX_SIDE: usize = 25;

    /// The shape whose boxes have this height and width. A box holds at most 25 cells.
    pub fn new(box_height: usize, box_width: usize) -> Result<Shape, ShapeError> {
        match box_height.checked_mul(box_width) {
            Some(1..=Self::MAX_SIDE) => {
                Ok(Shape { box_height: box_height as u8, box_width: box_width as u8 })
            }
            _ => Err(ShapeError::OutOfRange),
        }
    }

    /// The usual shape with `side` rows: the squarest boxes that are no higher than wide.
    pub(crate) fn with_side(side: usize) -> Option<Shape> {
        let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height))?;
        Shape::new(height, side / height).ok()
    }

    /// The usual shape with this many cells.
    pub(crate) fn with_cells(cells: usize) -> Option<Shape> {
        Shape::with_side(cells.isqrt()).filter(|shape| shape.cells() == cells)
    }

    /// The number of rows in a box.
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// The number of columns in a box.
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// The number of rows, columns, boxes and digits.
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The set of all digits.
    pub(crate) const fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    /// Whether a box is merely a row or a column, so that the grid is a Latin square.
    pub(crate) const fn is_latin(self) -> bool {
        self.box_height == 1 || self.box_width == 1
    }

    /// Whether the transpose of a grid has the same houses.
    pub(crate) const fn is_transposable(self) -> bool {
        self.box_height == self.box_width || self.is_latin()
    }

    /// The shape whose boxes lie the other way.
    pub(crate) const fn transposed(self) -> Shape {
        Shape { box_height: self.box_width, box_width: self.box_height }
    }

    /// The row, the column and the box of a cell.
    pub(crate) fn houses_of(self, cell: usize) -> [House; 3] {
        let (row, column) = (cell / self.side(), cell % self.side());
        let first_in_band = row - row % self.box_height();
        [
            House { kind: HouseKind::Row, index: row },
            House { kind: HouseKind::Column, index: column },
            House { kind: HouseKind::Box, index: first_in_band + column / self.box_width() },
        ]
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_height, self.box_width)
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Shape, ShapeError> {
        let (height, width) = text.split_once(['x', 'X']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.parse().map_err(|_| ShapeError::Syntax);
        let (height, width) = (number(height)?, number(width)?);
        Shape::new(height, width).map_err(|error| match Shape::with_side(height) {
            Some(boxes) if height == width => ShapeError::GridSize { boxes },
            _ => error,
        })
    }
}

/// A group of cells that must hold each digit once. Boxes are numbered in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct House {
    pub kind: HouseKind,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum HouseKind {
    Row,
    Column,
    Box,
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_no_higher_than_wide() {
        let boxes = |side| Shape::with_side(side).map(|shape| shape.to_string());
        for (side, expected) in [(4, "2x2"), (6, "2x3"), (7, "1x7"), (12, "3x4"), (25, "5x5")] {
            assert_eq!(boxes(side).as_deref(), Some(expected));
        }
        assert_eq!((boxes(0), boxes(26), Shape::with_cells(80)), (None, None, None));
    }

    #[test]
    fn boxes_are_numbered_in_row_major_order() {
        let box_of = |shape: &str, cell| shape.parse::<Shape>().unwrap().houses_of(cell)[2].index;
        assert_eq!([2, 3, 12, 35].map(|cell| box_of("2x3", cell)), [0, 1, 2, 5]);
        assert_eq!([2, 4, 12, 18].map(|cell| box_of("3x2", cell)), [1, 2, 0, 3]);
    }
}
