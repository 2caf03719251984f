//! How a presenter answers one record.

use super::{Only, Part};
use crate::grid::Puzzle;
use crate::input::Record;
use crate::ops::Verdict;
use crate::output::{Answer, Printer};
use crate::parallel::{MAX_CHUNK, Monitor};

/// A presenter must end it with one of the methods that take `self`.
pub(crate) struct Reply<'a> {
    pub record: Record<'a>,
    pub(super) printer: &'a Printer<'a>,
    pub(super) only: Option<&'a Only>,
    pub(super) monitor: &'a Monitor,
    pub part: &'a mut Part,
    /// Sends a part on before its chunk is finished, leaves an empty one, and says whether the run goes on.
    pub(super) flush: Option<&'a mut dyn FnMut(&mut Part) -> bool>,
    /// Where the record's results start in the part.
    pub(super) start: usize,
}

impl Reply<'_> {
    /// Prints an answer. In `Format::Records`, that prints the record unchanged.
    #[inline(always)]
    pub fn send(self, answer: Answer<'_>) {
        self.part.totals.count(answer.verdict, answer.class);
        if self.is_chosen(answer.verdict, answer.class) {
            self.printer.print(self.record, answer, &mut self.part.text);
        }
    }

    /// As `send`, for an answer that `--only` also chooses by any of these tags.
    pub fn send_tagged(self, answer: Answer<'_>, tags: &[&str]) {
        let only = self.only.filter(|only| !tags.iter().any(|tag| only.chooses_tag(tag)));
        Reply { only, ..self }.send(answer);
    }

    /// Whether the output has the command's extra columns, which are otherwise not worth making.
    pub fn wants_extras(&self) -> bool {
        self.printer.prints_extras()
    }

    /// Whether `--only` lets a record with this result through.
    #[inline(always)]
    pub fn is_chosen(&self, verdict: Verdict, class: Option<usize>) -> bool {
        self.only.is_none_or(|only| only.chooses(verdict, class))
    }

    /// Prints one of a record's results in the command's own way, unless `--only` prints the record
    /// instead. Call it any number of times, and then `end`. It says whether more are wanted.
    #[inline(always)]
    pub fn write(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> bool {
        if self.only.is_some() || self.part.is_cut_short {
            return false;
        }
        write(&mut self.part.text);
        if self.part.text.len() >= 4 * MAX_CHUNK {
            self.flush();
        }
        !self.part.is_cut_short
    }

    /// Sends on what is written so far, with the results of any records before this one.
    #[cold]
    pub(super) fn flush(&mut self) {
        if let Some(flush) = self.flush.as_mut().filter(|_| !self.part.is_cut_short) {
            self.part.unfinished = self.part.text.len() - std::mem::take(&mut self.start);
            self.part.is_cut_short = !flush(self.part);
        }
    }

    /// As `write`, for one of a record's answers.
    #[inline(always)]
    pub fn print(&mut self, answer: Answer<'_>) -> bool {
        let (record, printer) = (self.record, self.printer);
        self.write(
            #[inline(always)]
            |out| printer.print(record, answer, out),
        )
    }

    /// Leaves a record without a verdict, since the run was cancelled while its results were written.
    pub fn abandon(self) {
        self.part.text.truncate(self.start);
        self.part.is_cut_short = true;
    }

    /// As `write`, for the record with another puzzle and, if given, another stored answer.
    pub fn rewrite(&mut self, puzzle: Puzzle<'_>, stored: Option<&[u8]>) -> bool {
        let (record, printer) = (self.record, self.printer);
        self.write(|out| printer.rewrite(record, puzzle, stored, out))
    }

    /// Gives the verdict on a record whose results were written.
    pub fn end(self, verdict: Verdict) {
        if self.only.is_some() {
            self.send(verdict.into());
        } else if !self.part.is_cut_short {
            self.part.totals.count(verdict, None);
        }
    }

    /// Has `Aggregate::in_order` see `attachment`, and decide whether what `answer` prints stays.
    pub fn attach(self, attachment: &[u8], answer: impl FnOnce(Reply<'_>)) {
        let (part, start) = (self.part, self.start);
        // The stretch of text must stay in this part, so the part is never sent early.
        answer(Reply { part, flush: None, ..self });
        let first = part.attachments.len();
        part.attachments.extend_from_slice(attachment);
        part.attached.push((start..part.text.len(), first..part.attachments.len()));
    }
}
