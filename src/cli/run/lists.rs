//! Printing any number of grids for a record, each as an answer of its own.

use super::{Aggregate, Figures, Plan, Presenter, Reply, Totals, say};
use crate::ops::{Failure, Listed, Listing, Operation, Verdict};
use crate::output::{Answer, ColumnType, Value};

/// The sums.
const RESULTS: usize = 0;
const AT_LIMIT: usize = 1;

/// The verdict of a success.
pub(crate) struct Lists(pub Verdict);

impl Plan {
    /// The plan for a command that has [`Lists`] for its presenter.
    pub fn listing(self) -> Plan {
        let extras = vec![("number".into(), ColumnType::Integer)];
        Plan { has_many_results: true, extras, ..self.answering(ColumnType::Grid) }
    }
}

impl<O: for<'a> Operation<Output<'a> = Listing<'a>> + 'static> Presenter<O> for Lists {
    fn present(&self, listing: Listing<'_>, mut reply: Reply<'_>) {
        // A slow list is shown as it grows. A quick one stays whole, so an interrupt cannot cut it.
        let (mut count, mut due) = (0, reply.monitor.ticks() + 2);
        let listed = listing.for_each(|cells| {
            count += 1;
            reply.print(Answer {
                extras: &[Value::Number(count)],
                ..Answer::new(self.0, Value::Grid(cells))
            });
            if reply.monitor.ticks() >= due {
                reply.flush();
                due = reply.monitor.ticks() + 1;
            }
        });
        if listed == Err(Failure::Cancelled) || reply.part.is_cut_short {
            return reply.abandon();
        }
        reply.part.totals.add_to_sum(RESULTS, count);
        reply.part.totals.add_to_sum(AT_LIMIT, (listed == Ok(Listed::ReachedLimit)).into());
        match listed {
            Ok(_) => reply.end(self.0),
            Err(failure) => reply.send(failure.verdict().into()),
        }
    }
}

impl Aggregate for Lists {
    /// The output does not show that a list was cut off, so this is said even under `-q`.
    fn finish(&self, totals: &Totals) -> anyhow::Result<()> {
        if let count @ 1.. = totals.sum(AT_LIMIT) {
            let noun = if count == 1 { "puzzle" } else { "puzzles" };
            say(&format!(
                "ninefold: warning: {count} {noun} reached --limit, and may have more results"
            ));
        }
        Ok(())
    }

    fn figures(&self, totals: &Totals) -> Figures {
        vec![("results", totals.sum(RESULTS).into()), ("at_limit", totals.sum(AT_LIMIT).into())]
    }
}
