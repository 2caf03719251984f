//! What is said of a report in whole sentences.

use itertools::Itertools;

use super::words::{self, printable};
use crate::bench::gate::{Change, Judgement};
use crate::bench::race::{Conformance, Finish};
use crate::bench::{BenchReport, Conclusion, question};

/// The verdict, with which every report opens.
pub(super) fn headline(report: &BenchReport) -> String {
    let Some(verdict) = report.verdict else { return "No gate was set".into() };
    let gates = report.judgements().count();
    let count = report.judgements().filter(|it| it.conclusion() == verdict).count();
    let share = format!("{count} of {gates} gate{}", if gates == 1 { "" } else { "s" });
    match verdict {
        Conclusion::Passed => format!("PASSED: {share} passed"),
        Conclusion::NotJudged => format!("NOT JUDGED: {share} could not be judged"),
        Conclusion::Failed => format!("FAILED: {share} failed"),
    }
}

/// The program, the machine and the options.
pub(super) fn setting(report: &BenchReport) -> String {
    let machine = &report.machine;
    let build = if machine.debug_build { ", DEBUG BUILD" } else { "" };
    let processor = machine.processor.as_deref().unwrap_or("an unknown processor");
    let subject = report.subject.as_ref().map(|it| format!("The subject {it}, measured by "));
    let options = [
        ("--question", Some(question::name(report.question).to_owned())),
        ("--max-guesses", report.max_guesses.map(|it| it.to_string())),
        ("--shuffle", report.shuffle.map(|it| it.to_string())),
        ("--label", report.label.clone()),
    ];
    let given = options.into_iter().filter_map(|(flag, value)| Some(format!(" {flag} {}", value?)));
    let options: String = given.collect();
    printable(&format!(
        "{}ninefold {} ({}{build}) on {processor} ({}, {}), with{options}",
        subject.unwrap_or_default(),
        machine.ninefold,
        machine.compiler,
        machine.platform,
        words::threads(machine.threads),
    ))
}

pub(super) fn remarks(report: &BenchReport) -> Vec<String> {
    let kinds = report.conformance.iter().filter_map(lost_kind);
    let regressions = report.changes.iter().filter(|it| it.verdict == Judgement::Regressed);
    let all = kinds.chain(regressions.map(regression)).chain(doubts(report)).chain(notices(report));
    all.map(|sentence| printable(&sentence)).collect()
}

fn lost_kind(it: &Conformance) -> Option<String> {
    let case = it.failure.as_ref().filter(|_| it.verdict == Some(Judgement::Regressed))?;
    let other = it.handled_by_rival.as_ref().map_or("the baseline".into(), |it| format!("`{it}`"));
    Some(format!(
        "regression in conformance, {}: {}, on {} with --question {}, which {other} handled",
        it.kind, case.reason, case.puzzle, case.question
    ))
}

fn regression(change: &Change) -> String {
    let place = words::place(change, " with ");
    let what = match &change.quantity.rival {
        Some(rival) => format!("--min-ratio is not met on {place} against `{rival}`"),
        None => format!("regression in {place}"),
    };
    let size = change.ratio.map_or("up".into(), words::change);
    let [before, after] = words::before_and_after(change);
    format!("{what}: {} {size}, from {before} to {after}", words::figure(&change.quantity))
}

/// One sentence for each cause, since it usually holds for many gates.
fn doubts(report: &BenchReport) -> Vec<String> {
    let kinds = report.conformance.iter().filter_map(|it| Some((it.verdict?, it.kind.clone())));
    let changes = report.changes.iter().map(|it| {
        (it.verdict, format!("{} in {}", words::figure(&it.quantity), words::place(it, " with ")))
    });
    let gates: Vec<(Judgement, String)> = kinds.chain(changes).sorted_by_key(|it| it.0).collect();
    let sentence = |alike: &[(Judgement, String)]| {
        let (Judgement::NotJudged(doubt), first) = &alike[0] else { return None };
        let more =
            if alike.len() > 1 { format!(", and {} more", alike.len() - 1) } else { "".into() };
        Some(format!("could not judge {first}{more}: {}; {}", doubt.reason, doubt.remedy))
    };
    gates.chunk_by(|a, b| a.0 == b.0).filter_map(sentence).collect()
}

fn notices(report: &BenchReport) -> Vec<String> {
    let mut notices = Vec::new();
    for race in report.races.iter().filter(|race| race.min_ratio.is_some()) {
        if let Finish::NotRanked { reason } = &race.finish {
            notices.push(format!("`{}` is not ranked on {}: {reason}", race.rival, race.set));
        }
    }
    if report.verdict.is_some() && report.changes.is_empty() {
        notices.push("speed is not gated: give --min-ratio or --baseline".into());
    } else if report.verdict.is_some() && report.races.iter().any(|it| it.min_ratio.is_none()) {
        notices.push("rivals are not gated by --baseline, only ninefold or the --subject".into());
    }
    notices
}
