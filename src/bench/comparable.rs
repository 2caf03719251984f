//! Why the figures of two runs cannot be compared, if they cannot.

use super::Meter;
use super::gate::Doubt;
use super::report::{BenchReport, Measurement};

/// One set of one run.
pub(super) type Measured<'a> = (&'a BenchReport, &'a Measurement);

/// A new version or compiler is no reason. It is either the change under test, or one that leaves
/// the yardstick as it was. `is_parallel` says whether either run may have used several processors.
pub(super) fn unlike(
    (old, old_set): Measured<'_>,
    (new, new_set): Measured<'_>,
    meter: Meter,
    is_parallel: bool,
) -> Option<Doubt> {
    let (then, now) = (&old.machine, &new.machine);
    let is_timed = meter == Meter::Seconds;
    let is_ninefold = new.subject.is_none();
    let is_unknown = then.processor.is_none() || now.processor.is_none();
    let other_back_end = old_set.instruction_set != new_set.instruction_set;
    let anywhere = "use --instructions, or race the old build with --vs";
    let here = "race the old build with --vs, or save a baseline from it here";
    let doubts = [
        (then.platform != now.platform, "another platform", here),
        (
            then.debug_build != now.debug_build && (is_timed || is_ninefold),
            "a debug build of ninefold on one side",
            "use a release build",
        ),
        (is_timed && is_unknown, "an unknown processor", anywhere),
        // Two programs gain differently from another processor, so no yardstick can make up for it.
        (is_timed && then.processor != now.processor, "another processor", anywhere),
        (
            is_timed && is_parallel && then.threads != now.threads,
            "another number of processors",
            "measure one thread, or race the old build with --vs",
        ),
        (is_timed && is_ninefold && other_back_end, "another instruction set", here),
    ];
    doubts.into_iter().find_map(|(holds, reason, remedy)| holds.then_some(Doubt { reason, remedy }))
}
