//! Running a search, or a part of one, and turning its solutions into text.

use std::io;
use std::time::{Duration, Instant};

use crate::engine::Cancel;
use crate::exact_cover::{Report, Search};

/// The gathered solutions are sent on when a new one brings them to `CHUNK` bytes, or comes at
/// least `RARE` after the last sending.
const CHUNK: usize = 16 << 10;
const RARE: Duration = Duration::from_millis(20);

pub(super) struct Printer<'a> {
    /// The line of each option, unless solutions are only counted.
    pub options: Option<&'a [String]>,
    pub cancel: &'a Cancel,
}

impl Printer<'_> {
    /// Runs `search`, and passes whole solutions to `send`. If that fails, all work is cancelled.
    pub fn run<'s>(
        &'s self,
        search: Search<'s>,
        mut send: impl FnMut(Vec<u8>) -> io::Result<()>,
    ) -> io::Result<Report> {
        let search = search.cancel_on(self.cancel.flag());
        let Some(lines) = self.options else { return Ok(search.count()) };
        let (mut text, mut last_sent, mut sent) = (Vec::new(), Instant::now(), Ok(()));
        let report = search.for_each(|options| {
            options.iter().for_each(|&option| text.extend(lines[option].as_bytes()));
            text.push(b'\n');
            if text.len() >= CHUNK || last_sent.elapsed() >= RARE {
                sent = send(std::mem::take(&mut text)).inspect_err(|_| self.cancel.set());
                last_sent = Instant::now();
            }
        });
        sent.and_then(|()| send(text)).map(|()| report)
    }
}
