//! What is said of a report in whole sentences.

use super::words::{self, printable};
use crate::bench::change::{Figure, Gate};
use crate::bench::race::Finish;
use crate::bench::{Report, question};

/// The program, the machine and the options.
pub(super) fn setting(report: &Report) -> String {
    let machine = &report.machine;
    let build = if machine.debug_build { ", DEBUG BUILD" } else { "" };
    let processor = machine.processor.as_deref().unwrap_or("an unknown processor");
    let subject =
        report.subject.as_ref().map(|subject| format!("The subject {subject}, raced by "));
    // A subject's question is that of each race.
    let question = subject.is_none().then(|| question::name(report.question).to_owned());
    let options = [
        ("--question", question),
        ("--max-guesses", report.max_guesses.map(|it| it.to_string())),
        ("--shuffle", report.shuffle.map(|it| it.to_string())),
        ("--label", report.label.clone()),
    ];
    let given = options.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", value?)));
    let options: String = given.collect();
    printable(&format!(
        "{}ninefold {} ({}{build}) on {processor} ({}, {}){}{options}",
        subject.unwrap_or_default(),
        machine.ninefold,
        machine.compiler,
        machine.platform,
        words::threads(machine.threads),
        if options.is_empty() { "" } else { ", with" },
    ))
}

pub(super) fn failures(report: &Report) -> Vec<String> {
    let kinds = report.conformance.iter().filter(|it| it.has_regressed()).filter_map(|it| {
        let (kind, failure) = (&it.kind, it.failure.as_ref()?);
        Some(format!(
            "regression in conformance, {kind}: {}, on {}",
            failure.reason, failure.puzzle
        ))
    });
    let regressions = report.changes.iter().filter(|change| change.verdict == Gate::Regressed);
    let regressions = regressions.map(|change| {
        let (place, figure) = (words::place(change, " with "), words::figure(change.figure));
        let size = change.ratio.map_or("up".into(), words::change);
        let number =
            if change.figure == Figure::SubjectRatio { words::multiple } else { words::whole };
        let [before, after] = [change.before.unwrap_or_default(), change.after].map(number);
        format!("regression in {place}: {figure} {size}, from {before} to {after}")
    });
    let losses = report.races.iter().filter(|race| race.failed()).map(|race| {
        let cause = match &race.finish {
            Finish::Ranked(ranking) => format!("the ratio is {}", words::ratio(ranking.ratio)),
            Finish::NotRanked { reason } => format!("it is not ranked: {reason}"),
        };
        format!("--min-ratio is not met on {} against `{}`: {cause}", race.set, race.rival)
    });
    kinds.chain(regressions).chain(losses).map(|sentence| printable(&sentence)).collect()
}

pub(super) fn notices(report: &Report) -> Vec<String> {
    let ungated =
        report.changes.iter().filter_map(|change| match (change.figure, change.verdict) {
            (Figure::SubjectRatio, Gate::NotGated(reason)) => Some(format!(
                "the subject's speed on {} is not gated: {reason}; save a new baseline",
                change.set
            )),
            _ => None,
        });
    let rivals = report.has_ungated_rivals().then(|| match report.subject {
        Some(_) => "rivals are not gated by --baseline, only the subject".to_owned(),
        None => "rivals are not gated by --baseline, only ninefold; \
                 to gate another solver, give it as --subject"
            .to_owned(),
    });
    ungated.chain(rivals).map(|sentence| printable(&sentence)).collect()
}
