//! Small cases that break real solvers, put to the subject before it is timed.

use serde::{Deserialize, Serialize};

use super::judge::{Disqualified, Symptom};
use super::key::AnswerKey;
use super::process::{CannotStart, Program};
use super::runner::{Entrant, Runner};
use crate::bench::gate::{Doubt, Judgement};
use crate::bench::workload::Workload;
use crate::bench::{Set, question};
use crate::engine::{Engine, Question};

/// An ordinary puzzle that goes before and after each case, to expose a solver that stops early or
/// carries bad state from one puzzle to the next.
const ORDINARY: &str =
    "4....9..56..5834929.5.41.368692...4...7..8...2...9........52..3.921...8..83.7.6..";

/// Baselines hold the name of each kind, so a kind's cases must never get harder. Add a new kind.
const KINDS: [(&str, &[&str]); 6] = [
    (
        "clashing givens",
        &[
            // A digit twice in a grid that is otherwise easy to finish.
            "996432578253987416784165293429716835517328964638594127871659342942873651.........",
            // Two givens alone, in one row, one column and one box.
            "1.......1........................................................................",
            "1.......................................................................1........",
            "1.........1......................................................................",
        ],
    ),
    (
        "empty grid",
        &["................................................................................."],
    ),
    (
        "full grid",
        &["196432578253987416784165293429716835517328964638594127871659342942873651365241789"],
    ),
    (
        "wrong full grid",
        &[
            // Only the columns are wrong, and then only the boxes.
            "916432578253987416784165293429716835517328964638594127871659342942873651365241789",
            "123456789234567891345678912456789123567891234678912345789123456891234567912345678",
        ],
    ),
    (
        "no solution",
        &[
            // No givens clash. In the second, the top right cell has no candidate.
            ".1..38.7..4......1....7..4..81..7.59..........7..69.........6..7.3......5...963.2",
            "12345678.........9...............................................................",
        ],
    ),
    (
        "several solutions",
        &[
            // The first has exactly two.
            "19643..7825398741678416..93429716835517328964638594127871659342942873651365241789",
            ".7.4.56.......7.......1.4.815.....6.2.45..3.......2..1.....8.........2.9..296....",
        ],
    ),
];

/// How the subject fared with one kind of case.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct Conformance {
    pub kind: String,
    pub handled: bool,
    /// `None` unless a baseline has this kind.
    pub handled_in_baseline: Option<bool>,
    /// A rival that handles the kind, if the subject does not.
    pub handled_by_rival: Option<String>,
    pub failure: Option<FailedCase>,
    /// `None` if there is neither a baseline nor a rival.
    #[serde(flatten, skip_deserializing)]
    pub verdict: Option<Judgement>,
}

/// The first case of a kind that the subject did not handle.
#[derive(Debug, Serialize, Deserialize)]
pub(in crate::bench) struct FailedCase {
    pub puzzle: String,
    /// What the subject was asked. Version 1 lacks it.
    #[serde(default)]
    pub question: String,
    pub reason: String,
}

impl Conformance {
    /// Holds the subject to the baseline or to the rivals, given whether they handle the kind. The
    /// worse judgement stands.
    pub fn hold_to(&mut self, other_handles: Result<bool, Doubt>) {
        let judgement = match (self.handled, other_handles) {
            (true, Ok(false)) => Judgement::Improved,
            (true, _) | (false, Ok(false)) => Judgement::Ok,
            (false, Ok(true)) => Judgement::Regressed,
            (false, Err(doubt)) => Judgement::NotJudged(doubt),
        };
        self.verdict = self.verdict.max(Some(judgement));
    }
}

/// Tries each kind on the subject, and on the rivals any that the subject does not handle.
pub(super) fn run(subject: &Entrant<'_>, rivals: &[Program]) -> anyhow::Result<Vec<Conformance>> {
    let mut kinds = Vec::new();
    for (kind, cases) in KINDS {
        let failure = first_failure(subject, cases)?;
        let mut result = Conformance {
            kind: kind.into(),
            handled: failure.is_none(),
            handled_in_baseline: None,
            handled_by_rival: None,
            failure,
            verdict: None,
        };
        for rival in rivals {
            if result.handled {
                result.hold_to(Ok(true));
                continue;
            }
            match first_failure(&Entrant { program: rival.clone(), ..subject.clone() }, cases) {
                Ok(Some(_)) => result.hold_to(Ok(false)),
                Ok(None) => {
                    result.hold_to(Ok(true));
                    result.handled_by_rival = Some(rival.to_string());
                }
                Err(error) if error.is::<CannotStart>() => result.hold_to(Err(Doubt::NOT_RANKED)),
                Err(error) => return Err(error),
            }
        }
        kinds.push(result);
    }
    Ok(kinds)
}

fn first_failure(solver: &Entrant<'_>, cases: &[&str]) -> anyhow::Result<Option<FailedCase>> {
    cases.iter().find_map(|case| try_case(solver, case).transpose()).transpose()
}

fn try_case(solver: &Entrant<'_>, case: &str) -> anyhow::Result<Option<FailedCase>> {
    let set = Set::from_lines("", &[ORDINARY, case, ORDINARY].join("\n"));
    let key = AnswerKey::new(&Workload::new(&set, Engine::Auto, Question::CHECK, solver.cancel)?)?;
    let mut runner = Runner::new(solver.on_trial(), &key)?;
    let mut run = runner.launch()?;
    // Some solvers echo each puzzle. The echo of a case that is a full grid would be taken for an
    // answer, so it is removed.
    let output = String::from_utf8_lossy(&run.output);
    if output.replace('0', ".").contains(ORDINARY) {
        run.output = output.replacen(case, "", 1).into_bytes();
    }
    Ok(runner.judge(run).err().map(|Disqualified { reason, fault }| {
        // The judge's reason has line numbers and counts from a temporary file, which would mean
        // nothing to the user.
        let reason = match fault {
            Symptom::Wrong(_) | Symptom::Miscounted { unanswered: None } => "a wrong answer".into(),
            Symptom::Miscounted { .. } => "a missing answer".into(),
            Symptom::Stopped { .. } | Symptom::Silent => reason,
        };
        FailedCase { puzzle: case.into(), question: question::name(solver.question).into(), reason }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Cancel;

    #[test]
    fn the_cases_are_what_their_kinds_say() {
        // The solutions up to 2, whether givens clash, and whether the grid is full.
        let expected = [
            (0, true, false),
            (2, false, false),
            (1, false, true),
            (0, true, true),
            (0, false, false),
            (2, false, false),
        ];
        for ((kind, cases), expected) in KINDS.into_iter().zip(expected) {
            let set = Set::from_lines(kind, &cases.join("\n"));
            let workload = Workload::new(&set, Engine::Dlx, Question::CHECK, &Cancel::default());
            let key = AnswerKey::new(&workload.unwrap()).unwrap();
            for (index, puzzle) in set.puzzles().enumerate() {
                let is_full = !puzzle.givens.contains(&0);
                let found = (key.solutions(index), puzzle.clash().is_some(), is_full);
                assert_eq!(found, expected, "{kind}, case {index}");
            }
        }
    }
}
