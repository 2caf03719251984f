//! The results of one chunk, and how a job adds to them.

use std::fmt::Display;
use std::ops::Range;

use super::complaints::MAX_COMPLAINTS;
use super::{Only, Totals};
use crate::format::{Answer, Printer, Record};
use crate::grid::{Clash, Puzzle};
use crate::job::status::Status;

/// The results of one chunk.
#[derive(Debug, Default)]
pub(super) struct Results {
    pub text: Vec<u8>,
    pub totals: Totals,
    /// Messages about the first bad records.
    pub complaints: Vec<String>,
    /// Messages about the first disagreements of a cross-check.
    pub disagreements: Vec<String>,
    /// The parts of `text` that the serial stage may drop, each with its part of `keys`.
    pub offers: Vec<(Range<usize>, Range<usize>)>,
    pub keys: Vec<u8>,
}

/// The way to answer one record. A job must end it with one of the methods that take `self`.
pub(crate) struct Reply<'a> {
    pub(super) record: Record<'a>,
    pub(super) printer: &'a Printer<'a>,
    pub(super) only: Option<&'a Only>,
    pub(super) results: &'a mut Results,
}

impl Reply<'_> {
    /// Prints an answer. In `Format::Records`, that prints the record unchanged.
    #[inline(always)]
    pub fn send(self, answer: Answer<'_>) {
        self.results.totals.count(answer.status, answer.class);
        if self.only.is_none_or(|only| only.chooses(answer.status, answer.class)) {
            self.printer.print(self.record, answer, &mut self.results.text);
        }
    }

    /// Reports that the givens clash.
    pub fn invalid(self, clash: Clash) {
        let symbol = char::from(self.record.dialect().alphabet.symbol(clash.digit));
        self.complain(Status::Invalid, format_args!("{symbol} is given twice in {}", clash.house));
    }

    #[cold]
    pub(super) fn complain(self, status: Status, cause: impl Display) {
        if self.results.complaints.len() < MAX_COMPLAINTS {
            self.results.complaints.push(format!("{}: {cause}", self.record.place()));
        }
        self.send(status.into());
    }

    /// Prints the record with another puzzle and, if given, another stored answer. Call it any
    /// number of times, and then `end`.
    pub fn rewrite(&mut self, puzzle: Puzzle<'_>, stored: Option<&[u8]>) {
        if self.only.is_none() {
            self.record.rewrite(puzzle, stored, &mut self.results.text);
        }
    }

    /// Gives the status of a record that was rewritten, or that prints nothing.
    pub fn end(self, status: Status) {
        match self.only {
            Some(_) => self.send(status.into()),
            None => self.results.totals.count(status, None),
        }
    }

    /// Gives the record the status `ok`, and prints it if [`Job::sift`](super::Job::sift) says so
    /// on seeing `key`.
    pub fn offer(self, key: &[u8]) {
        let (text, keys) = (self.results.text.len(), self.results.keys.len());
        Reply { results: &mut *self.results, ..self }.send(Status::Ok.into());
        self.results.keys.extend_from_slice(key);
        self.results.offers.push((text..self.results.text.len(), keys..keys + key.len()));
    }
}
