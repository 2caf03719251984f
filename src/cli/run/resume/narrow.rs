//! Continuing CSV that an older version began, when the format had fewer columns.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::input::text::layout::csv::raw_fields;
use crate::input::text::line::position;

/// The number of columns in a partial file.
pub(crate) struct Width(usize);

impl Width {
    pub fn of(partial: &Path) -> io::Result<Width> {
        let mut line = Vec::new();
        BufReader::new(File::open(partial)?).read_until(b'\n', &mut line)?;
        Ok(Width(raw_fields(&line, b',').count()))
    }

    /// Drops the later columns of whole rows. New columns are only ever added at the end.
    pub fn narrow(&self, rows: &mut Vec<u8>) {
        let lines = || rows.split_inclusive(|&byte| byte == b'\n');
        let end = |line: &[u8]| {
            raw_fields(line, b',').nth(self.0).map(|dropped| position(line, dropped).start - 1)
        };
        if lines().next().and_then(end).is_some() {
            let narrowed =
                lines().map(|line| [&line[..end(line).unwrap_or(line.len() - 1)], b"\n"]);
            *rows = narrowed.flatten().flatten().copied().collect();
        }
    }
}
