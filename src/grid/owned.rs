//! The grid that library users hold.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::text::{self, Alphabet, ParseError, Spelling, decimal};
use super::{Puzzle, Shape};

/// A puzzle or a solution: a digit or a blank for each cell.
///
/// It is written as one line in row-major order, with the digits `1`-`9` and then `A`-`P`, and `.`
/// for a blank. It is read in either case, with any of `.0-_*?+x` for a blank, and also with spaces
/// or commas between the cells, as a list, or as rows with a frame. The number of cells gives the
/// size, with the squarest boxes that are no higher than wide. Above 9x9, a `0` among other blanks
/// is refused, since it is likely a digit of the alphabet `0`-`F`.
///
/// ```
/// let grid: ninefold::Grid = "1000002003000004".parse()?;
/// assert_eq!(grid.shape().side(), 4);
/// assert_eq!(grid.to_string(), "1.....2..3.....4");
/// assert_eq!(grid, "[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]".parse()?);
/// # Ok::<(), ninefold::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    cells: Cells,
}

/// A 9x9 grid needs no allocation, which would take a tenth as long as solving an easy one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cells {
    Inline([u8; 81]),
    Boxed(Box<[u8]>),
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

impl Grid {
    /// A grid from its cells in row-major order: digits from 1, and 0 for a blank.
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Grid, GridError> {
        if cells.len() != shape.cells() {
            return Err(GridError::Length(cells.len()));
        }
        let is_too_high = |&digit: &u8| usize::from(digit) > shape.side();
        // A maximum is vectorised, and a search that can stop early is not.
        if is_too_high(&cells.iter().fold(0, |a, &b| b.max(a)))
            && let Some(index) = cells.iter().position(is_too_high)
        {
            return Err(GridError::Cell(index));
        }
        Ok(Grid::of(shape, cells))
    }

    /// The size of the grid and of its boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in row-major order: digits from 1, and 0 for a blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        match &self.cells {
            Cells::Inline(cells) => cells,
            Cells::Boxed(cells) => cells,
        }
    }

    /// A grid from cells that are known to fit the shape.
    #[inline]
    pub(crate) fn of(shape: Shape, cells: &[u8]) -> Grid {
        debug_assert_eq!(cells.len(), shape.cells());
        debug_assert!(cells.iter().all(|&digit| usize::from(digit) <= shape.side()));
        let cells = cells.try_into().map_or_else(|_| Cells::Boxed(cells.into()), Cells::Inline);
        Grid { shape, cells }
    }

    #[inline]
    pub(crate) fn as_puzzle(&self) -> Puzzle<'_> {
        Puzzle::new(self.shape, self.cells())
    }
}

impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Grid, GridError> {
        let plain = text.trim().as_bytes();
        let mut cells = [0; 81];
        if plain.as_array().is_some_and(|symbols| decimal::decode(symbols, &mut cells)) {
            return Ok(Grid::of(Shape::CLASSIC, &cells));
        }
        let as_plain = Shape::with_cells(plain.len()).and_then(|it| Grid::of_symbols(it, plain));
        as_plain.unwrap_or_else(|| Grid::of_decorated(text))
    }
}

impl Grid {
    /// Gives `None` unless each byte is a symbol of the grid.
    fn of_symbols(shape: Shape, symbols: &[u8]) -> Option<Result<Grid, GridError>> {
        let (alphabet, mut cells) = (standard_alphabet(shape.side()), vec![0; shape.cells()]);
        alphabet.try_decode(symbols, &mut cells).then_some(())?;
        let is_other_blank = |&symbol: &u8| symbol != b'0' && alphabet.digit(symbol) == Some(0);
        if shape.side() > 9
            && symbols.iter().any(is_other_blank)
            && let Some(index) = symbols.iter().position(|&symbol| symbol == b'0')
        {
            return Some(Err(GridError::Cell(index)));
        }
        Some(Ok(Grid::of(shape, &cells)))
    }

    fn of_decorated(text: &str) -> Result<Grid, GridError> {
        let mut bad_cell = None;
        for shape in text::possible_sides(text.as_bytes()).into_iter().filter_map(Shape::with_side)
        {
            match Spelling::of(text.as_bytes(), standard_alphabet(shape.side())) {
                Ok(it) => return Grid::of_symbols(shape, &it.symbols).expect("it was just spelt"),
                Err(ParseError::Symbol { cell, .. } | ParseError::Number { cell, .. }) => {
                    bad_cell = bad_cell.or(Some(usize::from(cell) - 1));
                }
                Err(_) => {}
            }
        }
        // Whatever its length, a plain text is first faulted for a symbol that no grid has.
        let is_foreign = |&symbol: &u8| standard_alphabet(Shape::MAX_SIDE).digit(symbol).is_none();
        let (plain, count) = (text.trim(), text::count_cells(text.as_bytes()));
        let is_plain = count == plain.chars().count();
        let foreign = plain.as_bytes().iter().position(is_foreign).filter(|_| is_plain);
        let fits = Shape::with_cells(count).is_some();
        let bad_cell = bad_cell.or((count == 1).then_some(0)).filter(|_| fits || !is_plain);
        Err(foreign.or(bad_cell).map_or(GridError::Length(count), GridError::Cell))
    }
}

fn standard_alphabet(side: usize) -> &'static Alphabet {
    static ALPHABETS: [OnceLock<Alphabet>; Shape::MAX_SIDE] = [const { OnceLock::new() }; _];
    ALPHABETS[side - 1].get_or_init(|| Alphabet::standard(side))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(self.cells().len());
        standard_alphabet(self.shape.side()).encode(self.cells(), &mut text);
        f.write_str(str::from_utf8(&text).expect("the symbols are ASCII"))
    }
}
