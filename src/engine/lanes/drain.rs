//! When puzzles stop coming, those that remain share all the lanes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::fate::Fates;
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
        let advanced = if first.tally.solutions >= WORTH_LENDING && lend::has_threads() {
            lend::advance::<V>(&mut first.frontier);
            1
        } else {
            V::enabled(
                #[inline(always)]
                || share_a_round(&mut searches, kernel),
            )
        };
        let has_ended = |search: &mut Unfinished| {
            let stop = search.count::<V>(ledger).break_value();
            stop.map(|stop| ledger.close(search.ticket, search.tally, stop)).is_some()
        };
        searches.extract_if(..advanced, has_ended).for_each(drop);
    }
    ledger.write_off();
}

/// Advances the first searches by a round, and returns how many.
#[inline(always)]
fn share_a_round<V: Vector>(searches: &mut [Unfinished], kernel: &mut Kernel<V>) -> usize {
    let (mut bounds, mut served, total) = ([0; LANES + 1], 0, searches.len());
    while served < total && bounds[served] < LANES {
        let (search, used) = (&mut searches[served], bounds[served]);
        let share = ((LANES - used) / (total - served)).max(search.appetite()).min(LANES - used);
        served += 1;
        bounds[served] = used + search.frontier.deal(kernel, used..used + share);
    }
    let mut verdicts = kernel.round(bounds[served] / STRAGGLER_SHARE);
    let lanes_of = |index: usize| bounds[index]..bounds[index + 1];
    for (index, Unfinished { tally, frontier, .. }) in searches[..served].iter_mut().enumerate() {
        if tally.solutions == 0 {
            // The first solution must be written out, so none may be counted unseen.
            verdicts.twins = verdicts.twins - LaneSet::range(lanes_of(index));
            frontier.note_first_solution(lanes_of(index), kernel, verdicts.solved);
        }
    }
    let fates = Fates::new(verdicts);
    for (index, search) in searches[..served].iter_mut().enumerate() {
        search.frontier.collect(lanes_of(index), kernel, &fates);
    }
    served
}

impl Unfinished {
    /// The lanes that the search takes even if others must wait, since a round costs less when few
    /// share it. Work ahead of its turn is in vain while a search is only diving to a first
    /// solution, so this starts after such a dive and grows with the work so far.
    fn appetite(&self) -> usize {
        const DIVE: u64 = 32;
        (self.tally.guesses.saturating_sub(DIVE) / 2).clamp(1, LANES as u64 / 4) as usize
    }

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
