//! Running solvers as whole processes: judging their answers, and measuring them.

mod cachegrind;
mod conformance;
mod contestant;
mod culprit;
mod judge;
mod key;
mod launcher;
mod matchup;
mod probe;
mod process;
mod result;
mod runner;
mod system;

use super::{Set, Settings};
use crate::engine::Question;
use crate::grid::Shape;
pub(crate) use cachegrind::CannotCount;
pub(super) use conformance::Conformance;
pub(crate) use culprit::SubjectFailed;
pub(super) use launcher::serve_as_launcher;
pub(super) use matchup::Matchup;
use probe::Probes;
pub(crate) use process::Program;
use process::{CannotStart, about_subject};
pub(super) use result::{Finish, InstructionCount, Race};
use runner::Entrant;

/// The subject's question, which is found out unless it is `settled`, and how it fares in the
/// conformance suite. That is empty if the suite is skipped.
pub(super) fn examine(
    subject: &Program,
    settled: Option<Question>,
    sets: &[Set],
    settings: &Settings<'_>,
) -> anyhow::Result<(Question, Vec<Conformance>)> {
    let probes = Probes::new(sets[0].shape());
    let question_of = |program| match settled {
        Some(question) => Ok(question),
        None => probes.question_of(entrant(program, Question::CHECK, settings)),
    };
    let question = question_of(subject).map_err(about_subject)?;
    if !settings.tries_conformance {
        return Ok((question, Vec::new()));
    }
    if sets.iter().all(|set| set.shape() != Shape::CLASSIC) {
        let message = "ninefold: the conformance suite is skipped: it is 9x9, and no set is";
        settings.monitor.warn(message.into());
        return Ok((question, Vec::new()));
    }
    // A checker that has stopped checking looks like a solver, but its old build does not.
    let mut strictest = question;
    for rival in &settings.rivals {
        match question_of(rival) {
            Ok(asked) if asked == Question::CHECK => strictest = asked,
            Err(error) if !error.is::<CannotStart>() => return Err(error),
            _ => {}
        }
    }
    let kinds = conformance::run(&entrant(subject, strictest, settings), &settings.rivals);
    Ok((question, kinds.map_err(about_subject)?))
}

fn entrant<'a>(program: &Program, question: Question, settings: &Settings<'a>) -> Entrant<'a> {
    let cancel = &settings.monitor.cancel;
    Entrant { program: program.clone(), question, timeout: settings.timeout, cancel }
}
