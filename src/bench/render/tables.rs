//! The tables of a report.

use indicatif::HumanBytes;

use super::table::Heading::{Left, Right};
use super::table::ReportTable;
use super::words;
use crate::bench::gate::Change;
use crate::bench::race::{Conformance, Finish, Race};
use crate::bench::report::Measurement;
use crate::bench::{BenchReport, Meter, question};
use crate::engine::Question;

/// The tables that have any rows, those with gates first.
pub(super) fn all(report: &BenchReport) -> Vec<ReportTable> {
    // A subject's guesses are not known.
    let searches = if report.subject.is_some() { &[][..] } else { &report.measurements };
    let tables = [
        gates(&report.changes),
        kinds(&report.conformance),
        speed(report),
        instructions(report),
        guesses(searches, report.question),
        ranked(report),
        overheads(report),
        not_ranked(&report.races),
    ];
    tables.into_iter().flatten().collect()
}

/// A cell that describes ninefold. It is empty if there is a subject, for whose it would be taken.
fn own(report: &BenchReport, text: impl ToString) -> String {
    if report.subject.is_some() { String::new() } else { text.to_string() }
}

fn bytes(count: Option<u64>) -> String {
    count.map(|count| HumanBytes(count).to_string()).unwrap_or_default()
}

fn gates(changes: &[Change]) -> Option<ReportTable> {
    let columns = [
        Left("set"),
        Left("engine"),
        Left("figure"),
        Left("against"),
        Right("theirs"),
        Right("ours"),
        Right("change"),
        Left("verdict"),
    ];
    let row = |change: &Change| {
        let [before, after] = words::before_and_after(change);
        [
            change.set.clone(),
            change.quantity.engine.clone().unwrap_or_default(),
            words::figure(&change.quantity),
            change.quantity.rival.clone().unwrap_or("the baseline".into()),
            before,
            after,
            change.ratio.map_or("n/a".into(), words::change),
            words::verdict(change.verdict),
        ]
    };
    ReportTable::new("Gates", columns, changes.iter().map(row))
}

fn speed(report: &BenchReport) -> Option<ReportTable> {
    let columns = [
        Left("set"),
        Left("engine"),
        Left("back end"),
        Right("threads"),
        Right("runs"),
        Right("puzzles/s"),
        Right("95% interval"),
        Right("start-up"),
        Right("peak memory"),
    ];
    let rows = report.measurements.iter().flat_map(|of| {
        of.timings.iter().map(|timing| {
            let start_up = timing.process.map(|it| it.start_up_seconds.median);
            [
                of.set.clone(),
                own(report, &of.engine),
                own(report, &of.instruction_set),
                own(report, timing.threads),
                timing.runs.to_string(),
                words::rate(timing.puzzles_per_second.median),
                words::interval(timing.puzzles_per_second),
                start_up.map(words::milliseconds).unwrap_or_default(),
                bytes(timing.process.and_then(|it| it.peak_bytes)),
            ]
        })
    });
    ReportTable::new("Speed", columns, rows)
}

fn instructions(report: &BenchReport) -> Option<ReportTable> {
    let columns =
        [Left("set"), Left("engine"), Right("threads"), Right("a puzzle"), Right("to start")];
    let rows = report.measurements.iter().flat_map(|of| {
        of.instructions.iter().map(|count| {
            [
                of.set.clone(),
                own(report, &of.engine),
                own(report, count.threads),
                words::whole(count.per_puzzle),
                words::whole(count.start_up),
            ]
        })
    });
    ReportTable::new("Instructions", columns, rows)
}

fn guesses(measurements: &[Measurement], question: Question) -> Option<ReportTable> {
    let columns = [
        Left("set"),
        Left("engine"),
        Right("mean"),
        Right("p99"),
        Right("worst"),
        Right("at line"),
        Right("solved or refuted with no guess"),
        Left("answers"),
    ];
    let row = |of: &Measurement| {
        [
            of.set.clone(),
            of.engine.clone(),
            format!("{:.2}", of.guesses.mean),
            words::whole(of.guesses.p99 as f64),
            words::whole(of.guesses.worst as f64),
            of.guesses.worst_line.to_string(),
            format!("{:.1}%", 100.0 * of.guesses.no_guess),
            answers(of, question),
        ]
    };
    ReportTable::new("Guesses a puzzle", columns, measurements.iter().map(row))
}

fn answers(of: &Measurement, question: Question) -> String {
    let counts = [
        (of.answers.passed, if question == Question::SOLVE { "solved" } else { "unique" }),
        (of.answers.multiple, "multiple"),
        (of.answers.unsolvable, "unsolvable"),
        (of.answers.gave_up, "gave-up"),
    ];
    let seen = counts.into_iter().filter(|&(count, _)| count > 0);
    let phrases = seen.map(|(count, word)| format!("{} {word}", words::whole(count as f64)));
    phrases.collect::<Vec<_>>().join(", ")
}

fn kinds(conformance: &[Conformance]) -> Option<ReportTable> {
    let columns = [Left("kind"), Left("handled"), Left("verdict"), Left("reason")];
    let row = |it: &Conformance| {
        [
            it.kind.clone(),
            if it.handled { "yes" } else { "no" }.into(),
            it.verdict.map(words::verdict).unwrap_or_default(),
            it.failure.as_ref().map(|failure| failure.reason.clone()).unwrap_or_default(),
        ]
    };
    ReportTable::new("Conformance", columns, conformance.iter().map(row))
}

fn ranked(report: &BenchReport) -> Option<ReportTable> {
    let (ours, theirs, ratio) = match report.meter {
        Meter::Seconds => ("ours/s", "theirs/s", "ratio (95% interval)"),
        Meter::Instructions => ("our instructions", "theirs", "ratio"),
    };
    let columns = [
        Left("set"),
        Left("engine"),
        Right("threads"),
        Left("rival"),
        Left("question"),
        Right("pairs"),
        Right(ours),
        Right(theirs),
        Right(ratio),
    ];
    let row = |race: &Race| {
        let ranking = race.ranking()?;
        let [ours, theirs] = ranking.solving();
        Some([
            race.set.clone(),
            own(report, &race.engine),
            own(report, race.threads),
            race.rival.clone(),
            question::name(ranking.question).into(),
            ranking.pairs.to_string(),
            words::rate(ours?),
            words::rate(theirs?),
            words::ratio(ranking.ratio),
        ])
    };
    let title = match report.subject {
        Some(_) => "Races (above 1, the subject is faster)",
        None => "Races (above 1, ninefold is faster)",
    };
    ReportTable::new(title, columns, report.races.iter().filter_map(row))
}

fn overheads(report: &BenchReport) -> Option<ReportTable> {
    let columns = [
        Left("set"),
        Left("engine"),
        Right("threads"),
        Left("rival"),
        Right("our start-up"),
        Right("theirs"),
        Right("our memory"),
        Right("theirs"),
        Right("on puzzles"),
    ];
    let start_up = match report.meter {
        Meter::Seconds => words::milliseconds,
        Meter::Instructions => words::whole,
    };
    let row = |race: &Race| {
        let ranking = race.ranking()?;
        Some([
            race.set.clone(),
            own(report, &race.engine),
            own(report, race.threads),
            race.rival.clone(),
            start_up(ranking.our_start_up?.median),
            start_up(ranking.rival_start_up?.median),
            bytes(ranking.our_peak_bytes),
            bytes(ranking.rival_peak_bytes),
            words::whole(ranking.puzzles_per_run as f64),
        ])
    };
    ReportTable::new("Start-up and peak memory", columns, report.races.iter().filter_map(row))
}

fn not_ranked(races: &[Race]) -> Option<ReportTable> {
    let row = |race: &Race| {
        let Finish::NotRanked { reason } = &race.finish else { return None };
        Some([race.set.clone(), race.rival.clone(), reason.clone()])
    };
    let columns = [Left("set"), Left("rival"), Left("reason")];
    ReportTable::new("Not ranked", columns, races.iter().filter_map(row))
}
