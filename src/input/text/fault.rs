//! Why a record is not a puzzle.

/// Why a record is not a puzzle. Cells and rows count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("expected {expected} cells, found {found}")]
    Length { expected: u16, found: u32 },
    #[error("cell {cell} holds {symbol:?}, which is neither a digit of this grid nor a blank")]
    Symbol { cell: u16, symbol: char },
    #[error("cell {cell} holds no number from 0 to {side}")]
    Number { cell: u16, side: u8 },
    #[error("a spreadsheet has turned this puzzle into a number; import its column as text")]
    Spreadsheet,
    #[error("expected 729 pencil marks, found {0}")]
    MarkCount(u32),
    #[error("pencil mark {0} is neither its own digit nor a blank")]
    Mark(u16),
    #[error("row {row} has {found} cells, not {expected}")]
    RowLength { row: u8, expected: u8, found: u32 },
    #[error("expected {expected} rows, found {found}")]
    Rows { expected: u8, found: u32 },
    #[error("expected `N R C`, where N = R x C is at most 25")]
    Dimensions,
    #[error("the record has no such field; --column chooses the puzzle's")]
    NoField,
    #[error("a quote is opened and never closed")]
    OpenQuote,
    #[error("not valid JSON, or not one object on one line")]
    Json,
}

impl Fault {
    pub(crate) fn length(expected: usize, found: usize) -> Fault {
        Fault::Length { expected: expected as u16, found: found as u32 }
    }

    pub(crate) fn row_length(index: usize, expected: usize, found: usize) -> Fault {
        Fault::RowLength { row: index as u8 + 1, expected: expected as u8, found: found as u32 }
    }

    pub(crate) fn rows(expected: usize, found: usize) -> Fault {
        Fault::Rows { expected: expected as u8, found: found as u32 }
    }

    pub(crate) fn number(index: usize, side: usize) -> Fault {
        Fault::Number { cell: index as u16 + 1, side: side as u8 }
    }
}
