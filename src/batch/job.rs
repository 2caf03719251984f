//! What a command tells the pipeline.

use std::num::NonZeroU64;
use std::time::Duration;

use super::{Reply, Totals};
use crate::engine::{Cancel, Engine, Question};
use crate::format::{Dialect, Format, Printer, Record, Records};
use crate::grid::Shape;
use crate::job::status::Status;

/// What a command does with each record.
pub(crate) trait Job: Sync {
    /// Scratch space, one for each thread.
    type State: Default;

    /// How long a chunk should take: long enough to make the locks free, and short enough that
    /// threads finish together.
    const CHUNK_TIME: Duration = Duration::from_millis(2);

    /// The statuses that `--only` takes, besides `invalid` and `malformed`. Any other would choose
    /// nothing, in silence.
    fn statuses(&self) -> &[Status];

    /// Refuses puzzles that the command cannot serve. It is asked before any are searched.
    fn accept(&self, _dialect: &Dialect, _shape: Shape) -> anyhow::Result<()> {
        Ok(())
    }

    /// Sees a whole chunk, after its search and before its records are answered. Slow work should
    /// watch `cancel`: once that is set, the answers are not asked for.
    fn prepare(&self, _state: &mut Self::State, _records: &Records<'_>, _cancel: &Cancel) {}

    /// Answers a record that is not malformed. If the plan has a search, the givens do not clash
    /// either; if it has none, see [`Reply::invalid`].
    fn answer(&self, state: &mut Self::State, record: Record<'_>, reply: Reply<'_>);

    /// The serial stage: says which of a chunk's [offered](Reply::offer) records to print, given
    /// their keys. Calls come one at a time, in input order.
    fn sift(&self, keys: &[&[u8]]) -> Vec<bool> {
        vec![true; keys.len()]
    }

    /// A last check, after a run that reached the end of its input.
    fn finish(&self, _totals: &Totals) -> anyhow::Result<()> {
        Ok(())
    }

    /// More figures for the summary, by their keys in its JSON.
    fn figures(&self, _totals: &Totals) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }
}

/// What stays the same for a whole run.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// What the answer is called, in the field that `--format keep` adds.
    pub name: &'static str,
    pub format: Format,
    /// The search that each puzzle gets before the job sees it.
    pub search: Option<Search>,
    /// The names of more columns for csv and jsonl.
    pub extras: Vec<String>,
    /// The names of the classes that answers fall in. The summary counts them, and `--only` takes
    /// them.
    pub classes: Vec<&'static str>,
    /// Print just the source records that this chooses, whatever the format.
    pub only: Option<Only>,
}

impl Plan {
    pub fn new(name: &'static str, format: Format) -> Plan {
        Plan { name, format, search: None, extras: vec![], classes: vec![], only: None }
    }

    pub(super) fn printer(&self) -> Printer<'_> {
        let format = if self.only.is_some() { Format::Records } else { self.format };
        Printer { format, name: self.name, extras: &self.extras }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub engine: Engine,
    pub question: Question,
    pub cross_check: Option<SecondOpinion>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SecondOpinion {
    pub engine: Engine,
    /// Ask about the first record, and then one in this many.
    pub every: NonZeroU64,
}

/// A choice of statuses and classes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Only {
    pub statuses: Vec<Status>,
    pub classes: Vec<usize>,
}

impl Only {
    pub(super) fn chooses(&self, status: Status, class: Option<usize>) -> bool {
        self.statuses.contains(&status) || class.is_some_and(|class| self.classes.contains(&class))
    }
}
