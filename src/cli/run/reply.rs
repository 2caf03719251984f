//! How a command answers one record, and how `--only` chooses among the answers.

use anyhow::bail;

use super::Part;
use crate::input::text::rewrite::Moved;
use crate::input::{Record, printable};
use crate::ops::Verdict;
use crate::output::{Answer, Draft, Printer};
use crate::parallel::Monitor;

/// Results of this size are sent on, even if their record has more to come.
const FULL_DRAFT: usize = 256 << 10;

/// A command must end it with one of the methods that take `self`.
pub(crate) struct Reply<'a, S> {
    pub record: Record<'a>,
    pub(super) printer: &'a Printer,
    pub(super) only: Option<&'a Only>,
    pub(super) monitor: &'a Monitor,
    pub(super) part: &'a mut Part<S>,
    pub(super) draft: &'a mut Draft,
    /// Sends the part on before its chunk is finished, leaves an empty one, and says whether the run
    /// goes on.
    pub(super) flush: Option<&'a mut Flush<'a, S>>,
    /// The size of the draft before the record's results.
    pub(super) start: usize,
}

pub(super) type Flush<'a, S> = dyn FnMut(&mut Part<S>, &mut Draft) -> bool + 'a;

impl<S> Reply<'_, S> {
    /// Prints an answer. In `Format::Records`, that prints the record unchanged.
    #[inline(always)]
    pub fn send(self, answer: Answer<'_>) {
        self.part.totals.count(answer.verdict);
        if self.is_chosen(answer.verdict) {
            self.printer.print(self.record, answer, self.draft);
        }
    }

    #[inline]
    pub fn sums(&mut self) -> &mut S {
        &mut self.part.sums
    }

    /// Lets `--only` choose the record by any of these [classes](super::Command::classes).
    pub fn classify(&mut self, classes: &[&str]) {
        self.only.take_if(|only| classes.iter().any(|class| only.classes.contains(class)));
    }

    /// Whether the output has the schema's extra columns, which are otherwise not worth making.
    pub fn wants_extras(&self) -> bool {
        self.printer.prints_extras()
    }

    /// Whether `--only` lets a record with this status through.
    #[inline(always)]
    pub fn is_chosen(&self, verdict: Verdict) -> bool {
        self.only.is_none_or(|only| only.verdicts.contains(&verdict))
    }

    /// A coarse clock, cheap enough to read for every result.
    #[inline]
    pub fn ticks(&self) -> u64 {
        self.monitor.ticks()
    }

    /// Prints one of a record's answers, unless `--only` prints the record instead. Call it any
    /// number of times, and then `end`. It says whether more are wanted.
    #[inline(always)]
    pub fn print(&mut self, answer: Answer<'_>) -> bool {
        self.write(
            #[inline(always)]
            |printer, record, draft| printer.print(record, answer, draft),
        )
    }

    /// As `print`, for the record with its grids moved.
    pub fn print_moved(&mut self, moved: Moved<'_>) -> bool {
        self.write(|printer, record, draft| printer.print_moved(record, moved, draft))
    }

    /// As `print`, for text that the command makes itself.
    pub fn print_text(&mut self, text: impl FnOnce() -> String) -> bool {
        self.write(|_, _, draft| draft.bytes.extend_from_slice(text().as_bytes()))
    }

    #[inline(always)]
    fn write(&mut self, write: impl FnOnce(&Printer, Record<'_>, &mut Draft)) -> bool {
        if self.only.is_some() || self.part.is_cut_short {
            return false;
        }
        write(self.printer, self.record, self.draft);
        if self.draft.size() >= FULL_DRAFT {
            self.flush();
        }
        !self.part.is_cut_short
    }

    /// Sends on what is printed so far, with the results of any records before this one.
    #[cold]
    pub fn flush(&mut self) {
        if let Some(flush) = self.flush.as_mut().filter(|_| !self.part.is_cut_short) {
            self.part.unfinished = self.draft.size() - std::mem::take(&mut self.start);
            self.part.is_cut_short = !flush(self.part, self.draft);
        }
    }

    /// Whether the run stopped while the record's results were printed.
    pub fn is_cut_short(&self) -> bool {
        self.part.is_cut_short
    }

    /// Leaves such a record without a status, and without the results that have not been sent on.
    pub fn abandon(self) {
        self.part.dropped.push(self.start..self.draft.size());
        self.part.is_cut_short = true;
    }

    /// Gives the status of a record whose results were printed.
    pub fn end(self, verdict: Verdict) {
        if self.only.is_some() {
            self.send(verdict.into());
        } else if !self.part.is_cut_short {
            self.part.totals.count(verdict);
        }
    }

    /// Has `Command::in_order` see `attachment`, and decide whether what `answer` prints stays.
    pub fn attach(self, attachment: &[u8], answer: impl FnOnce(Reply<'_, S>)) {
        let (part, draft, start) = (self.part, self.draft, self.start);
        // The results must stay in this part, so the part is never sent early.
        answer(Reply { part, draft, flush: None, ..self });
        let first = part.attachments.len();
        part.attachments.extend_from_slice(attachment);
        part.attached.push((start..draft.size(), first..part.attachments.len()));
    }
}

/// The statuses and classes that `--only` chooses.
#[derive(Default)]
pub(super) struct Only {
    verdicts: Vec<Verdict>,
    classes: Vec<&'static str>,
}

impl Only {
    /// The choice that some `words` make, among a command's `verdicts` and `classes`.
    pub fn new(
        words: &[String],
        verdicts: &[Verdict],
        classes: &[&'static str],
    ) -> anyhow::Result<Only> {
        let verdicts = [verdicts, &[Verdict::Invalid, Verdict::Malformed]].concat();
        let mut only = Only::default();
        for word in words {
            let is_meant = |name: &str| name.eq_ignore_ascii_case(word.trim());
            if let Some(&verdict) = verdicts.iter().find(|verdict| is_meant(verdict.word())) {
                only.verdicts.push(verdict);
            } else if let Some(class) = classes.iter().find(|class| is_meant(class)) {
                only.classes.push(class);
            } else {
                let statuses: Vec<_> = verdicts.iter().map(|verdict| verdict.word()).collect();
                let known = [&statuses, classes].concat().join(", ");
                bail!("--only {}: expected one of {known}", printable(word.as_bytes()));
            }
        }
        Ok(only)
    }
}
