//! The commands that print any number of grids for a record, each as an answer of its own.

use serde::{Deserialize, Serialize};

use crate::cli::run::{Command, Findings, Reply, Sums, Totals, count_of};
use crate::ops::{Failure, Listed, Listing, Operation, Verdict};
use crate::output::{Answer, ResultColumn, Schema, Value, ValueType};

/// The grids that are listed for a puzzle, unless `--limit` says otherwise.
pub(super) const DEFAULT_LIMIT: u64 = 1_000_000;

pub(super) struct List<O> {
    pub operation: O,
    /// What each grid is called.
    pub name: &'static str,
    /// The status of a success.
    pub verdict: Verdict,
    /// Whether the user asked for no more than the limit that the operation has.
    pub is_limit_given: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct ListSums {
    results: u64,
    /// The puzzles whose lists reached the limit.
    at_limit: u64,
}

impl Sums for ListSums {
    fn add(&mut self, more: ListSums) {
        self.results += more.results;
        self.at_limit += more.at_limit;
    }
}

impl<O: for<'a> Operation<Output<'a> = Listing<'a>> + 'static> Command for List<O> {
    type Operation = O;
    type Sums = ListSums;

    fn operation(&self) -> &O {
        &self.operation
    }

    fn schema(&self) -> Schema {
        let extras = vec![ResultColumn::new("number", ValueType::Integer)];
        Schema { extras, is_list: true, ..Schema::new(self.name, ValueType::Grid) }
    }

    fn verdicts(&self) -> &[Verdict] {
        &[]
    }

    fn present(&self, listing: Listing<'_>, mut reply: Reply<'_, ListSums>) {
        let mut results = 0;
        // A slow list is shown as it grows. A quick one stays whole, so an interrupt cannot cut it.
        let mut due = reply.ticks() + 2;
        let listed = listing.for_each(|cells| {
            results += 1;
            let extras = &[Value::Number(results)];
            reply.print(Answer { extras, ..Answer::new(self.verdict, Value::Grid(cells)) });
            if reply.ticks() >= due {
                reply.flush();
                due = reply.ticks() + 1;
            }
        });
        if listed == Err(Failure::Cancelled) || reply.is_cut_short() {
            return reply.abandon();
        }
        reply
            .sums()
            .add(ListSums { results, at_limit: (listed == Ok(Listed::ReachedLimit)).into() });
        match listed {
            Ok(_) => reply.end(self.verdict),
            Err(failure) => reply.send(failure.verdict().into()),
        }
    }

    fn conclude(
        &self,
        _: &Totals,
        &ListSums { results, at_limit }: &ListSums,
        findings: &mut Findings,
    ) {
        findings.count("results", "results", results);
        findings.figure("at_limit", at_limit);
        let puzzles = count_of(at_limit, "puzzle");
        if at_limit > 0 && self.is_limit_given {
            findings.row(
                "at the limit",
                format!("{puzzles} reached --limit, and may have more results"),
            );
        } else if at_limit > 0 {
            findings.doubt(format!(
                "{puzzles} reached the default --limit of {DEFAULT_LIMIT}, and may have more results; \
                 give a limit, or 0 for none"
            ));
        }
    }
}
