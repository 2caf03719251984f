//! Dealing ranges of puzzles to threads, and writing them in order.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::print::Style;
use crate::batch::Control;
use crate::engine::Setup;
use crate::format::Alphabet;
use crate::job::generate::{Effort, Generator, Recipe};

/// A range grows until it takes about this long, so that rare puzzles appear as they are found.
const TARGET: Duration = Duration::from_millis(200);
const MAX_RANGE: u64 = 8192;

/// The finished ranges, for each thread, that may wait for an earlier one.
const BACKLOG: usize = 8;

/// What to make.
pub(super) struct Order {
    pub recipe: Recipe,
    pub effort: Effort,
    pub setup: Setup,
    pub indices: Range<u64>,
    pub style: Style,
    pub has_header: bool,
}

/// Some consecutive puzzles, and what stopped the next one.
#[derive(Default)]
pub(super) struct Made {
    pub puzzles: u64,
    pub clues: u64,
    /// The bytes of output, once they are written.
    pub bytes: u64,
    pub error: Option<anyhow::Error>,
}

/// What the threads share.
struct Table<'a> {
    undealt: Range<u64>,
    /// Finished ranges and their text, by their first index.
    waiting: BTreeMap<u64, (Made, Vec<u8>)>,
    written: Made,
    out: &'a mut (dyn Write + Send),
}

impl Order {
    /// Works on every thread of the current rayon pool. The output ends on a whole puzzle.
    pub fn fill(&self, out: &mut (dyn Write + Send), control: &Control) -> Made {
        control.set_total(self.indices.end - self.indices.start);
        let (undealt, waiting) = (self.indices.clone(), BTreeMap::new());
        let mut table = Table { undealt, waiting, written: Made::default(), out };
        if self.has_header {
            table.write(Made::default(), self.style.header(), control);
        }
        let (table, room) = (Mutex::new(table), Condvar::new());
        rayon::broadcast(|_| self.work(&table, &room, control));
        table.into_inner().unwrap().written
    }

    fn work(&self, table: &Mutex<Table<'_>>, room: &Condvar, control: &Control) {
        let mut generator = Generator::new(&self.recipe, self.effort, self.setup, &control.cancel)
            .expect("the recipe was checked");
        let (threads, mut size) = (rayon::current_num_threads(), 1);
        let fair_share = (self.indices.end - self.indices.start).div_ceil(threads as u64);
        let mut shared = table.lock().unwrap();
        while !control.cancel.is_set() && !shared.undealt.is_empty() {
            if shared.waiting.len() >= BACKLOG * threads {
                shared = room.wait_timeout(shared, Control::POLL).unwrap().0;
                continue;
            }
            let Range { start, end } = shared.undealt;
            let range = start..start + size.min(end - start);
            shared.undealt.start = range.end;
            drop(shared);

            let started = Instant::now();
            let finished = self.make(&mut generator, range);
            let growth = TARGET.div_duration_f64(started.elapsed()).min(8.0);
            size = ((size as f64 * growth) as u64).clamp(1, fair_share.min(MAX_RANGE));

            shared = table.lock().unwrap();
            shared.waiting.insert(start, finished);
            while let next = self.indices.start + shared.written.puzzles
                && !control.cancel.is_set()
                && let Some((made, text)) = shared.waiting.remove(&next)
            {
                shared.write(made, &text, control);
                room.notify_all();
            }
        }
    }

    fn make(&self, generator: &mut Generator, range: Range<u64>) -> (Made, Vec<u8>) {
        let alphabet = Alphabet::standard(self.recipe.shape.side());
        let (mut made, mut text) = (Made::default(), Vec::new());
        let result = generator.generate(range, |generated| {
            made.puzzles += 1;
            made.clues += generated.clues() as u64;
            self.style.print(&generated, &alphabet, &mut text);
        });
        (Made { error: result.err().map(Into::into), ..made }, text)
    }
}

impl Table<'_> {
    fn write(&mut self, made: Made, text: &[u8], control: &Control) {
        let result = self.out.write_all(text).context("cannot write the puzzles");
        if result.is_ok() {
            self.written.puzzles += made.puzzles;
            self.written.clues += made.clues;
            self.written.bytes += text.len() as u64;
            control.advance(made.puzzles, made.puzzles);
        }
        self.written.error = result.err().or(made.error);
        if self.written.error.is_some() {
            control.cancel.set();
        }
    }
}
