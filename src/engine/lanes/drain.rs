//! When puzzles stop coming, those that remain share all the lanes.

use std::ops::ControlFlow::{self, Break, Continue};

use super::counts::{Counts, Stop};
use super::frontier::{Frontier, pace};
use super::in_flight::{InFlight, PuzzleId};
use super::kernel::Kernel;
use super::lane_result::LaneResults;
use super::lend;
use super::node::Node;
use crate::engine::vector::{LANES, Vector};
use crate::engine::{End, Question, pool_threads};

/// The solutions after which a search is likely to last long enough to be worth other threads.
pub(super) const WORTH_LENDING: u64 = 20_000;

pub(super) struct Unfinished {
    pub id: PuzzleId,
    pub counts: Counts,
    pub frontier: Frontier,
    has_ended: bool,
}

/// Runs at most [`LANES`] searches to their ends, unless they are cancelled.
#[inline(always)]
pub(super) fn finish<V: Vector>(
    mut searches: Vec<Unfinished>,
    spare: &mut Vec<Frontier>,
    kernel: &mut Kernel<V>,
    in_flight: &mut InFlight,
) {
    let question = in_flight.question;
    while let Some(first) = searches.first_mut() {
        if in_flight.cancel.is_set() {
            break;
        }
        let advanced =
            if first.counts.solutions >= WORTH_LENDING.max(question.kept) && pool_threads() > 1 {
                lend::advance::<V>(&mut first.frontier);
                1
            } else {
                advance(&mut searches, kernel, question.kept)
            };
        for search in &mut searches[..advanced] {
            let id = search.id;
            let flow = search.count(
                &question,
                #[inline(always)]
                |nth, solved| in_flight.keep_solution::<V>(id, nth, solved),
            );
            if let Break(stop) = flow {
                in_flight.close(id, search.counts, stop);
            }
        }
        remove_ended(&mut searches, advanced, spare);
    }
}

/// Removes those of the first searches that have ended, and keeps their small frontiers as `spare`.
pub(super) fn remove_ended(
    searches: &mut Vec<Unfinished>,
    first: usize,
    spare: &mut Vec<Frontier>,
) {
    let ended = searches.extract_if(..first, |it| it.has_ended);
    spare.extend(ended.map(|it| it.frontier).filter(Frontier::is_small));
}

/// Advances the first searches by a round, and returns how many. Each keeps so many solutions.
#[inline(never)]
pub(super) fn advance<V: Vector>(
    searches: &mut [Unfinished],
    kernel: &mut Kernel<V>,
    kept: u64,
) -> usize {
    V::enabled(
        #[inline(always)]
        || share_a_round(searches, kernel, kept),
    )
}

#[inline(always)]
fn share_a_round<V: Vector>(
    searches: &mut [Unfinished],
    kernel: &mut Kernel<V>,
    kept: u64,
) -> usize {
    let (mut bounds, mut served, total) = ([0; LANES + 1], 0, searches.len());
    while served < total && bounds[served] < LANES {
        let (search, used) = (&mut searches[served], bounds[served]);
        let share = search.lanes((LANES - used) / (total - served)).min(LANES - used);
        served += 1;
        bounds[served] = used + search.frontier.load(kernel, used..used + share);
    }
    let verdicts = kernel.round(pace(bounds[served]));
    let lanes_of = |index: usize| bounds[index]..bounds[index + 1];
    for (index, Unfinished { counts, frontier, .. }) in searches[..served].iter_mut().enumerate() {
        if counts.solutions < kept {
            frontier.note_solutions(lanes_of(index), kernel, &verdicts);
        }
    }
    let results = LaneResults::new(verdicts);
    for (index, search) in searches[..served].iter_mut().enumerate() {
        search.frontier.collect(lanes_of(index), kernel, &results);
    }
    served
}

impl Unfinished {
    pub fn new(id: PuzzleId, counts: Counts, frontier: Frontier) -> Unfinished {
        Unfinished { id, counts, frontier, has_ended: false }
    }

    /// The lanes that the search gets, where an equal share would be `equal`.
    ///
    /// A search that goes straight down to a solution never needs its other branches, so it gets
    /// few until it has made as many guesses as such a descent takes. A longer search gets some even
    /// if others must wait, since a round costs less when few share it.
    fn lanes(&self, equal: usize) -> usize {
        const DESCENT: u64 = 32;
        let beyond = self.counts.guesses.saturating_sub(DESCENT).min(LANES as u64) as usize;
        equal.clamp((beyond / 2).clamp(1, LANES / 4), 4 + 2 * beyond)
    }

    /// Counts whatever has reached the front, and passes each kept solution on with its number.
    #[inline(always)]
    pub fn count(
        &mut self,
        question: &Question,
        mut keep: impl FnMut(u64, &Node),
    ) -> ControlFlow<Stop> {
        while let Some(events) = self.frontier.next_certain() {
            let before = self.counts.solutions;
            let flow = self.counts.add(events, question);
            for nth in before..self.counts.solutions.min(question.kept) {
                keep(nth, &self.frontier.solutions.pop().expect("each kept solution was noted"));
            }
            self.has_ended = flow.is_break();
            flow?;
        }
        self.has_ended = self.frontier.is_empty();
        if self.has_ended { Break(Stop::Ended(End::Exhausted)) } else { Continue(()) }
    }
}
