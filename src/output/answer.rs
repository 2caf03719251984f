//! What a command says of a record, and its plain text.

use std::io::Write;

use crate::input::Record;
use crate::ops::Verdict;

/// An answer, or one of a command's extra fields.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    /// Nothing. An answer that is nothing is written as its verdict.
    None,
    /// A digit or 0 for each cell of the puzzle's shape.
    Grid(&'a [u8]),
    Number(u64),
    /// A number that reached its limit, written `N+`.
    AtLeast(u64),
    /// A number with one decimal place, in tenths.
    Tenths(u64),
    /// One line of the program's own words.
    Text(&'a str),
}

/// What a command says of a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer<'a> {
    pub verdict: Verdict,
    pub value: Value<'a>,
    /// Which of the command's classes the puzzle falls in, such as a level of difficulty.
    pub class: Option<usize>,
    /// The command's extra columns in csv and jsonl. Those left off the end are empty.
    pub extras: &'a [Value<'a>],
}

impl<'a> Answer<'a> {
    #[inline]
    pub fn new(verdict: Verdict, value: Value<'a>) -> Answer<'a> {
        Answer { verdict, value, class: None, extras: &[] }
    }
}

impl From<Verdict> for Answer<'_> {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        Answer::new(verdict, Value::None)
    }
}

/// Appends an answer's value, or else its verdict.
#[inline(always)]
pub(super) fn write_answer(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    match answer.value {
        Value::None => write_verdict(answer.verdict, out),
        value => write_value(record, value, out),
    }
}

#[inline(always)]
pub(super) fn write_value(record: Record<'_>, value: Value<'_>, out: &mut Vec<u8>) {
    match value {
        Value::None => {}
        Value::Grid(cells) => record.dialect().alphabet.encode(cells, out),
        Value::Number(number) => write_number(number, out),
        Value::AtLeast(number) => append(out, format_args!("{number}+")),
        Value::Tenths(tenths) => append(out, format_args!("{}.{}", tenths / 10, tenths % 10)),
        Value::Text(text) => out.extend_from_slice(text.as_bytes()),
    }
}

/// A copy of fixed length needs no call, and no branch on the word.
#[inline(always)]
fn write_verdict(verdict: Verdict, out: &mut Vec<u8>) {
    const WORDS: &[([u8; 16], usize); Verdict::ALL.len()] = &{
        let (mut words, mut index) = ([([0; 16], 0); Verdict::ALL.len()], 0);
        while index < words.len() {
            let ((padded, len), word) = (&mut words[index], Verdict::ALL[index].word().as_bytes());
            padded.split_at_mut(word.len()).0.copy_from_slice(word);
            (*len, index) = (word.len(), index + 1);
        }
        words
    };
    let (padded, len) = &WORDS[verdict as usize];
    let end = out.len() + len;
    out.extend_from_slice(padded);
    out.truncate(end);
}

#[inline]
pub(super) fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

pub(super) fn append(out: &mut Vec<u8>, text: std::fmt::Arguments<'_>) {
    out.write_fmt(text).expect("a vector takes all that is written to it");
}
