//! What a command adds to its operation.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Findings, Identity, Reply, Totals};
use crate::input::File;
use crate::ops::{Operation, Verdict};
use crate::output::Schema;

/// A command that answers records.
pub(crate) trait Command: Sync {
    type Operation: Operation;

    /// What it adds up, besides the [`Totals`] that every command has.
    type Sums: Sums;

    /// Whether its answer to a record depends on the records before, which no checkpoint holds. Any
    /// that are passed over are then answered all the same.
    const REMEMBERS: bool = false;

    fn operation(&self) -> &Self::Operation;

    fn schema(&self) -> Schema;

    /// The statuses that `--only` takes, besides `invalid` and `malformed`. Any other would choose
    /// nothing, in silence.
    fn verdicts(&self) -> &[Verdict];

    /// More words that `--only` takes. See [`Reply::classify`].
    fn classes(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// Refuses a file that the command cannot serve.
    fn accept(&self, _file: &File) -> anyhow::Result<()> {
        Ok(())
    }

    /// Prints the result for one record. This runs on every thread.
    fn present(
        &self,
        result: <Self::Operation as Operation>::Output<'_>,
        reply: Reply<'_, Self::Sums>,
    );

    /// Answers a record that has no result. An invalid or malformed one comes with its cause.
    #[inline(always)]
    fn present_failure(
        &self,
        verdict: Verdict,
        _cause: Option<&str>,
        reply: Reply<'_, Self::Sums>,
    ) {
        reply.send(verdict.into());
    }

    /// Takes what was [attached](Reply::attach) to some records, in input order, and says whether to
    /// print each. `sums` are those of the same records.
    fn in_order<'a>(
        &self,
        attachments: impl Iterator<Item = &'a [u8]>,
        _sums: &mut Self::Sums,
    ) -> anyhow::Result<Vec<bool>> {
        Ok(attachments.map(|_| true).collect())
    }

    /// The last step of a run that reached the end of its input, which had so many `records`.
    fn finish(&self, _records: u64, _totals: &Totals, _sums: &Self::Sums) -> anyhow::Result<()> {
        Ok(())
    }

    /// What the summary says of the results, and any doubt that they leave.
    fn conclude(&self, _totals: &Totals, _sums: &Self::Sums, _findings: &mut Findings) {}

    /// Adds whatever shapes the results, and is neither a record nor on the command line.
    fn identify(&self, _identity: &mut Identity) {}

    /// Whether there is another output, for which the run goes on if nobody reads the results.
    fn outlives_reader(&self) -> bool {
        false
    }
}

/// Figures that add up over records. A checkpoint stores them, so their fields are a file format.
pub(crate) trait Sums: Default + Send + Serialize + DeserializeOwned {
    fn add(&mut self, more: Self);
}

impl Sums for () {
    fn add(&mut self, (): ()) {}
}
