//! The closing summary, as text and as JSON.

use std::fmt;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, HumanFloatCount};
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Totals;
use super::output_file::Output;
use super::sink::PartSource;
use crate::cli::Exit;
use crate::engine::ResolvedEngine;
use crate::input::{Inputs, LeftOut, PassedOver};
use crate::ops::Verdict;

/// The version of the JSON. Keys may be added without changing it.
const VERSION: u32 = 1;

const BAR_WIDTH: u64 = 30;

/// What the sink has seen of a job.
#[derive(Default)]
pub(crate) struct Summary {
    pub totals: Totals,
    /// The records whose results this run wrote.
    pub written: u64,
    /// The exit code that failures which are not in the totals call for.
    pub(super) least_exit: Exit,
    pub(super) is_cross_checked: bool,
    /// The time spent cutting the input, and in the sink apart from its write calls.
    pub(super) serial_time: [Duration; 2],
    /// The bytes of input, after any decompression.
    bytes: u64,
    /// The records that this run answered, and their bytes.
    answered: (u64, u64),
    /// What was decided about the files, without repeats.
    layouts: Vec<String>,
    /// The lines that were neither records nor headers, and the file of the first.
    passed_over: (PassedOver, String),
    /// The engines that searched, without repeats.
    engines: Vec<ResolvedEngine>,
    /// The files whose count line is wrong: each one's name, count, and number of records.
    miscounts: Vec<(String, u64, u64)>,
}

impl Summary {
    /// Takes in a part that `answered` so many records, or else `skipped` so many.
    pub(super) fn note(
        &mut self,
        source: &Option<PartSource>,
        engine: Option<ResolvedEngine>,
        answered: u64,
        skipped: u64,
    ) {
        let is_new =
            |new: &ResolvedEngine| self.engines.iter().all(|it| it.engine() != new.engine());
        self.engines.extend(engine.filter(is_new));
        self.answered.0 += answered;
        let Some(PartSource { file, ends_file, bytes, passed_over }) = source else { return };
        self.bytes += bytes;
        self.answered.1 += if answered > 0 { *bytes } else { 0 };
        if answered + skipped > 0 && !self.layouts.contains(&file.layout) {
            self.layouts.push(file.layout.clone());
        }
        if self.passed_over.0.add(*passed_over) {
            self.passed_over.1.clone_from(&file.name);
        }
        if let Some((stated, found)) = ends_file.then(|| file.miscount()).flatten() {
            self.miscounts.push((file.name.clone(), stated, found));
        }
    }

    /// Adds what there is to say of any job. An earlier run answered the first `inherited` records.
    pub(super) fn conclude(&self, inputs: &Inputs, inherited: u64, findings: &mut Findings) {
        if inherited > 0 {
            findings.count("resumed_after", "resumed after", inherited);
        }
        if self.is_cross_checked {
            self.conclude_cross_check(findings);
        }
        findings.figure("layouts", self.layouts.clone());
        if !self.layouts.is_empty() {
            findings.row("input", self.layouts.join("; "));
        }
        let (PassedOver { lines, empty, first }, file) = &self.passed_over;
        let first = first.map(|line| format!("{file}:{line}"));
        findings.figure("passed_over", json!({"lines": lines, "empty": empty, "first": first}));
        if let Some(first) = first {
            let count = count_of(*lines, "line");
            findings.row(
                "passed over",
                match empty {
                    0 => format!("{count}; the first is {first}"),
                    _ if empty == lines => {
                        format!("{}; the first is {first}", count_of(*lines, "empty line"))
                    }
                    _ => format!(
                        "{count}, {} of them empty; the first with text is {first}",
                        HumanCount(*empty)
                    ),
                },
            );
        }
        let LeftOut { files, first } = inputs.left_out.lock().unwrap().clone();
        findings.figure("left_out", json!({"files": files, "first": first}));
        if let Some(first) = first {
            findings.row(
                "left out",
                format!("{} with no data; the first is {first}", count_of(files, "file")),
            );
        }
        for (file, stated, found) in &self.miscounts {
            findings.doubt(format!(
                "{file}: the count line says {stated}, but there are {found} records"
            ));
        }
    }

    fn conclude_cross_check(&self, findings: &mut Findings) {
        let Totals { confirmed, disagreed, unconfirmed, .. } = &self.totals;
        let agreed: u64 = confirmed.values().sum();
        findings.figure(
            "cross_check",
            json!({"agreed": agreed, "disagreed": disagreed, "gave_up": unconfirmed}),
        );
        findings.figure("confirmed_by", json!(confirmed));
        let [agreed, disagreed, gave_up] = [agreed, *disagreed, *unconfirmed].map(HumanCount);
        findings.row(
            "cross-check",
            format!("{agreed} agreed, {disagreed} disagreed, {gave_up} gave up"),
        );
        if !confirmed.is_empty() {
            let each = confirmed
                .iter()
                .map(|(engine, &count)| format!("{} by {engine}", HumanCount(count)));
            findings.row("confirmed", each.format(", ").to_string());
        }
        if *unconfirmed > 0 {
            findings.doubt(format!(
                "no second engine confirmed {}, since a search ran out of guesses",
                count_of(*unconfirmed, "answer")
            ));
        }
    }
}

/// What a summary says besides the statuses and the speed.
#[derive(Default)]
pub(crate) struct Findings {
    figures: Map<String, Value>,
    rows: Vec<(String, String)>,
    /// Why the results may not be all that was asked for, or may not be right. Each is said even
    /// under `-q`, and keeps the run from passing.
    pub(super) doubts: Vec<String>,
}

impl Findings {
    /// Adds a key to the JSON.
    pub fn figure(&mut self, key: &str, value: impl Into<Value>) {
        self.figures.insert(key.into(), value.into());
    }

    /// Adds a row to the text. Both parts must be safe to print.
    pub fn row(&mut self, label: &str, text: String) {
        self.rows.push((label.into(), text));
    }

    /// Adds a number to both.
    pub fn count(&mut self, key: &str, label: &str, count: u64) {
        self.figure(key, count);
        self.row(label, HumanCount(count).to_string());
    }

    /// Adds the seed that repeats the run.
    pub fn seed(&mut self, seed: u64) {
        self.figure("seed", seed);
        self.row("seed", seed.to_string());
    }

    /// Adds the number of records in each of some classes.
    pub fn histogram(&mut self, classes: &[&str], counts: &[u64]) {
        let counts =
            || classes.iter().copied().zip(counts.iter().copied().chain(std::iter::repeat(0)));
        self.figure("levels", counts().collect::<Value>());
        let most = counts().map(|(_, count)| count).max().unwrap_or(0).max(1);
        let width = HumanCount(most).to_string().len();
        for (class, count) in counts() {
            let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
            self.row(
                class,
                format!("{:>width$} {bar}", HumanCount(count).to_string()).trim_end().into(),
            );
        }
    }

    pub fn doubt(&mut self, doubt: String) {
        self.doubts.push(doubt);
    }
}

/// As in `1 puzzle` and `2,000 puzzles`.
pub(crate) fn count_of(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// It is rounded down, so that only the whole is 100%.
pub(crate) fn percentage(part: u64, whole: u64) -> String {
    let hundredths = u128::from(part) * 10_000 / u128::from(whole.max(1));
    format!("{}%", hundredths as f64 / 100.0)
}

pub(super) struct Closing<'a> {
    pub summary: &'a Summary,
    pub findings: &'a Findings,
    pub elapsed: Duration,
    pub threads: usize,
}

impl Closing<'_> {
    fn statuses(&self) -> impl Iterator<Item = (Verdict, u64)> {
        let mut verdicts = Verdict::ALL.to_vec();
        verdicts.sort_by_key(|verdict| !verdict.passed());
        let counts = verdicts.into_iter().map(|it| (it, self.summary.totals.with_verdict(it)));
        counts.filter(|&(_, count)| count > 0)
    }

    /// The puzzles and the megabytes that this run answered in a second.
    fn speed(&self) -> (f64, f64) {
        let ((records, bytes), seconds) =
            (self.summary.answered, self.elapsed.as_secs_f64().max(1e-9));
        (records as f64 / seconds, bytes as f64 / seconds / 1e6)
    }

    fn per_search(&self, count: u64) -> Option<f64> {
        let searched = self.summary.totals.searched;
        (searched > 0).then(|| count as f64 / searched as f64)
    }

    fn engines(&self, describe: fn(ResolvedEngine) -> &'static str) -> Option<String> {
        let names: Vec<_> = self.summary.engines.iter().copied().map(describe).collect();
        (!names.is_empty()).then(|| names.join("+"))
    }

    /// Writes `--stats-json`. `next_skip` is the `--skip` that continues a run that stopped early.
    pub fn save(
        &self,
        is_complete: bool,
        next_skip: Option<u64>,
        to: Output,
    ) -> anyhow::Result<()> {
        let Summary { totals, bytes, serial_time: [source, sink], .. } = self.summary;
        let statuses = self.statuses().map(|(status, count)| (status.to_string(), count.into()));
        let mut summary = json!({
            "version": VERSION,
            "complete": is_complete,
            "skip": next_skip,
            "puzzles": totals.records(),
            "statuses": statuses.collect::<Map<_, _>>(),
            "bytes": bytes,
            "seconds": self.elapsed.as_secs_f64(),
            "serial_seconds": {"source": source.as_secs_f64(), "sink": sink.as_secs_f64()},
            "puzzles_per_second": self.speed().0,
            "megabytes_per_second": self.speed().1,
            "guesses": totals.guesses,
            "guesses_per_puzzle": self.per_search(totals.guesses),
            "no_guess_share": self.per_search(totals.without_guess),
            "engine": self.engines(ResolvedEngine::name),
            "instruction_set": self.engines(ResolvedEngine::instruction_set),
            "threads": self.threads,
        });
        self.findings.figures.iter().for_each(|(key, value)| summary[key] = value.clone());
        to.complete_with(&format!("{summary:#}\n"))
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (puzzles, bold) =
            (count_of(self.summary.totals.records(), "puzzle"), Style::new().bold());
        write!(f, "{bold}{puzzles}{bold:#} in {:.1?}", self.elapsed)?;
        self.statuses().enumerate().try_for_each(|(index, (status, count))| {
            let colour =
                if status.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
            let before = if index == 0 { ':' } else { ',' };
            write!(f, "{before} {colour}{} {status}{colour:#}", HumanCount(count))
        })
    }
}

fn row(f: &mut fmt::Formatter<'_>, label: &str, text: impl fmt::Display) -> fmt::Result {
    let dim = Style::new().dimmed();
    write!(f, "\n  {dim}{label:<13}{dim:#} {text}")
}

impl fmt::Display for Closing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = &self.summary.totals;
        self.write_headline(f)?;
        self.findings.rows.iter().try_for_each(|(label, text)| row(f, label, text))?;
        let (puzzles, megabytes) = self.speed();
        if puzzles > 0.0 {
            let mut speed = format!(
                "{:.*} puzzles a second",
                2 * usize::from(puzzles < 10.0),
                HumanFloatCount(puzzles)
            );
            if megabytes > 0.0 {
                speed += &format!(", {megabytes:.1} MB a second");
            }
            row(f, "speed", format_args!("{speed}, {}", count_of(self.threads as u64, "thread")))?;
        }
        if let Some(guesses) = self.per_search(totals.guesses) {
            let share = percentage(totals.without_guess, totals.searched);
            row(f, "guesses", format!("{guesses:.2} a puzzle, {share} solved with no guess"))?;
        }
        match self.engines(ResolvedEngine::name).zip(self.engines(ResolvedEngine::instruction_set))
        {
            Some((engine, instructions)) => {
                row(f, "engine", format_args!("{engine} ({instructions})"))
            }
            None => Ok(()),
        }
    }
}
