//! What a command adds to its operation.

use super::{Reply, Totals};
use crate::input::File;
use crate::ops::{Operation, Verdict};

/// How the results of an operation print. It runs on every thread.
pub(crate) trait Presenter<O: Operation>: Aggregate {
    fn present(&self, result: O::Output<'_>, reply: Reply<'_>);

    /// Answers a record that has no result. An invalid or malformed one comes with its cause.
    fn present_failure(&self, verdict: Verdict, _cause: Option<&str>, reply: Reply<'_>) {
        reply.send(verdict.into());
    }

    /// Refuses a file that the command cannot serve.
    fn accept(&self, _file: &File) -> anyhow::Result<()> {
        Ok(())
    }
}

/// Figures for the summary, by their keys in its JSON.
pub(crate) type Figures = Vec<(&'static str, serde_json::Value)>;

/// What a command does with its results as a whole.
pub(crate) trait Aggregate: Sync {
    /// Takes what was [attached](Reply::attach) to each record, one at a time and in input order,
    /// and says whether to print that record.
    fn in_order(&self, _attachment: &[u8]) -> anyhow::Result<bool> {
        Ok(true)
    }

    /// Takes what was attached to each skipped record, if the plan asks for those.
    fn recall(&self, _attachment: &[u8]) {}

    /// The last step of a run that reached the end of its input.
    fn finish(&self, _totals: &Totals) -> anyhow::Result<()> {
        Ok(())
    }

    fn figures(&self, _totals: &Totals) -> Figures {
        Vec::new()
    }
}

/// The presenter of the commands that keep no state of their own.
pub(crate) struct Plain;

impl Aggregate for Plain {}
