//! Typed rows, on their way from a worker to the Parquet writer.
//!
//! They travel as bytes, so that they are ordered, dropped and bounded exactly as text is.

/// A name and a type.
pub(crate) type Column = (String, ColumnType);

/// What a column holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ColumnType {
    #[default]
    Text,
    /// Text in Parquet. Only these go to .npy.
    Grid,
    Integer,
    Float,
    Boolean,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text(&'a [u8]),
}

const END: u8 = 5;

/// No name is this, since it is not UTF-8.
pub(super) const UNNAMED: &[u8] = b"\xff";

/// Appends a row to some bytes, and ends it when it is dropped.
pub(crate) struct RowWriter<'a>(pub &'a mut Vec<u8>);

impl RowWriter<'_> {
    /// Adds the cell of the next column that was declared.
    pub fn push(&mut self, cell: Cell<'_>) {
        self.push_named(UNNAMED, cell);
    }

    pub(super) fn push_named(&mut self, name: impl AsRef<[u8]>, cell: Cell<'_>) {
        let (tag, payload): (u8, &[u8]) = match &cell {
            Cell::Null => (0, &[]),
            Cell::Boolean(value) => (1, &[u8::from(*value)]),
            Cell::Integer(value) => (2, &value.to_le_bytes()),
            Cell::Float(value) => (3, &value.to_le_bytes()),
            Cell::Text(text) => (4, text),
        };
        self.0.push(tag);
        for bytes in [name.as_ref(), payload] {
            self.0.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
            self.0.extend_from_slice(bytes);
        }
    }
}

impl Drop for RowWriter<'_> {
    fn drop(&mut self) {
        self.0.push(END);
    }
}

/// Takes the next cell of a row off `bytes`, with its name. At the row's end it gives `None`.
pub(super) fn next_cell<'a>(bytes: &mut &'a [u8]) -> Option<(&'a [u8], Cell<'a>)> {
    let tag = *bytes.split_off_first().filter(|&&tag| tag != END)?;
    let mut next = || {
        let length = u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
        bytes.split_off(..length as usize)
    };
    let (name, payload) = (next()?, next()?);
    let cell = match tag {
        0 => Cell::Null,
        1 => Cell::Boolean(payload == [1]),
        2 => Cell::Integer(i64::from_le_bytes(*payload.first_chunk()?)),
        3 => Cell::Float(f64::from_le_bytes(*payload.first_chunk()?)),
        _ => Cell::Text(payload),
    };
    Some((name, cell))
}
