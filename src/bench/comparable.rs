//! Why the times of two runs cannot be compared, if they cannot.

use super::machine::Machine;
use super::report::{Measurement, Report};

/// One set of one run.
pub(super) type Entry<'a> = (&'a Report, &'a Measurement);

/// Why two timings of ninefold itself cannot be compared, if they cannot. A new compiler or version
/// is no reason, since that is the change under test.
pub(super) fn unlike_timings(old: Entry<'_>, new: Entry<'_>) -> Option<&'static str> {
    first_of([(old.0.machine.debug_build || new.0.machine.debug_build, "a debug build")])
        .or(unlike_machines(&old.0.machine, &new.0.machine))
        .or(first_of([(old.1.instruction_set != new.1.instruction_set, "another instruction set")]))
}

/// Why two ratios of a subject's speed to ninefold's cannot be compared, if they cannot. The
/// machine must be the same here too, since two programs gain differently from another processor.
pub(super) fn unlike_yardsticks(old: Entry<'_>, new: Entry<'_>) -> Option<&'static str> {
    let ((Report { machine: then, .. }, old), (Report { machine: now, .. }, new)) = (old, new);
    let is_rebuilt = (&then.compiler, then.debug_build) != (&now.compiler, now.debug_build);
    first_of([
        (then.ninefold != now.ninefold, "the yardstick is another version of ninefold"),
        (old.engine != new.engine, "the yardstick has another engine"),
        (old.instruction_set != new.instruction_set, "the yardstick has another back end"),
        // Builds between two releases share a version.
        (old.guesses.total != new.guesses.total, "the yardstick searches differently"),
        (is_rebuilt, "the yardstick was compiled differently"),
    ])
    .or(unlike_machines(then, now))
}

fn unlike_machines(old: &Machine, new: &Machine) -> Option<&'static str> {
    let is_other = (&old.processor, old.threads, &old.platform)
        != (&new.processor, new.threads, &new.platform);
    first_of([
        (old.processor.is_none() || new.processor.is_none(), "an unknown processor"),
        (is_other, "another machine"),
    ])
}

fn first_of<const N: usize>(reasons: [(bool, &'static str); N]) -> Option<&'static str> {
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
