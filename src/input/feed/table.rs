//! Cutting a table between its rows.

use std::sync::Arc;

use anyhow::Context;

use super::cursor::{Attempt, Cutter, FeedState};
use crate::input::File;
use crate::input::chunk::Content;
use crate::input::read_ahead::ReadAhead;
use crate::input::table::{self, RowRange, Rows, Table};
use crate::parallel::Next;

pub(super) struct TableCutter {
    file: Arc<File>,
    pieces: ReadAhead<Arc<Rows>>,
    /// What is left of the last piece.
    rest: RowRange,
    /// The rows that are still to be cut.
    left: u64,
    size: u64,
}

impl TableCutter {
    /// It is `None` if there is nothing to cut.
    pub fn new(
        name: String,
        table: &dyn Table,
        cursor: &mut FeedState<'_>,
    ) -> anyhow::Result<Option<Self>> {
        let (inputs, size) = (cursor.inputs, table.size());
        // For a shard, the rows count as spread evenly over the file's bytes.
        let row_at = |byte: u64| {
            let offset = u128::from(byte.saturating_sub(cursor.base).min(size));
            (offset * u128::from(table.rows())).div_ceil(size.into()) as u64
        };
        let rows = row_at(cursor.range.start)..row_at(cursor.range.end);
        let (detected, columns) = match table::detect(table, &inputs.hints, inputs.needed) {
            // A part with no rows may have nothing to tell its columns by.
            Err(_) if table.rows() == 0 => {
                cursor.base += size;
                return Ok(None);
            }
            detected => detected?,
        };
        let rest = RowRange::whole(table.schema(&columns)?, table.row_bytes(&columns));
        let pieces = ReadAhead::new(table.decoders(&columns, rows.clone()));
        let file = File::new(name, Some(table.kind()), inputs.answers.clone(), detected);
        cursor.passed += rows.start;
        // The names of the columns count as line 1.
        let file = cursor.enter(file, rows.start + 1);
        Ok(Some(TableCutter { file, pieces, rest, left: rows.end - rows.start, size }))
    }

    /// About how many bytes the rows take once they are decoded.
    pub fn bytes(&self) -> u64 {
        self.left.saturating_mul(self.rest.row_bytes as u64)
    }
}

impl Cutter for TableCutter {
    fn attempt(&mut self, cursor: &mut FeedState<'_>, wanted: usize) -> anyhow::Result<Attempt> {
        if self.left == 0 && cursor.lines.is_none() {
            cursor.base += self.size;
            return Ok(Attempt::Close);
        } else if let Some(task) = self.pieces.urgent_work() {
            return Ok(Attempt::Next(Next::Work(task)));
        } else if self.left > 0 && self.rest.len() == 0 {
            let Some(rows) = self.pieces.take(true).with_context(|| self.file.name.clone())? else {
                return Ok(Attempt::Next(self.pieces.work_or_wait()));
            };
            self.rest = RowRange::whole(rows, self.rest.row_bytes);
        }
        // Chunks shrink towards the end of the input, so that the threads finish together.
        let share = self.left.div_ceil(4 * rayon::current_num_threads() as u64);
        let most = if cursor.to_skip() > 0 { share.min(cursor.to_skip()) } else { share };
        let rows = self.rest.split_off(wanted, most);
        self.left -= rows.len() as u64;
        let skipped = cursor.to_skip().min(rows.len() as u64);
        let (file, shape) = (self.file.clone(), self.file.dialect.shape);
        Ok(cursor.chunk(file, shape, Content::Rows(rows), skipped, self.left == 0))
    }
}
