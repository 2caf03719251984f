//! What stays the same for a whole run.

use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::output_path::name;
use crate::input::printable;
use crate::ops::Verdict;
use crate::output::{Column, ColumnType, Encoding, Format, Printer};

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    /// What the answer is called, in the field that `--format keep` adds.
    pub name: &'static str,
    pub format: Format,
    /// What the output's name asks for. [`Plan::writing`] sets it.
    pub encoding: Encoding,
    pub answer_type: ColumnType,
    /// Whether the results answer no records, so that `extras` are their only columns.
    pub is_sourceless: bool,
    /// Whether the operation reads the answers that are stored beside the puzzles.
    pub reads_answers: bool,
    /// The verdicts that `--only` takes, besides `invalid` and `malformed`. Any other would choose
    /// nothing, in silence.
    pub verdicts: Vec<Verdict>,
    /// More columns for csv, jsonl and Parquet.
    pub extras: Vec<Column>,
    /// The names of the classes that answers fall in. The summary counts them, and `--only` takes
    /// them.
    pub classes: Vec<&'static str>,
    /// More words that `--only` takes. An answer may have any number of them.
    pub tags: Vec<&'static str>,
    /// Print just the source records that this chooses, whatever the format.
    pub only: Option<Only>,
    /// The seed, which the summary gives and a resumed run needs.
    pub seed: Option<u64>,
    /// Whether there is another output, for which the run goes on if nobody reads this one.
    pub outlives_reader: bool,
    /// Whether a record may have any number of results.
    pub has_many_results: bool,
    /// Whether the records that `--skip` passes over go to [`Aggregate::recall`](super::Aggregate).
    pub recalls_skipped: bool,
    /// The command's own options that may differ between a run and its continuation.
    pub neutral_options: &'static [&'static str],
}

/// A choice of verdicts, classes and tags.
#[derive(Clone, Debug, Default)]
pub(crate) struct Only {
    verdicts: Vec<Verdict>,
    classes: Vec<usize>,
    tags: Vec<&'static str>,
}

impl Plan {
    pub fn new(name: &'static str, format: Format, verdicts: &[Verdict]) -> Plan {
        Plan { name, format, verdicts: verdicts.to_vec(), ..Plan::default() }
    }

    pub fn printer(&self) -> Printer<'_> {
        let format = if self.only.is_some() { Format::Records } else { self.format };
        let Plan { encoding, name, answer_type, is_sourceless, .. } = *self;
        Printer { format, encoding, name, answer_type, extras: &self.extras, is_sourceless }
    }

    pub fn answering(self, answer_type: ColumnType) -> Plan {
        Plan { answer_type, ..self }
    }

    /// The plan for an output with this name. It fails if the results cannot take that form.
    pub fn writing(self, path: &Path) -> anyhow::Result<Plan> {
        let encoding = Encoding::of(path).with_context(|| name(path))?;
        let is_filter = self.printer().format == Format::Records;
        ensure!(
            encoding != Encoding::Npy || is_filter || self.answer_type == ColumnType::Grid,
            "{}: an array holds grids, and these answers are none; write .parquet or text",
            name(path)
        );
        Ok(Plan { encoding, ..self })
    }

    /// The plan with the choice that the words of `--only` make, if there are any.
    pub(super) fn choosing(mut self, words: &[String]) -> anyhow::Result<Plan> {
        let verdicts = [&self.verdicts[..], &[Verdict::Invalid, Verdict::Malformed]].concat();
        for word in words {
            let only = self.only.get_or_insert_default();
            let is_meant = |name: &str| name.eq_ignore_ascii_case(word.trim());
            if let Some(&verdict) = verdicts.iter().find(|verdict| is_meant(verdict.word())) {
                only.verdicts.push(verdict);
            } else if let Some(class) = self.classes.iter().position(|class| is_meant(class)) {
                only.classes.push(class);
            } else if let Some(tag) = self.tags.iter().find(|tag| is_meant(tag)) {
                only.tags.push(tag);
            } else {
                let words: Vec<_> = verdicts.iter().map(|verdict| verdict.word()).collect();
                let known = [&words[..], &self.classes, &self.tags].concat().join(", ");
                bail!("--only {}: expected one of {known}", printable(word.as_bytes()));
            }
        }
        Ok(self)
    }
}

impl Only {
    pub fn class(class: usize) -> Only {
        Only { classes: vec![class], ..Only::default() }
    }

    pub(super) fn chooses_tag(&self, tag: &str) -> bool {
        self.tags.contains(&tag)
    }

    pub(super) fn chooses(&self, verdict: Verdict, class: Option<usize>) -> bool {
        self.verdicts.contains(&verdict) || class.is_some_and(|it| self.classes.contains(&it))
    }
}
