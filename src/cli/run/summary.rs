//! The closing summary, as text and as JSON.

use std::fmt;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{HumanCount, HumanFloatCount};
use serde_json::{Map, Value, json};

use super::output_file::Output;
use super::{Figures, Plan, Summary};
use crate::engine::ResolvedEngine;
use crate::input::{PassedOver, printable};
use crate::ops::Verdict;

/// The version of the JSON. Keys may be added without changing it.
const VERSION: u32 = 1;

const BAR_WIDTH: u64 = 30;

/// The groups that the text lists.
const MAX_GROUPS: usize = 50;

pub(super) struct Closing<'a> {
    pub plan: &'a Plan,
    pub summary: &'a Summary,
    /// The command's own figures.
    pub figures: Figures,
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

    fn classes(&self) -> impl Iterator<Item = (&str, u64)> {
        let classes = self.plan.classes.iter().enumerate();
        classes.map(|(class, &name)| (name, self.summary.totals.in_class(class)))
    }

    fn per_second(&self, count: u64) -> f64 {
        count as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    fn per_search(&self, count: u64) -> Option<f64> {
        let searched = self.summary.totals.searched;
        (searched > 0).then(|| count as f64 / searched as f64)
    }

    fn engines(&self, describe: fn(ResolvedEngine) -> &'static str) -> Option<String> {
        let names: Vec<_> = self.summary.engines.iter().copied().map(describe).collect();
        (!names.is_empty()).then(|| names.join("+"))
    }

    /// Writes `--stats-json`. `resume_at` is the `--skip` that continues a run that stopped early.
    pub fn save(
        &self,
        is_complete: bool,
        resume_at: Option<u64>,
        to: Output,
    ) -> anyhow::Result<()> {
        let totals = &self.summary.totals;
        let statuses = self.statuses().map(|(status, count)| (status.to_string(), count.into()));
        let mut summary = json!({
            "version": VERSION,
            "complete": is_complete,
            "skip": resume_at,
            "puzzles": totals.records(),
            "statuses": statuses.collect::<Map<_, _>>(),
            "bytes": totals.bytes,
            "seconds": self.elapsed.as_secs_f64(),
            "puzzles_per_second": self.per_second(totals.records()),
            "megabytes_per_second": self.per_second(totals.bytes) / 1e6,
            "guesses": totals.guesses,
            "guesses_per_puzzle": self.per_search(totals.guesses),
            "no_guess_share": self.per_search(totals.without_guess),
            "engine": self.engines(ResolvedEngine::name),
            "instruction_set": self.engines(ResolvedEngine::instruction_set),
            "threads": self.threads,
            "layouts": self.summary.layouts,
        });
        let PassedOver { lines, empty, .. } = self.summary.passed_over.0;
        summary["passed_over"] =
            json!({"lines": lines, "empty": empty, "first": self.first_passed_over()});
        if !self.plan.classes.is_empty() {
            summary["levels"] = self.classes().collect();
        }
        if self.summary.is_cross_checked {
            summary["cross_check"] = json!({
                "agreed": totals.agreed,
                "disagreed": totals.disagreed,
                "gave_up": totals.unconfirmed,
            });
        }
        self.figures.iter().for_each(|(key, value)| summary[key] = value.clone());
        to.complete_with(&format!("{summary:#}\n"))
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (records, bold) = (self.summary.totals.records(), Style::new().bold());
        let noun = if records == 1 { "puzzle" } else { "puzzles" };
        write!(f, "{bold}{} {noun}{bold:#} in {:.1?}", HumanCount(records), self.elapsed)?;
        self.statuses().enumerate().try_for_each(|(index, (status, count))| {
            let colour =
                if status.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
            let before = if index == 0 { ':' } else { ',' };
            write!(f, "{before} {colour}{} {status}{colour:#}", HumanCount(count))
        })
    }

    fn first_passed_over(&self) -> Option<String> {
        let (passed_over, file) = &self.summary.passed_over;
        passed_over.first.map(|line| format!("{file}:{line}"))
    }

    fn write_passed_over(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.first_passed_over() else { return Ok(()) };
        let PassedOver { lines, empty, .. } = self.summary.passed_over.0;
        let (count, noun) = (HumanCount(lines), if lines == 1 { "line" } else { "lines" });
        let text = match empty {
            0 => format!("{count} {noun}; the first is {first}"),
            _ if empty == lines => format!("{count} empty {noun}; the first is {first}"),
            _ => format!(
                "{count} {noun}, {} of them empty; the first with text is {first}",
                HumanCount(empty)
            ),
        };
        row(f, "passed over", text)
    }

    fn write_histogram(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.classes().map(|(_, count)| count).max().unwrap_or(0).max(1);
        let width = HumanCount(most).to_string().len();
        self.classes().try_for_each(|(name, count)| {
            let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
            row(f, name, format!("{:>width$} {bar}", HumanCount(count).to_string()).trim_end())
        })
    }
}

fn row(f: &mut fmt::Formatter<'_>, label: &str, text: impl fmt::Display) -> fmt::Result {
    let dim = Style::new().dimmed();
    write!(f, "\n  {dim}{label:<12}{dim:#} {text}")
}

fn figure(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => "none".into(),
        _ if value.is_f64() => format!("{:.4}", HumanFloatCount(value.as_f64().unwrap_or(0.0))),
        _ => value.to_string(),
    }
}

/// A row for each object: its `name`, which is the user's text, and then its figures.
fn write_groups(f: &mut fmt::Formatter<'_>, groups: &[Value]) -> fmt::Result {
    for group in groups.iter().take(MAX_GROUPS).filter_map(Value::as_object) {
        let describe =
            |(key, it): (&String, _)| format!("{} {}", key.replace('_', " "), figure(it));
        let figures: Vec<_> = group.iter().filter(|it| it.0 != "name").map(describe).collect();
        let name = printable(figure(&group["name"]).as_bytes());
        row(f, if name.is_empty() { "(empty)" } else { &name }, figures.join(", "))?;
    }
    match groups.len().saturating_sub(MAX_GROUPS) {
        0 => Ok(()),
        more => row(f, "and", format_args!("{more} more groups, which --stats-json lists")),
    }
}

impl fmt::Display for Closing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = &self.summary.totals;
        self.write_headline(f)?;
        if totals.records() == 0 {
            return self.write_passed_over(f);
        }
        self.write_histogram(f)?;
        for (key, value) in &self.figures {
            match value {
                Value::Array(groups) => write_groups(f, groups)?,
                _ => row(f, &key.replace('_', " "), figure(value))?,
            }
        }
        if self.summary.is_cross_checked {
            let [agreed, disagreed, gave_up] =
                [totals.agreed, totals.disagreed, totals.unconfirmed].map(HumanCount);
            let counts = format!("{agreed} agreed, {disagreed} disagreed, {gave_up} gave up");
            row(f, "cross-check", counts)?;
        }
        let rate = self.per_second(totals.records());
        let mut speed =
            format!("{:.*} puzzles a second", 2 * usize::from(rate < 10.0), HumanFloatCount(rate));
        if !self.summary.layouts.is_empty() {
            row(f, "input", self.summary.layouts.join("; "))?;
            self.write_passed_over(f)?;
            speed += &format!(", {:.1} MB a second", self.per_second(totals.bytes) / 1e6);
        }
        let plural = if self.threads == 1 { "" } else { "s" };
        row(f, "speed", format_args!("{speed}, {} thread{plural}", self.threads))?;
        if let (Some(guesses), Some(share)) =
            (self.per_search(totals.guesses), self.per_search(totals.without_guess))
        {
            let share = 100.0 * share;
            row(f, "guesses", format!("{guesses:.2} a puzzle, {share:.1}% solved with no guess"))?;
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
