//! When puzzles stop coming, those that remain share all the lanes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::frontier::Frontier;
use super::kernel::{Kernel, LaneSet};
use super::ledger::{Ledger, Ticket};
use super::tally::{Stop, Tally};
use super::vector::Vector;
use super::{LANES, lend};
use crate::engine::End;

/// The solutions after which a search is likely to last long enough to be worth other threads.
pub(super) const WORTH_LENDING: u64 = 20_000;

/// A round may leave one in this many of its nodes moving. Those cost more here than in a stream.
pub(super) const STRAGGLER_SHARE: usize = 6;

pub(super) struct Unfinished {
    pub ticket: Ticket,
    pub tally: Tally,
    pub frontier: Frontier,
}

/// Runs at most [`LANES`] searches to their ends, unless they are cancelled.
pub(super) fn finish<V: Vector>(
    mut searches: Vec<Unfinished>,
    kernel: &mut Kernel<V>,
    ledger: &mut Ledger,
) {
    while let Some(first) = searches.first_mut() {
        if ledger.cancel.is_set() {
            break;
        }
        if first.tally.solutions >= WORTH_LENDING && lend::has_threads() {
            lend::advance::<V>(&mut first.frontier);
        } else {
            V::enabled(
                #[inline(always)]
                || share_a_round(&mut searches, kernel),
            );
        }
        searches.retain_mut(|search| match search.count::<V>(ledger) {
            Continue(()) => true,
            Break(stop) => {
                ledger.close(search.ticket, search.tally, stop);
                false
            }
        });
    }
    ledger.write_off();
}

/// Gives each search an equal share of the lanes that those before it left.
#[inline(always)]
fn share_a_round<V: Vector>(searches: &mut [Unfinished], kernel: &mut Kernel<V>) {
    let (mut bounds, count) = ([0; LANES + 1], searches.len());
    for (index, search) in searches.iter_mut().enumerate() {
        let used = bounds[index];
        let share = (LANES - used) / (count - index);
        bounds[index + 1] = used + search.frontier.deal(kernel, used..used + share);
    }
    let verdicts = kernel.round(bounds[count] / STRAGGLER_SHARE);
    for (index, Unfinished { tally, frontier, .. }) in searches.iter_mut().enumerate() {
        let (lanes, mut verdicts) = (bounds[index]..bounds[index + 1], verdicts);
        if tally.solutions == 0 {
            // The first solution must be written out, so none may be counted unseen.
            verdicts.twins = LaneSet::EMPTY;
            frontier.note_first_solution(lanes.clone(), kernel, verdicts.solved);
        }
        frontier.collect(lanes, kernel, &verdicts);
    }
}

impl Unfinished {
    /// Counts whatever has reached the front.
    fn count<V: Vector>(&mut self, ledger: &mut Ledger) -> ControlFlow<Stop> {
        while let Some(events) = self.frontier.next_certain() {
            if self.tally.solutions == 0
                && events.has_solution()
                && let Some(solved) = &self.frontier.first_solution
            {
                ledger.keep_solution::<V>(self.ticket, solved);
            }
            self.tally.add(events, &ledger.question)?;
        }
        if self.frontier.is_empty() { Break(Stop::Ended(End::Exhausted)) } else { Continue(()) }
    }
}
