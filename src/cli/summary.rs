//! The closing summary, as text and as JSON.

use std::fmt;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use serde_json::{Map, Value, json};

use super::output::Output;
use crate::batch::{Plan, Report};
use crate::engine::Setup;
use crate::job::status::Status;

/// The version of the JSON. Keys may be added without changing it.
const VERSION: u32 = 1;

const BAR_WIDTH: u64 = 30;

/// Writes `--stats-json`: an object of figures, and the keys that every command has. `resume_at` is
/// the `--skip` that continues a run that stopped early.
pub(super) fn save(mut summary: Value, resume_at: Option<u64>, to: Output) -> anyhow::Result<()> {
    summary["version"] = VERSION.into();
    summary["complete"] = resume_at.is_none().into();
    summary["skip"] = resume_at.into();
    to.complete_with(&format!("{summary:#}\n"))
}

pub(super) struct Summary<'a> {
    pub plan: &'a Plan,
    pub report: &'a Report,
    /// The job's own figures.
    pub figures: Vec<(&'static str, Value)>,
    pub elapsed: Duration,
    pub threads: usize,
}

impl Summary<'_> {
    fn statuses(&self) -> impl Iterator<Item = (Status, u64)> {
        let counts = Status::ALL.map(|status| (status, self.report.totals.with_status(status)));
        counts.into_iter().filter(|&(_, count)| count > 0)
    }

    fn classes(&self) -> impl Iterator<Item = (&str, u64)> {
        let classes = self.plan.classes.iter().enumerate();
        classes.map(|(class, &name)| (name, self.report.totals.in_class(class)))
    }

    fn per_second(&self, count: u64) -> f64 {
        count as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    fn per_search(&self, count: u64) -> Option<f64> {
        let searched = self.report.totals.searched;
        (searched > 0).then(|| count as f64 / searched as f64)
    }

    fn engines(&self, describe: fn(Setup) -> &'static str) -> Option<String> {
        let names: Vec<_> = self.report.engines.iter().copied().map(describe).collect();
        (!names.is_empty()).then(|| names.join("+"))
    }

    fn is_cross_checked(&self) -> bool {
        self.plan.search.is_some_and(|search| search.cross_check.is_some())
    }

    pub fn json(&self) -> Value {
        let totals = &self.report.totals;
        let statuses = self.statuses().map(|(status, count)| (status.to_string(), count.into()));
        let mut summary = json!({
            "puzzles": totals.records(),
            "statuses": statuses.collect::<Map<_, _>>(),
            "bytes": totals.bytes,
            "seconds": self.elapsed.as_secs_f64(),
            "puzzles_per_second": self.per_second(totals.records()),
            "megabytes_per_second": self.per_second(totals.bytes) / 1e6,
            "guesses": totals.guesses,
            "guesses_per_puzzle": self.per_search(totals.guesses),
            "no_guess_share": self.per_search(totals.without_guess),
            "engine": self.engines(Setup::name),
            "instruction_set": self.engines(Setup::instruction_set),
            "threads": self.threads,
            "layouts": self.report.layouts,
        });
        if !self.plan.classes.is_empty() {
            summary["levels"] = self.classes().collect();
        }
        if self.is_cross_checked() {
            summary["cross_check"] = json!({
                "agreed": totals.agreed,
                "disagreed": totals.disagreed,
                "gave_up": totals.unconfirmed,
            });
        }
        self.figures.iter().for_each(|(key, value)| summary[key] = value.clone());
        summary
    }

    fn write_headline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (records, bold) = (self.report.totals.records(), Style::new().bold());
        let noun = if records == 1 { "puzzle" } else { "puzzles" };
        write!(f, "{bold}{} {noun}{bold:#} in {:.1?}", HumanCount(records), self.elapsed)?;
        self.statuses().enumerate().try_for_each(|(index, (status, count))| {
            let colour =
                if status.passed() { AnsiColor::Green } else { AnsiColor::Red }.on_default();
            let before = if index == 0 { ':' } else { ',' };
            write!(f, "{before} {colour}{} {status}{colour:#}", HumanCount(count))
        })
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

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = &self.report.totals;
        self.write_headline(f)?;
        if totals.records() == 0 {
            return Ok(());
        }
        self.write_histogram(f)?;
        for (key, value) in &self.figures {
            row(
                f,
                &key.replace('_', " "),
                value.as_str().map_or_else(|| value.to_string(), String::from),
            )?;
        }
        if self.is_cross_checked() {
            let [agreed, disagreed, gave_up] =
                [totals.agreed, totals.disagreed, totals.unconfirmed].map(HumanCount);
            row(
                f,
                "cross-check",
                format_args!("{agreed} agreed, {disagreed} disagreed, {gave_up} gave up"),
            )?;
        }
        row(f, "input", self.report.layouts.join("; "))?;
        let rate = HumanCount(self.per_second(totals.records()) as u64);
        let megabytes = self.per_second(totals.bytes) / 1e6;
        let threads =
            if self.threads == 1 { "1 thread".into() } else { format!("{} threads", self.threads) };
        row(
            f,
            "speed",
            format_args!("{rate} puzzles a second, {megabytes:.1} MB a second, {threads}"),
        )?;
        if let (Some(guesses), Some(share)) =
            (self.per_search(totals.guesses), self.per_search(totals.without_guess))
        {
            row(
                f,
                "guesses",
                format_args!("{guesses:.2} a puzzle, {:.1}% solved with none", 100.0 * share),
            )?;
        }
        match self.engines(Setup::name).zip(self.engines(Setup::instruction_set)) {
            Some((engine, instructions)) => {
                row(f, "engine", format_args!("{engine} ({instructions})"))
            }
            None => Ok(()),
        }
    }
}
