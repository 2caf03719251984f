//! Races of whole processes: ninefold or a subject against rivals, and a subject against ninefold.

mod conformance;
mod culprit;
mod judge;
mod key;
mod launcher;
mod pairing;
mod process;
mod result;
mod runner;
mod system;

use std::time::Duration;

use super::Settings;
use super::workload::Workload;
use crate::engine::Question;
use crate::grid::Shape;
pub(super) use conformance::Conformance;
pub(crate) use culprit::SubjectFailed;
use judge::Disqualified;
use key::AnswerKey;
pub(crate) use launcher::launch_if_asked;
use pairing::{Goal, Pairing, Role, Side};
use process::CannotStart;
pub(crate) use process::Program;
pub(super) use result::{Finish, Race, Ranking};
use runner::{Entrant, Runner};

pub(crate) struct RaceRules {
    /// The program that takes ninefold's place.
    pub subject: Option<Subject>,
    pub rivals: Vec<Program>,
    /// The question for both sides. Without one, it is whichever the subject answers, or else the
    /// rival.
    pub question: Option<Question>,
    pub min_ratio: Option<f64>,
    /// The longest that one run may take.
    pub timeout: Duration,
}

pub(crate) struct Subject {
    pub program: Program,
    pub tries_conformance: bool,
    /// Whether it races ninefold too.
    pub has_yardstick: bool,
    /// Whether that race is saved as a baseline for later runs.
    pub is_saved: bool,
}

/// A saved race against the yardstick, to be run again with the same question and the same numbers
/// of puzzles. Otherwise a solver's start-up time would weigh differently in the two ratios.
pub(super) struct Rematch<'a> {
    pub saved: &'a Ranking,
    /// The ratio below which the subject has regressed, if it is gated.
    pub gate: Option<f64>,
}

impl RaceRules {
    /// The number of races for each workload and thread count.
    pub(super) fn races(&self) -> usize {
        self.rivals.len() + usize::from(self.subject.as_ref().is_some_and(|it| it.has_yardstick))
    }

    fn entrant<'a>(&self, program: &Program, settings: &Settings<'a>) -> Entrant<'a> {
        let (program, cancel) = (program.clone(), &settings.monitor.cancel);
        Entrant { program, question: self.question, timeout: self.timeout, cancel }
    }
}

/// Runs the conformance suite on the subject. The result is empty if the suite is skipped.
pub(super) fn conformance(
    workloads: &[Workload<'_>],
    settings: &Settings<'_>,
    rules: &RaceRules,
) -> anyhow::Result<Vec<Conformance>> {
    let Some(subject) = rules.subject.as_ref().filter(|it| it.tries_conformance) else {
        return Ok(Vec::new());
    };
    if workloads.iter().all(|workload| workload.set.shape() != Shape::CLASSIC) {
        let message = "ninefold: the conformance suite is skipped: it is 9x9, and no set is";
        settings.monitor.warn(message.into());
        return Ok(Vec::new());
    }
    conformance::run(&rules.entrant(&subject.program, settings)).map_err(process::about_subject)
}

/// Every race on one workload.
pub(super) fn run(
    workload: &Workload<'_>,
    settings: &Settings<'_>,
    rules: &RaceRules,
    rematch: Option<&Rematch<'_>>,
) -> anyhow::Result<Vec<Race>> {
    let key = &AnswerKey::new(workload)?;
    let mut races = Vec::new();
    for &threads in &settings.threads {
        let organiser = Organiser { workload, key, threads, settings, rules };
        if let Some(subject) = rules.subject.as_ref().filter(|it| it.has_yardstick) {
            let ranking = organiser.against_yardstick(subject, rematch)?;
            races.push(organiser.record(None, Finish::Ranked(ranking)));
        }
        for rival in &rules.rivals {
            let finish = match organiser.against_rival(rival) {
                Ok(ranking) => Finish::Ranked(ranking),
                Err(error) if error.is::<Disqualified>() || error.is::<CannotStart>() => {
                    Finish::NotRanked { reason: error.to_string() }
                }
                Err(error) => return Err(error),
            };
            races.push(organiser.record(Some(rival), finish));
        }
    }
    Ok(races)
}

/// Sets up the races of one workload and thread count.
struct Organiser<'a> {
    workload: &'a Workload<'a>,
    key: &'a AnswerKey<'a>,
    threads: usize,
    settings: &'a Settings<'a>,
    rules: &'a RaceRules,
}

impl<'a> Organiser<'a> {
    fn against_rival(&self, rival: &Program) -> anyhow::Result<Ranking> {
        let question = self.rules.question;
        let mut pairing = match &self.rules.subject {
            Some(subject) => {
                let (ours, question) =
                    self.first_side(Role::Subject, &subject.program, question)?;
                Pairing { ours, theirs: self.side(Role::Rival, rival, Some(question))? }
            }
            None => {
                let (theirs, question) = self.first_side(Role::Rival, rival, question)?;
                Pairing { ours: self.ninefold(question)?, theirs }
            }
        };
        pairing.lengthen(self.settings.repeats.min_time)?;
        pairing.finish(self.settings, Goal { gate: self.rules.min_ratio, is_precise: false })
    }

    /// Races the subject against ninefold. Each side gets enough puzzles to run for `min_time`. On
    /// the few that suit a slow subject, ninefold's time would be only that of starting a process.
    fn against_yardstick(
        &self,
        subject: &Subject,
        rematch: Option<&Rematch<'_>>,
    ) -> anyhow::Result<Ranking> {
        let question = rematch.map(|it| it.saved.question).or(self.rules.question);
        let (ours, question) = self.first_side(Role::Subject, &subject.program, question)?;
        let mut pairing = Pairing { ours, theirs: self.ninefold(question)? };
        for (index, side) in [&mut pairing.ours, &mut pairing.theirs].into_iter().enumerate() {
            match rematch {
                Some(Rematch { saved, .. }) => {
                    side.runner.set_copies((saved.puzzles()[index] / self.key.len()).max(1))?;
                    side.run()?;
                }
                None => side.lengthen(self.settings.repeats.min_time)?,
            }
        }
        let goal = Goal { gate: rematch.and_then(|it| it.gate), is_precise: subject.is_saved };
        pairing.finish(self.settings, goal)
    }

    /// A side that has run once, and the question that it answered.
    fn first_side(
        &self,
        role: Role,
        program: &Program,
        question: Option<Question>,
    ) -> anyhow::Result<(Side<'a>, Question)> {
        let mut side = self.side(role, program, question)?;
        side.run()?;
        let question = side.runner.entrant.question.expect("a run that was right");
        Ok((side, question))
    }

    fn ninefold(&self, question: Question) -> anyhow::Result<Side<'a>> {
        let program = Program::this_build(self.workload, question, self.threads)?;
        self.side(Role::Ninefold, &program, Some(question))
    }

    fn side(
        &self,
        role: Role,
        program: &Program,
        question: Option<Question>,
    ) -> anyhow::Result<Side<'a>> {
        let entrant = Entrant { question, ..self.rules.entrant(program, self.settings) };
        Ok(Side { role, runner: Runner::new(entrant, self.key)? })
    }

    /// The report's entry for a race. With no `rival`, the race was against the yardstick.
    fn record(&self, rival: Option<&Program>, finish: Finish) -> Race {
        self.settings.monitor.advance(0, 1);
        Race {
            set: self.key.name().to_owned(),
            engine: self.workload.engine().to_owned(),
            threads: self.threads,
            rival: rival.map_or("ninefold".into(), Program::to_string),
            yardstick: rival.is_none(),
            min_ratio: rival.and(self.rules.min_ratio),
            finish,
        }
    }
}
