//! The grid that library users hold.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Puzzle, Shape};

/// A puzzle or a solution: a digit or a blank for each cell.
///
/// As text it is one line in row-major order, with the digits `1`-`9` and then `A`-`P` in either
/// case. A blank is written as `.` and read from any of `.0-_*`. The length gives the size, with
/// the squarest boxes that are no higher than wide. Above 9x9, a `0` among other blanks is refused,
/// since it is likely a digit of the alphabet `0`-`F`.
///
/// ```
/// let grid: ninefold::Grid = "1000002003000004".parse()?;
/// assert_eq!(grid.shape().side(), 4);
/// assert_eq!(grid.to_string(), "1.....2..3.....4");
/// # Ok::<(), ninefold::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Box<[u8]>,
}

/// Why cells or text make no [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// This number of cells does not fit the shape, or for text, any shape.
    #[error("{0} cells do not fill the grid")]
    Length(usize),
    /// The cell with this index, from 0, holds neither a blank nor a digit of the grid.
    #[error("the cell at index {0} holds neither a blank nor a digit of this grid")]
    Cell(usize),
}

const RADIX: u32 = Shape::MAX_SIDE as u32 + 1;

/// The blanks that are no digit in any alphabet.
const BLANKS: [char; 4] = ['.', '-', '_', '*'];

impl Grid {
    /// A grid from its cells in row-major order: digits from 1, and 0 for a blank.
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Grid, GridError> {
        if cells.len() != shape.cells() {
            return Err(GridError::Length(cells.len()));
        }
        match cells.iter().position(|&digit| usize::from(digit) > shape.side()) {
            Some(index) => Err(GridError::Cell(index)),
            None => Ok(Grid { shape, cells: cells.into() }),
        }
    }

    /// The size of the grid and of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in row-major order: digits from 1, and 0 for a blank.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// A grid from cells that are known to fit the shape.
    pub(crate) fn of(shape: Shape, cells: &[u8]) -> Grid {
        debug_assert!(Grid::new(shape, cells).is_ok());
        Grid { shape, cells: cells.into() }
    }

    pub(crate) fn as_puzzle(&self) -> Puzzle<'_> {
        Puzzle::new(self.shape, &self.cells)
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Grid, GridError> {
        let text = text.trim();
        let digit = |(index, symbol)| match symbol {
            _ if BLANKS.contains(&symbol) => Ok(0),
            _ => char::to_digit(symbol, RADIX).map(|d| d as u8).ok_or(GridError::Cell(index)),
        };
        let cells = text.chars().enumerate().map(digit).collect::<Result<Vec<_>, _>>()?;
        let shape = Shape::with_cells(cells.len()).ok_or(GridError::Length(cells.len()))?;
        if shape.side() > 9
            && text.contains(BLANKS)
            && let Some(index) = text.find('0')
        {
            return Err(GridError::Cell(index));
        }
        Grid::new(shape, &cells)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells.iter().try_for_each(|&digit| {
            let symbol = char::from_digit(digit.into(), RADIX).filter(|_| digit != 0);
            f.write_char(symbol.map_or('.', |symbol| symbol.to_ascii_uppercase()))
        })
    }
}
