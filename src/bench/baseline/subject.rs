//! Comparing a subject with its baseline. The figure that is compared is the subject's speed over
//! ninefold's, since that ratio drifts less with the machine than a time does.

use crate::bench::change::{Change, Figure, Gate};
use crate::bench::comparable::{Entry, unlike_yardsticks};
use crate::bench::race::{Ranking, Rematch};
use crate::bench::stats::Estimate;

/// The race against the yardstick, with the number of threads that the yardstick had.
pub(super) fn yardstick_race((report, of): Entry<'_>) -> Option<(usize, &Ranking)> {
    let race = report.races_of(of).find(|race| race.yardstick)?;
    Some((race.threads, race.ranking()?))
}

pub(super) fn rematch<'a>(old: Entry<'a>, new: Entry<'_>, slack: f64) -> Option<Rematch<'a>> {
    let (_, saved) = yardstick_race(old)?;
    let gate = unlike_yardsticks(old, new).is_none().then(|| gate(saved.ratio, slack));
    Some(Rematch { saved, gate })
}

pub(super) fn change(old: Entry<'_>, new: Entry<'_>, slack: f64) -> Option<Change> {
    let (before, after) = (yardstick_race(old)?.1.ratio, yardstick_race(new)?.1.ratio);
    let ratio = after.over(before);
    let verdict = match unlike_yardsticks(old, new) {
        Some(reason) => Gate::NotGated(reason),
        None => Gate::of(after.median < gate(before, slack), ratio.low > 1.0 + slack),
    };
    Some(Change {
        set: new.1.set.clone(),
        engine: new.1.engine.clone(),
        figure: Figure::SubjectRatio,
        before: Some(before.median),
        after: after.median,
        ratio: Some(ratio),
        verdict,
    })
}

/// The lowest ratio that passes. A ratio within the saved interval always does, since the saved run
/// may have been that slow itself.
fn gate(saved: Estimate, slack: f64) -> f64 {
    saved.low.min(saved.median * (1.0 - slack))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gate_is_the_tolerance_below_the_median_but_never_within_the_interval() {
        assert_eq!(gate(Estimate { median: 2.0, low: 1.9, high: 2.1 }, 0.25), 1.5);
        assert_eq!(gate(Estimate { median: 2.0, low: 1.2, high: 2.1 }, 0.25), 1.2);
    }
}
