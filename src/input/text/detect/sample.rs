//! The evidence on which a file is judged.

use memchr::memchr2;

use super::hints::{AlphabetCandidates, DetectError, Hints, Undecided};
use crate::input::text::layout::Layout;
use crate::input::text::line::{self, MAX_RECORD, is_filler};

/// How many lines vote, at most.
pub(super) const SAMPLE: usize = 64;

/// The first lines of a file that are neither empty nor comments.
pub(super) struct Sample<'a> {
    pub text: &'a [u8],
    pub lines: Vec<&'a [u8]>,
    pub newline: u8,
    /// Whether waiting would bring no more lines to look at.
    pub complete: bool,
    pub hints: &'a Hints,
    pub alphabets: AlphabetCandidates,
}

/// A layout, with the evidence for the rest of a dialect.
pub(super) struct Finding<'a> {
    pub layout: Layout,
    /// The length of a puzzle.
    pub length: usize,
    /// The symbols of some puzzles. There are none if they are written as numbers.
    pub grids: Vec<Vec<u8>>,
    pub header: Option<&'a [u8]>,
    /// How many of the sample's lines come before the records.
    pub preamble: usize,
}

impl<'a> Sample<'a> {
    pub fn new(text: &'a [u8], ended: bool, hints: &'a Hints) -> Result<Sample<'a>, Undecided> {
        let is_long = text.len() > MAX_RECORD;
        let text = &text[..text.len().min(MAX_RECORD + 1)];
        let newline = match memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            Some([b'\r']) if !ended && !is_long => return Err(Undecided::Wait),
            Some([b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] | [b'\n', ..]) | None => b'\n',
            Some(_) => b'\r',
        };
        let lines = line::lines(text, newline, ended && !is_long).map(|line| &text[line]);
        let lines: Vec<_> = lines.filter(|line| !is_filler(line)).take(SAMPLE).collect();
        let complete = ended || is_long || lines.len() == SAMPLE;
        Ok(Sample {
            text,
            lines,
            newline,
            complete,
            hints,
            alphabets: AlphabetCandidates::new(hints)?,
        })
    }

    pub fn wait_or(&self, error: DetectError) -> Undecided {
        if self.complete { error.into() } else { Undecided::Wait }
    }
}

/// The most frequent item, and among equals the earliest.
pub(super) fn most_common<T: PartialEq + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    items.iter().rev().copied().max_by_key(|a| items.iter().filter(|&b| a == b).count())
}
