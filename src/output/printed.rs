//! Some consecutive results, while a worker prints them and once it has.

use std::ops::Range;

use super::grid::Frame;
use super::keep::AddedNames;
#[cfg(feature = "parquet")]
use super::parquet::{ArrowBatch, BatchBuilder};
use crate::grid::Shape;

/// Results that are being printed. [`Printer::draft`](super::Printer::draft) starts one.
#[derive(Default)]
pub(crate) struct Draft {
    /// Text, or the cells of grids.
    pub bytes: Vec<u8>,
    /// The shape of the grids, if they are for an array.
    pub(super) array_shape: Option<Shape>,
    #[cfg(feature = "parquet")]
    pub(super) table: Option<Box<BatchBuilder>>,
    pub(super) frames: Vec<Frame>,
    pub(super) added_names: AddedNames,
}

impl Draft {
    /// About how many bytes the results take. This rises with each, so it also marks a place.
    #[inline]
    pub fn size(&self) -> usize {
        #[cfg(feature = "parquet")]
        if let Some(table) = &self.table {
            return table.size();
        }
        self.bytes.len()
    }

    pub fn finish(self) -> anyhow::Result<Printed> {
        #[cfg(feature = "parquet")]
        if let Some(table) = self.table {
            return table.finish().map(Printed::Batch);
        }
        Ok(match self.array_shape {
            Some(shape) => Printed::Grids(shape, self.bytes),
            None => Printed::Text(self.bytes),
        })
    }
}

/// Results that are ready for the [`Encoder`](super::Encoder).
pub(crate) enum Printed {
    Text(Vec<u8>),
    Grids(Shape, Vec<u8>),
    #[cfg(feature = "parquet")]
    Batch(ArrowBatch),
}

impl Printed {
    /// The text, or nothing if the results are not text.
    pub fn text(&self) -> &[u8] {
        if let Printed::Text(text) = self { text } else { &[] }
    }

    /// Takes out some stretches, which come in order. Their ends are sizes that the draft had.
    pub fn remove(&mut self, stretches: &[Range<usize>]) -> anyhow::Result<()> {
        match self {
            Printed::Text(bytes) | Printed::Grids(_, bytes) => {
                let (mut kept, mut from) = (0, 0);
                for stretch in stretches {
                    bytes.copy_within(from..stretch.start, kept);
                    kept += stretch.start - from;
                    from = stretch.end;
                }
                bytes.drain(kept..from);
                Ok(())
            }
            #[cfg(feature = "parquet")]
            Printed::Batch(batch) => batch.remove(stretches),
        }
    }
}
