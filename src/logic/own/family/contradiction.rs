//! One assumption, followed through singles until the board breaks. It is never nested.

use crate::logic::board::{Board, Candidate, Candidates, Cells, Need};
use crate::logic::lanes::Reach;
use crate::logic::own::finding::{ChainLink, FindingSink, Reason};
use crate::logic::own::survey::Survey;

/// A placement, with the need whose last option it was.
type Single = (Candidate, Need);

pub(crate) fn find(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let mut singles = vec![];
    let assumptions =
        if board.is_easiest_first { soonest_to_fail(board) } else { *board.candidates() };
    for assumption in assumptions.iter() {
        if let Some((waves, unmet)) = follow(board, assumption, &mut singles, sink) {
            let reason = || reason(board, assumption, &singles, unmet);
            sink.remove(waves, Candidates::of(assumption), reason);
        }
    }
}

/// A superset of the assumptions that fail in the fewest waves.
fn soonest_to_fail(board: &Survey<'_>) -> Candidates {
    let (mut reach, mut failing) = (Reach::new(board.layout()), Candidates::default());
    while failing.is_empty() && reach.wave() {
        reach.for_each_failed(|assumption| failing.insert(assumption));
    }
    // A lane shows a need with no option one wave late.
    reach.wave();
    reach.for_each_failed(|assumption| failing.insert(assumption));
    failing
}

/// Places the assumption, and then wave after wave of singles, which it records. Returns the number
/// of waves that leave a need with no option, and that need. A wave is all the singles on the
/// board at once, so the number does not depend on the order of the cells.
fn follow(
    board: &Board,
    assumption: Candidate,
    singles: &mut Vec<Single>,
    sink: &dyn FindingSink,
) -> Option<(usize, Need)> {
    let mut board = board.clone();
    let mut wave = vec![];
    board.place(assumption);
    singles.clear();
    for waves in (0..).take_while(|&waves| sink.wants(waves)) {
        board.tight_needs(&mut wave);
        if let Some(&unmet) = wave.iter().find(|&&need| board.options(need).next().is_none()) {
            return Some((waves, unmet));
        }
        if wave.is_empty() {
            break;
        }
        // An earlier single of this wave may have taken a need's last option. Then the need is
        // either met already, or the next wave finds it unmet.
        for need in wave.drain(..) {
            if let Some(single) = board.options(need).next() {
                board.place(single);
                singles.push((single, need));
            }
        }
    }
    None
}

/// The singles that the contradiction rests on. It would not follow if any one were left out.
fn needed(board: &Board, assumption: Candidate, singles: &[Single], unmet: Need) -> Vec<Single> {
    let mut removed = Candidates::rivals(assumption);
    let mut removed_before = vec![];
    for &(single, _) in singles {
        removed_before.push(removed);
        removed |= Candidates::rivals(single);
    }
    // Work backwards. `relied_on` holds the candidates that must be gone for the kept singles to
    // follow, and that no kept single has been found to remove yet.
    let mut relied_on: Candidates = board.options(unmet).collect();
    let mut kept = vec![];
    for (&(single, need), &removed) in singles.iter().zip(&removed_before).rev() {
        if !((relied_on & Candidates::rivals(single)) - removed).is_empty() {
            relied_on -= Candidates::rivals(single);
            relied_on |= board.options(need).filter(|&option| option != single).collect();
            kept.push((single, need));
        }
    }
    kept.reverse();
    kept
}

fn reason(board: &Board, assumption: Candidate, singles: &[Single], unmet: Need) -> Reason {
    let text = format!(
        "If {} were {}, singles would follow until no {unmet} was left.",
        assumption.cell, assumption.digit
    );
    let mut reason = Reason { text, ..Reason::default() };
    let mut placed = vec![assumption];
    for (single, need) in needed(board, assumption, singles, unmet) {
        let Candidate { cell, digit } = single;
        reason.details.push(format!("then {cell} is {digit}: the last {need}"));
        for lost in board.options(need).filter(|&option| option != single) {
            draw_loss(&mut reason, &placed, lost);
            reason.links.push(ChainLink { from: lost, to: single, strong: true });
        }
        placed.push(single);
    }
    reason.details.push(format!("then there is no {unmet}"));
    board.options(unmet).for_each(|lost| draw_loss(&mut reason, &placed, lost));
    reason.cells = board.options(unmet).map(|option| option.cell).collect::<Cells>();
    reason.primary = placed.into_iter().collect();
    reason
}

fn draw_loss(reason: &mut Reason, placed: &[Candidate], lost: Candidate) {
    let cause = placed.iter().find(|&&cause| Candidates::rivals(cause).contains(lost));
    reason.links.extend(cause.map(|&from| ChainLink { from, to: lost, strong: false }));
    reason.secondary.insert(lost);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    /// Whether each single is forced in its turn, and the need is then unmet.
    fn holds(board: &Board, assumption: Candidate, singles: &[Single], unmet: Need) -> bool {
        let mut board = board.clone();
        board.place(assumption);
        let forced = |&(single, need): &Single| {
            let is_forced = board.options(need).eq([single]);
            board.place(single);
            is_forced
        };
        singles.iter().all(forced) && board.options(unmet).next().is_none()
    }

    #[test]
    fn a_proof_keeps_exactly_the_singles_that_it_needs() {
        let puzzle =
            "....7.5.9.1.5..2.4.....86.34.....32...3...96.2....6.4.58.9..43...97..15........92";
        let board = Board::new(puzzle.parse::<Grid>().unwrap().as_puzzle());
        let (mut singles, mut dropped) = (vec![], 0);
        for assumption in board.candidates().iter() {
            let Some((_, unmet)) = follow(&board, assumption, &mut singles, &vec![]) else {
                continue;
            };
            let kept = needed(&board, assumption, &singles, unmet);
            assert!(holds(&board, assumption, &kept, unmet));
            for index in 0..kept.len() {
                let fewer = [&kept[..index], &kept[index + 1..]].concat();
                assert!(!holds(&board, assumption, &fewer, unmet));
            }
            dropped += singles.len() - kept.len();
        }
        assert!(dropped > 0);
    }
}
