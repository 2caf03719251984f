//! NumPy's .npy: a header that is a Python dictionary, and then the array as it lies in memory.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use serde::Deserialize;

use super::rows::{PIECE, copy_digits, whole};
use super::{Rows, Table};
use crate::grid::Shape;
use crate::input::read_ahead::{Decoder, Decoders};
use crate::input::shared_file::SharedFile;
use crate::input::{Alphabet, Hints, printable};

#[derive(Deserialize)]
struct NpyHeader {
    descr: String,
    fortran_order: bool,
    shape: Vec<u64>,
}

#[derive(Clone)]
struct NpyArray {
    file: SharedFile,
    /// Where the numbers start.
    start: u64,
    grids: u64,
    alphabet: Alphabet,
    number: NumberType,
    /// In Fortran order: the cell, counted by rows, of each run of numbers in the file.
    cell_order: Option<Arc<[usize]>>,
}

#[derive(Clone, Copy)]
struct NumberType {
    /// In bytes.
    width: usize,
    /// As `copy_digits`, from the bytes of a grid with this side.
    copy_digits: fn(&[u8], usize, &mut [u8]) -> bool,
    value: fn(&[u8]) -> f64,
}

pub(crate) fn open(file: SharedFile, hints: &Hints) -> io::Result<Box<dyn Table>> {
    let array = NpyArray::open(file, hints);
    Ok(Box::new(
        array
            .map_err(|error| io::Error::other(format!("cannot read this .npy file: {error:#}")))?,
    ))
}

impl NpyArray {
    fn open(file: SharedFile, hints: &Hints) -> anyhow::Result<NpyArray> {
        let (NpyHeader { descr, fortran_order, shape }, start) = read_header(&file)?;
        let number = NumberType::named(&descr).with_context(|| {
            format!("its type is {}, and not a number", printable(descr.as_bytes()))
        })?;
        let given = hints.shape.map(Shape::side).or(hints.alphabet.as_ref().map(Alphabet::side));
        let (grids, side, is_flat) = match shape[..] {
            [grids, rows, columns] if rows == columns => (grids, rows, false),
            // Sixteen 4x4 grids have the shape of one 16x16 grid.
            [16, 16] if given.is_none() && are_all_small(&file, start, number)? => {
                bail!("these may be 4x4 puzzles or the rows of a 16x16 one; choose with --box")
            }
            [rows, columns]
                if rows == columns && given.map_or(rows <= 25, |it| it as u64 == rows) =>
            {
                (1, rows, false)
            }
            [grids, cells] if cells.isqrt().pow(2) == cells => (grids, cells.isqrt(), true),
            [cells] if cells.isqrt().pow(2) == cells => (1, cells.isqrt(), true),
            _ => bail!("its shape is {shape:?}, and not (n, N, N), (n, N x N) or that of one grid"),
        };
        ensure!(
            (1..=Shape::MAX_SIDE as u64).contains(&side),
            "its shape is {shape:?}, but grids go up to 25x25"
        );
        let (side, cells) = (side as usize, (side * side) as usize);
        ensure!(
            given.is_none_or(|it| it == side),
            "its grids are {side}x{side}, which --box or --alphabet contradicts"
        );
        let end = u128::from(start) + u128::from(grids) * (cells * number.width) as u128;
        ensure!(end <= file.size.into(), "it is cut off");
        ensure!(end == file.size.into(), "more data follows its array; save one array to a file");
        let place = |run: usize| if is_flat { run } else { run % side * side + run / side };
        let cell_order = fortran_order.then(|| (0..cells).map(place).collect());
        let alphabet = hints.alphabet.clone().unwrap_or_else(|| Alphabet::standard(side));
        let array = NpyArray { file, start, grids, alphabet, number, cell_order };
        ensure!(
            !array.counts_from_one()?,
            "its values run from 1 to {}, so 1 is the blank and each digit is one too high; \
             subtract 1, as in `numpy.save(NEW, numpy.load(FILE) - 1)`",
            side + 1
        );
        Ok(array)
    }

    /// Whether the first grids hold tokens, as the datasets of some models do, and not digits.
    fn counts_from_one(&self) -> io::Result<bool> {
        let first = self.read(0, self.grids.min(64) as usize)?;
        let values = first.bytes.chunks(self.number.width).map(self.number.value);
        let top = self.alphabet.side() as f64 + 1.0;
        let is_common = values.clone().filter(|&value| value == top).count() > first.len();
        Ok(is_common && values.into_iter().all(|value| (1.0..=top).contains(&value)))
    }

    fn grid_bytes(&self) -> usize {
        self.alphabet.side().pow(2) * self.number.width
    }

    fn read(&self, first: u64, count: usize) -> io::Result<NpyRows> {
        let (width, grid) = (self.number.width, self.grid_bytes());
        let mut bytes;
        if let Some(cell_order) = &self.cell_order {
            bytes = vec![0; count * grid];
            for (run, &cell) in (0..).zip(&**cell_order) {
                let at = self.start + (run * self.grids + first) * width as u64;
                let numbers = self.file.bytes_at(at, count * width)?;
                for (to, number) in bytes.chunks_mut(grid).zip(numbers.chunks(width)) {
                    to[cell * width..][..width].copy_from_slice(number);
                }
            }
        } else {
            bytes = self.file.bytes_at(self.start + first * grid as u64, count * grid)?;
        }
        Ok(NpyRows { array: self.clone(), bytes })
    }
}

fn are_all_small(file: &SharedFile, start: u64, number: NumberType) -> io::Result<bool> {
    Ok((number.copy_digits)(&file.bytes_at(start, 256 * number.width)?, 4, &mut [0; 256]))
}

/// The header, and its end. With other brackets and quotes, its dictionary is JSON.
fn read_header(file: &SharedFile) -> anyhow::Result<(NpyHeader, u64)> {
    let start = file.bytes_at(6, 6)?;
    let (at, length) = match start[..] {
        [1, _, a, b, ..] => (10, u32::from_le_bytes([a, b, 0, 0])),
        [2 | 3, _, a, b, c, d] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => bail!("its version is {}", start[0]),
    };
    let mut text = String::from_utf8(file.bytes_at(at, length as usize)?)?;
    let python = [" ", "'", "(", ")", "L", ",]", ",}", "True", "False"];
    for (old, new) in python.into_iter().zip(["", "\"", "[", "]", "", "]", "}", "true", "false"]) {
        text = text.replace(old, new);
    }
    let header = serde_json::from_str(&text).ok().context("it holds no plain array of numbers")?;
    Ok((header, at + u64::from(length)))
}

impl NumberType {
    /// From NumPy's name for it, such as `<i8`.
    fn named(name: &str) -> Option<NumberType> {
        macro_rules! number {
            ($type:ty, $from:ident, $integer:expr) => {
                NumberType {
                    width: size_of::<$type>(),
                    copy_digits: |bytes, side, cells| {
                        let numbers = bytes.as_chunks().0.iter().map(|it| <$type>::$from(*it));
                        copy_digits(numbers.map($integer), side, cells)
                    },
                    value: |bytes| <$type>::$from(bytes.as_chunks().0[0]) as f64,
                }
            };
            ($type:ty, $integer:expr) => {
                match name.starts_with('>') {
                    true => number!($type, from_be_bytes, $integer),
                    false => number!($type, from_le_bytes, $integer),
                }
            };
        }
        Some(match name.get(1..)? {
            "u1" => number!(u8, i64::from),
            "i1" => number!(i8, i64::from),
            "u2" => number!(u16, i64::from),
            "i2" => number!(i16, i64::from),
            "u4" => number!(u32, i64::from),
            "i4" => number!(i32, i64::from),
            "u8" => number!(u64, |it| i64::try_from(it).unwrap_or(i64::MAX)),
            "i8" => number!(i64, std::convert::identity),
            "f4" => number!(f32, |it| whole(it.into())),
            "f8" => number!(f64, whole),
            _ => return None,
        })
    }
}

impl Table for NpyArray {
    fn kind(&self) -> &'static str {
        ".npy"
    }

    fn size(&self) -> u64 {
        self.file.size
    }

    fn rows(&self) -> u64 {
        self.grids
    }

    fn names(&self) -> Vec<String> {
        vec!["puzzle".into()]
    }

    fn candidates(&self) -> Vec<usize> {
        vec![0]
    }

    fn alphabet(&self) -> Option<Alphabet> {
        Some(self.alphabet.clone())
    }

    fn row_bytes(&self, _: &[usize]) -> usize {
        self.grid_bytes()
    }

    fn schema(&self, _: &[usize]) -> io::Result<Arc<Rows>> {
        Ok(Arc::new(Rows::Npy(self.read(0, 0)?)))
    }

    fn decoders(&self, _: &[usize], rows: Range<u64>) -> Decoders<Arc<Rows>> {
        let (array, step, end) = (self.clone(), PIECE / self.grid_bytes(), rows.end);
        Box::new(rows.step_by(step).map(move |first| -> Decoder<Arc<Rows>> {
            let (array, count) = (array.clone(), (end - first).min(step as u64) as usize);
            Box::new(std::iter::once_with(move || {
                Ok((Arc::new(Rows::Npy(array.read(first, count)?)), PIECE))
            }))
        }))
    }
}

/// Some grids, each with its numbers by rows.
pub(crate) struct NpyRows {
    array: NpyArray,
    bytes: Vec<u8>,
}

impl NpyRows {
    fn grid(&self, row: usize) -> &[u8] {
        &self.bytes[row * self.array.grid_bytes()..][..self.array.grid_bytes()]
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.array.grid_bytes()
    }

    pub fn width(&self) -> usize {
        1
    }

    pub fn row_size(&self) -> usize {
        self.array.grid_bytes()
    }

    pub fn checksum(&self, rows: Range<usize>, crc: &mut crc32fast::Hasher) {
        crc.update(&self.bytes[rows.start * self.row_size()..rows.end * self.row_size()]);
    }

    pub fn read_plain(&self, column: usize, row: usize, _: &Alphabet, cells: &mut [u8]) -> bool {
        column == 0
            && (self.array.number.copy_digits)(self.grid(row), self.array.alphabet.side(), cells)
    }

    pub fn write_value(&self, _: usize, row: usize, out: &mut Vec<u8>) {
        let NpyArray { alphabet, number: NumberType { width, value, .. }, .. } = &self.array;
        let cells = &mut [0; Shape::MAX_SIDE.pow(2)][..alphabet.side().pow(2)];
        if self.read_plain(0, row, alphabet, cells) {
            return alphabet.encode(cells, out);
        }
        let numbers: Vec<_> =
            self.grid(row).chunks(*width).map(|it| value(it).to_string()).collect();
        out.extend(format!("[{}]", numbers.join(", ")).bytes());
    }
}
