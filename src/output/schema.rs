//! The columns of a command's results, and the values that fill them, in every format.

use std::collections::{HashMap, HashSet};

use crate::ops::Verdict;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Value<'a> {
    Null,
    /// A digit or 0 for each cell, to be written in the input's alphabet.
    Grid(&'a [u8]),
    /// A grid that is already spelt.
    Symbols(&'a [u8]),
    Number(u64),
    /// A count that reached its limit. As text it is `N+`.
    AtLeast(u64),
    /// A number with one decimal place, in tenths.
    Tenths(u64),
    Boolean(bool),
    /// One of the program's own words, which no format has to quote or escape.
    Word(&'static str),
    /// One line with no control characters.
    Text(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueType {
    Text,
    /// The record's status, which is then the whole answer.
    Status,
    /// Only these go to .npy.
    Grid,
    Integer,
    /// An integer that may be [`Value::AtLeast`].
    Count,
    Float,
    Boolean,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ResultColumn {
    pub name: &'static str,
    pub value_type: ValueType,
}

impl ResultColumn {
    pub const fn new(name: &'static str, value_type: ValueType) -> ResultColumn {
        ResultColumn { name, value_type }
    }
}

/// Says whether a count reached its limit, where it is a number and so cannot end in `+`.
const AT_LIMIT: ResultColumn = ResultColumn::new("at_limit", ValueType::Boolean);

const STATUS: ResultColumn = ResultColumn::new("status", ValueType::Text);

/// The columns of a command's results.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    /// Its name is that of the field which `keep` adds.
    pub answer: ResultColumn,
    /// More columns for csv, jsonl and Parquet.
    pub extras: Vec<ResultColumn>,
    /// How many of the first extras `keep` adds too.
    pub kept_extras: usize,
    /// Whether a record may have any number of answers.
    pub is_list: bool,
}

impl Schema {
    pub fn new(name: &'static str, value_type: ValueType) -> Schema {
        let answer = ResultColumn::new(name, value_type);
        Schema { answer, extras: Vec::new(), kept_extras: 0, is_list: false }
    }

    /// The columns of csv and jsonl. If they are `typed`, they are those of Parquet.
    pub(super) fn result_columns(&self, typed: bool) -> Vec<ResultColumn> {
        let mut columns = vec![
            ResultColumn::new("line", ValueType::Integer),
            ResultColumn::new("puzzle", ValueType::Text),
            STATUS,
            ResultColumn::new("answer", self.answer.value_type),
            ResultColumn::new("guesses", ValueType::Integer),
        ];
        columns.extend(&self.extras);
        columns.extend((typed && self.is_count()).then_some(AT_LIMIT));
        columns
    }

    /// The columns that `keep` adds. They are `typed` in Parquet and in JSON.
    pub(super) fn kept_columns(&self, typed: bool) -> Vec<ResultColumn> {
        let mut columns = vec![self.answer];
        columns.extend((typed && !self.is_status()).then_some(STATUS));
        columns.extend((typed && self.is_count()).then_some(AT_LIMIT));
        columns.extend(&self.extras[..self.kept_extras]);
        columns
    }

    /// The values of [`Schema::kept_columns`] in plain text.
    #[inline(always)]
    pub(super) fn kept_fields<'a>(&self, answer: Answer<'a>) -> impl Iterator<Item = Value<'a>> {
        std::iter::once(answer.value_or_status()).chain(answer.extras(self.kept_extras))
    }

    /// The same where they are typed.
    #[inline]
    pub(super) fn kept_values<'a>(&self, answer: Answer<'a>) -> impl Iterator<Item = Value<'a>> {
        let first = match answer.value {
            Value::AtLeast(count) => Value::Number(count),
            _ if self.is_status() => answer.value_or_status(),
            value => value,
        };
        let status = (!self.is_status()).then(|| answer.status());
        let at_limit = self.is_count().then(|| answer.at_limit());
        [first].into_iter().chain(status).chain(at_limit).chain(answer.extras(self.kept_extras))
    }

    fn is_status(&self) -> bool {
        self.answer.value_type == ValueType::Status
    }

    pub(super) fn is_count(&self) -> bool {
        self.answer.value_type == ValueType::Count
    }
}

/// What a command says of a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Answer<'a> {
    pub verdict: Verdict,
    pub value: Value<'a>,
    /// The values of the schema's extra columns. Those left off the end are null.
    pub extras: &'a [Value<'a>],
}

impl<'a> Answer<'a> {
    #[inline]
    pub fn new(verdict: Verdict, value: Value<'a>) -> Answer<'a> {
        Answer { verdict, value, extras: &[] }
    }

    #[inline]
    pub(super) fn status(self) -> Value<'a> {
        Value::Word(self.verdict.word())
    }

    /// Where there is no answer, text has the status in its place.
    #[inline]
    pub(super) fn value_or_status(self) -> Value<'a> {
        match self.value {
            Value::Null => self.status(),
            value => value,
        }
    }

    pub(super) fn at_limit(self) -> Value<'a> {
        match self.value {
            Value::Null => Value::Null,
            value => Value::Boolean(matches!(value, Value::AtLeast(_))),
        }
    }

    #[inline]
    pub(super) fn extras(self, count: usize) -> impl Iterator<Item = Value<'a>> {
        (0..count).map(move |index| self.extras.get(index).copied().unwrap_or(Value::Null))
    }
}

impl From<Verdict> for Answer<'_> {
    #[inline]
    fn from(verdict: Verdict) -> Self {
        Answer::new(verdict, Value::Null)
    }
}

/// Gives each column a name that no earlier one has: `name`, or else `name_2`, and so on.
#[derive(Default)]
pub(super) struct UniqueNames {
    /// In lower case, since some readers ignore case.
    taken: HashSet<String>,
    /// The last number that was tried for a name.
    numbers: HashMap<String, usize>,
}

impl UniqueNames {
    pub fn after(names: impl IntoIterator<Item = impl AsRef<[u8]>>) -> UniqueNames {
        let lower = |name: &[u8]| String::from_utf8_lossy(name).to_ascii_lowercase();
        let taken = names.into_iter().map(|name| lower(name.as_ref())).collect();
        UniqueNames { taken, numbers: HashMap::new() }
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.to_ascii_lowercase()) {
            let number = self.numbers.entry(wanted.to_ascii_lowercase()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}
