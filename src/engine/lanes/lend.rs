//! One search on many threads: each advances pieces cut from the front of its frontier.
//!
//! The pieces go back in order, so the result is still that of a sequential search. They do not
//! bring back solutions, so only a search that keeps no more may be lent.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::events::Events;
use super::frontier::{Frontier, pace};
use super::kernel::Kernel;
use super::lane_result::LaneResults;
use crate::engine::vector::{LANES, Vector};

/// The rounds after which the pieces are put back and counted: some tens of milliseconds.
const ROUNDS: usize = 2048;

/// The nodes in a piece. Lanes idle while a piece runs out, so pieces are few and large.
const PIECE: usize = LANES;

struct Piece {
    /// Its place among the pieces, from the front.
    rank: usize,
    /// The events that have reached its front.
    certain: Vec<Events>,
    rest: Frontier,
}

/// Advances a frontier on this thread, and on those of the pool that are idle.
pub(super) fn advance<V: Vector>(frontier: &mut Frontier) {
    let source = Mutex::new((&mut *frontier, 0..));
    let next_piece = || {
        let (frontier, ranks) = &mut *source.lock().expect("cutting does not panic");
        Some(Piece { rest: frontier.cut(PIECE)?, rank: ranks.next()?, certain: Vec::new() })
    };
    let time_is_up = AtomicBool::new(false);
    let mut pieces: Vec<Piece> = (0..rayon::current_num_threads())
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(|_| {
            V::enabled(
                #[inline(always)]
                || work::<V>(next_piece, &time_is_up),
            )
        })
        .collect();
    pieces.sort_by_key(|piece| piece.rank);
    for piece in pieces.into_iter().rev() {
        frontier.rejoin(piece.rest, &piece.certain);
    }
}

/// Works through pieces until they or the time run out. The first thread to use up its rounds
/// stops the others, so that a busy pool costs no more than a single thread.
#[inline(always)]
fn work<V: Vector>(next_piece: impl Fn() -> Option<Piece>, time_is_up: &AtomicBool) -> Vec<Piece> {
    let (mut pieces, mut kernel, mut rounds) = (Vec::new(), None, 0);
    while !time_is_up.load(Relaxed)
        && let Some(mut piece) = next_piece()
    {
        let kernel = kernel.get_or_insert_with(Kernel::<V>::new);
        loop {
            piece.certain.extend(std::iter::from_fn(|| piece.rest.next_certain()));
            if piece.rest.is_empty() || time_is_up.load(Relaxed) {
                break;
            }
            let loaded = piece.rest.load(kernel, 0..LANES);
            let results = LaneResults::new(kernel.round(pace(loaded)));
            piece.rest.collect(0..loaded, kernel, &results);
            rounds += 1;
            if rounds == ROUNDS {
                time_is_up.store(true, Relaxed);
            }
        }
        pieces.push(piece);
    }
    pieces
}
