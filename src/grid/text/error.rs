//! Why a text is not a grid.

/// Why a text is not a grid. Cells and rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ParseError {
    #[error("expected {expected} cells, found {found}")]
    Length { expected: u16, found: u32 },
    #[error("cell {cell} holds {symbol:?}, which is neither a digit of this grid nor a blank")]
    Symbol { cell: u16, symbol: char },
    #[error("cell {cell} holds no number from 0 to {side}")]
    Number { cell: u16, side: u8 },
    #[error("row {row} has {found} cells, not {expected}")]
    RowLength { row: u8, expected: u8, found: u32 },
    #[error("expected {expected} rows, found {found}")]
    Rows { expected: u8, found: u32 },
    #[error("the cells come in groups of unequal length")]
    Groups,
    #[error("both -1 and 0 stand for cells, so the digits may count from 0; count them from 1")]
    FromZero,
    #[error("the values run from 1 to {}, with 1 for a blank; subtract 1 from each", .0 + 1)]
    OneTooHigh(u8),
    #[error("a spreadsheet has turned this puzzle into a number; import its column as text")]
    Spreadsheet,
    #[error("expected 729 pencil marks, found {0}")]
    MarkCount(u32),
    #[error("pencil mark {0} is neither its own digit nor a blank")]
    Mark(u16),
    #[error("a deleted candidate is not three digits: the candidate, its row and its column")]
    Deletion,
    #[error("this line of HoDoKu's has pencil marks, where a plain grid is expected")]
    LibraryLine,
}

impl ParseError {
    pub fn length(expected: usize, found: usize) -> ParseError {
        ParseError::Length { expected: expected as u16, found: found as u32 }
    }

    pub fn row_length(index: usize, expected: usize, found: usize) -> ParseError {
        let row = index.saturating_add(1).min(u8::MAX.into()) as u8;
        ParseError::RowLength { row, expected: expected as u8, found: found as u32 }
    }

    pub fn rows(expected: usize, found: usize) -> ParseError {
        ParseError::Rows { expected: expected as u8, found: found as u32 }
    }

    pub fn number(index: usize, side: usize) -> ParseError {
        ParseError::Number { cell: index as u16 + 1, side: side as u8 }
    }

    /// The cell with this index holds the first character of `text`.
    pub fn symbol(index: usize, text: &[u8]) -> ParseError {
        let start = String::from_utf8_lossy(&text[..text.len().min(4)]);
        ParseError::Symbol { cell: index as u16 + 1, symbol: start.chars().next().unwrap_or('?') }
    }
}
