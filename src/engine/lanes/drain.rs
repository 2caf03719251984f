//! When puzzles stop coming, those that remain share all the lanes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::counts::{Counts, Stop};
use super::frontier::{Frontier, pace};
use super::in_flight::{InFlight, PuzzleId};
use super::kernel::{Kernel, LaneSet};
use super::lane_result::LaneResults;
use super::lend;
use super::vector::{LANES, Vector};
use crate::engine::End;

/// The solutions after which a search is likely to last long enough to be worth other threads.
pub(super) const WORTH_LENDING: u64 = 20_000;

pub(super) struct Unfinished {
    pub id: PuzzleId,
    pub counts: Counts,
    pub frontier: Frontier,
}

/// Runs at most [`LANES`] searches to their ends, unless they are cancelled.
pub(super) fn finish<V: Vector>(
    mut searches: Vec<Unfinished>,
    kernel: &mut Kernel<V>,
    in_flight: &mut InFlight,
) {
    while let Some(first) = searches.first_mut() {
        if in_flight.cancel.is_set() {
            break;
        }
        let advanced = if first.counts.solutions >= WORTH_LENDING && lend::has_threads() {
            lend::advance::<V>(&mut first.frontier);
            1
        } else {
            V::enabled(
                #[inline(always)]
                || share_a_round(&mut searches, kernel),
            )
        };
        let has_ended = |search: &mut Unfinished| {
            let stop = search.count::<V>(in_flight).break_value();
            stop.map(|stop| in_flight.close(search.id, search.counts, stop)).is_some()
        };
        searches.extract_if(..advanced, has_ended).for_each(drop);
    }
    in_flight.abandon_unfinished();
}

/// Advances the first searches by a round, and returns how many.
#[inline(always)]
fn share_a_round<V: Vector>(searches: &mut [Unfinished], kernel: &mut Kernel<V>) -> usize {
    let (mut bounds, mut served, total) = ([0; LANES + 1], 0, searches.len());
    while served < total && bounds[served] < LANES {
        let (search, used) = (&mut searches[served], bounds[served]);
        let share = ((LANES - used) / (total - served)).max(search.min_lanes()).min(LANES - used);
        served += 1;
        bounds[served] = used + search.frontier.load(kernel, used..used + share);
    }
    let mut verdicts = kernel.round(pace(bounds[served]));
    let lanes_of = |index: usize| bounds[index]..bounds[index + 1];
    for (index, Unfinished { counts, frontier, .. }) in searches[..served].iter_mut().enumerate() {
        if counts.solutions == 0 {
            // The first solution must be written out, so none may be counted unseen.
            verdicts.twins = verdicts.twins - LaneSet::range(lanes_of(index));
            frontier.note_first_solution(lanes_of(index), kernel, verdicts.solved);
        }
    }
    let results = LaneResults::new(verdicts);
    for (index, search) in searches[..served].iter_mut().enumerate() {
        search.frontier.collect(lanes_of(index), kernel, &results);
    }
    served
}

impl Unfinished {
    /// The lanes that the search gets even if others must wait: a round costs less when few share
    /// it. A search that goes straight down to a solution never needs its other branches, so the
    /// number starts to grow only after as many guesses as such a descent takes.
    fn min_lanes(&self) -> usize {
        const DESCENT: u64 = 32;
        (self.counts.guesses.saturating_sub(DESCENT) / 2).clamp(1, LANES as u64 / 4) as usize
    }

    /// Counts whatever has reached the front.
    fn count<V: Vector>(&mut self, in_flight: &mut InFlight) -> ControlFlow<Stop> {
        while let Some(events) = self.frontier.next_certain() {
            if self.counts.solutions == 0
                && events.has_solution()
                && let Some(solved) = &self.frontier.first_solution
            {
                in_flight.keep_solution::<V>(self.id, solved);
            }
            self.counts.add(events, &in_flight.question)?;
        }
        if self.frontier.is_empty() { Break(Stop::Ended(End::Exhausted)) } else { Continue(()) }
    }
}
