//! Continuing CSV that an older version began, when the format had fewer columns.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// The number of columns in a partial file.
pub(crate) struct Width(usize);

impl Width {
    pub fn of(partial: &Path) -> io::Result<Width> {
        let mut line = Vec::new();
        BufReader::new(File::open(partial)?).read_until(b'\n', &mut line)?;
        Ok(Width(commas(&line).count() + 1))
    }

    /// Drops the later columns of whole rows. New columns are only ever added at the end.
    pub fn narrow(&self, rows: &mut Vec<u8>) {
        let lines = || rows.split_inclusive(|&byte| byte == b'\n');
        let end = |line: &[u8]| commas(line).nth(self.0 - 1);
        if lines().next().and_then(end).is_some() {
            let narrowed =
                lines().map(|line| [&line[..end(line).unwrap_or(line.len() - 1)], b"\n"]);
            *rows = narrowed.flatten().flatten().copied().collect();
        }
    }
}

/// Where the commas between the fields are.
fn commas(line: &[u8]) -> impl Iterator<Item = usize> {
    let mut is_quoted = false;
    (0..line.len()).filter(move |&at| {
        is_quoted ^= line[at] == b'"';
        line[at] == b',' && !is_quoted
    })
}
