//! All the grids of a file, in memory.

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{anyhow, ensure};

use crate::engine::Batch;
use crate::grid::Shape;
use crate::input::table::Needed;
use crate::input::{Fault, Hints, Inputs, Records};
use crate::parallel::Monitor;

/// The command's options of the same names, as it takes them.
#[allow(missing_docs)]
pub struct ReadOptions {
    pub shape: Option<Shape>,
    pub alphabet: Option<String>,
    pub column: Option<String>,
    pub answer_column: Option<String>,
}

/// The grids of some records, laid end to end.
#[derive(Default)]
pub struct FileGrids {
    /// `None` if there are no records.
    pub shape: Option<Shape>,
    /// The givens.
    pub puzzles: Vec<u8>,
    /// The digits that each cell allows, or nothing if no puzzle has pencil marks.
    pub marks: Vec<u32>,
    /// Zeros for a record that has no readable answer, or nothing if none has one.
    pub answers: Vec<u8>,
    /// What the command would warn of.
    pub warnings: Vec<String>,
    /// The number of unreadable answers, and the place and the fault of the first.
    unreadable: Option<(u64, String)>,
}

/// Reads a file or a folder on the current rayon pool. A malformed record is an error.
pub fn read(
    path: OsString,
    options: ReadOptions,
    cancel: Arc<AtomicBool>,
) -> Result<FileGrids, String> {
    let mut monitor = Monitor::default();
    monitor.cancel = cancel.into();
    read_all(path, options, &monitor).map_err(|error| format!("{error:#}"))
}

fn read_all(path: OsString, options: ReadOptions, monitor: &Monitor) -> anyhow::Result<FileGrids> {
    let alphabet = options.alphabet.map(|it| it.parse()).transpose();
    let is_answer_detected = options.answer_column.is_none();
    let hints = Hints {
        shape: options.shape,
        alphabet: alphabet.map_err(|cause| anyhow!("--alphabet: {cause}"))?,
        column: options.column.map(|it| it.parse()).transpose()?,
        answer_column: options.answer_column.map(|it| it.parse()).transpose()?,
        ..Hints::default()
    };
    let inputs = Inputs { needed: Needed::Grids, ..Inputs::new(&[path], hints)? };
    let mut all = FileGrids::default();
    inputs.for_each_chunk(monitor, FileGrids::of, |records, batch, part| {
        let Some(first) = records.iter(batch).next() else { return Ok(()) };
        if let Some(columns) =
            records.chunk.file.dialect.columns.as_ref().filter(|_| is_answer_detected)
        {
            columns.check_one_answer()?;
        }
        let shape = *all.shape.get_or_insert(first.shape());
        ensure!(
            shape == first.shape(),
            "{}: the boxes are {}, but those of the first puzzle are {shape}",
            first.place(),
            first.shape()
        );
        all.append(batch, part?);
        Ok(())
    })?;
    all.warnings = monitor.take_messages();
    all.warnings.extend(all.unreadable.take().map(|(count, first)| {
        format!("{count} unreadable answers are given as zeros; the first is at {first}")
    }));
    Ok(all)
}

impl FileGrids {
    /// The answers and the pencil marks of a chunk. Its puzzles are in the batch already.
    fn of(records: &Records, batch: &Batch) -> anyhow::Result<FileGrids> {
        let (mut part, size) = (FileGrids::default(), batch.shape().cells());
        let mut answers = vec![0; records.len() * size];
        let mut has_answers = false;
        for (record, answer) in records.iter(batch).zip(answers.chunks_exact_mut(size)) {
            record.slot().map_err(|fault| anyhow!("{}: {fault}", record.place()))?;
            let puzzle = record.puzzle();
            if puzzle.marks.is_some() {
                part.marks.extend((0..size).map(|cell| puzzle.candidates(cell)));
            }
            match record.read_answer(answer) {
                Ok(()) => has_answers = true,
                Err(Fault::NoField) => {}
                Err(fault) => {
                    answer.fill(0);
                    let first = || (0, format!("{}: {fault}", record.place()));
                    part.unreadable.get_or_insert_with(first).0 += 1;
                }
            }
        }
        if has_answers || part.unreadable.is_some() {
            part.answers = answers;
        }
        Ok(part)
    }

    fn append(&mut self, batch: &Batch, part: FileGrids) {
        let start = self.puzzles.len();
        self.puzzles.extend_from_slice(batch.cells().0);
        if !(self.answers.is_empty() && part.answers.is_empty()) {
            self.answers.resize(start, 0);
            self.answers.extend_from_slice(&part.answers);
            self.answers.resize(self.puzzles.len(), 0);
        }
        if !(self.marks.is_empty() && part.marks.is_empty()) {
            self.mark_givens(start, batch.shape());
            self.marks.extend_from_slice(&part.marks);
            self.mark_givens(self.puzzles.len(), batch.shape());
        }
        if let Some((count, first)) = part.unreadable {
            self.unreadable.get_or_insert((0, first)).0 += count;
        }
    }

    /// Gives pencil marks to the cells before `end` that have none yet.
    fn mark_givens(&mut self, end: usize, shape: Shape) {
        let allowed = |&digit: &u8| if digit == 0 { shape.all_digits() } else { 1 << (digit - 1) };
        self.marks.extend(self.puzzles[self.marks.len()..end].iter().map(allowed));
    }
}
