//! Grids as a NumPy array of uint8, with the shape (n, N, N).

use std::io::{self, Seek, SeekFrom, Write};

use super::encoder::TimedFile;
use crate::grid::Shape;

/// The header has room for any n, and is filled in at the end.
const HEADER: usize = 128;

pub(super) struct NpyWriter {
    file: TimedFile,
    side: Option<usize>,
    cells: u64,
}

impl NpyWriter {
    pub fn new(file: TimedFile) -> NpyWriter {
        NpyWriter { file, side: None, cells: 0 }
    }

    pub fn write(&mut self, cells: &[u8], shape: Shape) -> anyhow::Result<()> {
        let side = shape.side();
        if self.cells == 0 {
            self.side = Some(side);
            self.file.seek(SeekFrom::Start(HEADER as u64))?;
        }
        let first = self.side.unwrap_or(side);
        anyhow::ensure!(
            first == side || cells.is_empty(),
            "an array cannot hold both {first}x{first} and {side}x{side} grids"
        );
        self.cells += cells.len() as u64;
        Ok(self.file.write_all(cells)?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        let side = self.side.unwrap_or(Shape::CLASSIC.side());
        let shape = (self.cells / side.pow(2) as u64, side, side);
        let dictionary =
            format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}");
        let length = HEADER - 10;
        let text = format!("{dictionary:0$}\n", length - 1);
        self.file.rewind()?;
        self.file
            .write_all(&[b"\x93NUMPY\x01\x00", &[length as u8, 0][..], text.as_bytes()].concat())
    }
}
