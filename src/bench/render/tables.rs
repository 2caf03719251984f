//! The tables of a report.

use indicatif::HumanBytes;

use super::table::Column::{Left, Right};
use super::table::Table;
use super::words;
use crate::bench::change::{Change, Figure, Gate};
use crate::bench::race::{Conformance, Finish, Race};
use crate::bench::report::Measurement;
use crate::bench::{Report, question};
use crate::engine::Question;

/// The tables that have any rows.
pub(super) fn all(report: &Report) -> Vec<Table> {
    let Report { measurements, conformance, races, .. } = report;
    // With a subject, ninefold is only the yardstick, so its own figures are not shown.
    let measurements = if report.subject.is_some() { &[][..] } else { measurements };
    let tables = [
        speed(measurements),
        guesses(measurements, report.question),
        kinds(conformance),
        ranked(report),
        memory(report),
        not_ranked(races),
        against_baseline(report),
    ];
    tables.into_iter().flatten().collect()
}

fn speed(measurements: &[Measurement]) -> Option<Table> {
    let columns = [
        Left("set"),
        Left("engine"),
        Left("instructions"),
        Right("threads"),
        Right("runs"),
        Right("puzzles/s"),
        Right("95% interval"),
    ];
    let rows = measurements.iter().flat_map(|of| {
        of.timings.iter().map(|timing| {
            let rate = timing.puzzles_per_second;
            [
                of.set.clone(),
                of.engine.clone(),
                of.instruction_set.clone(),
                timing.threads.to_string(),
                timing.runs.to_string(),
                words::rate(rate.median),
                words::interval(rate),
            ]
        })
    });
    Table::new("Speed", columns, rows)
}

fn guesses(measurements: &[Measurement], question: Question) -> Option<Table> {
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
    Table::new("Guesses a puzzle", columns, measurements.iter().map(row))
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

fn kinds(conformance: &[Conformance]) -> Option<Table> {
    let columns = [Left("kind"), Left("handled"), Left("verdict"), Left("reason")];
    let row = |it: &Conformance| {
        let verdict = match it.handled_in_baseline {
            None => Gate::NotGated("no saved result"),
            Some(false) if !it.handled => Gate::NotGated("not handled in the baseline"),
            Some(before) => Gate::of(it.has_regressed(), !before),
        };
        [
            it.kind.clone(),
            if it.handled { "yes" } else { "no" }.into(),
            words::verdict(verdict),
            it.failure.as_ref().map(|failure| failure.reason.clone()).unwrap_or_default(),
        ]
    };
    let table = Table::new("Conformance", columns, conformance.iter().map(row))?;
    let table = table.without("reason", conformance.iter().all(|it| it.handled));
    Some(table.without("verdict", conformance.iter().all(|it| it.handled_in_baseline.is_none())))
}

fn ranked(report: &Report) -> Option<Table> {
    let columns = [
        Left("set"),
        Left("engine"),
        Right("threads"),
        Left("rival"),
        Left("question"),
        Right("pairs"),
        Right("ours/s"),
        Right("theirs/s"),
        Right("ratio (95% interval)"),
    ];
    let row = |race: &Race| {
        let ranking = race.ranking()?;
        Some([
            race.set.clone(),
            race.engine.clone(),
            race.threads.to_string(),
            race.rival.clone(),
            question::name(ranking.question).into(),
            ranking.pairs.to_string(),
            words::rate(ranking.our_puzzles_per_second),
            words::rate(ranking.rival_puzzles_per_second),
            words::ratio(ranking.ratio),
        ])
    };
    let title = match report.subject {
        Some(_) => "Races (above 1, the subject is faster)",
        None => "Races (above 1, ninefold is faster)",
    };
    Some(without_engine(Table::new(title, columns, report.races.iter().filter_map(row))?, report))
}

fn memory(report: &Report) -> Option<Table> {
    let columns = [
        Left("set"),
        Left("engine"),
        Right("threads"),
        Left("rival"),
        Right("ours"),
        Right("on puzzles"),
        Right("theirs"),
        Right("on puzzles"),
    ];
    let row = |race: &Race| {
        let ranking = race.ranking()?;
        let [ours, theirs] = ranking.puzzles().map(|puzzles| words::whole(puzzles as f64));
        Some([
            race.set.clone(),
            race.engine.clone(),
            race.threads.to_string(),
            race.rival.clone(),
            HumanBytes(ranking.our_peak_bytes?).to_string(),
            ours,
            HumanBytes(ranking.rival_peak_bytes?).to_string(),
            theirs,
        ])
    };
    let table = Table::new("Peak memory", columns, report.races.iter().filter_map(row))?;
    Some(without_engine(table, report))
}

/// Drops the columns of ninefold's engine and threads if there is a subject, since a reader would
/// take them for the subject's.
fn without_engine(table: Table, report: &Report) -> Table {
    let has_subject = report.subject.is_some();
    table.without("engine", has_subject).without("threads", has_subject)
}

fn not_ranked(races: &[Race]) -> Option<Table> {
    let row = |race: &Race| {
        let Finish::NotRanked { reason } = &race.finish else { return None };
        Some([race.set.clone(), race.rival.clone(), reason.clone()])
    };
    let columns = [Left("set"), Left("rival"), Left("reason")];
    Table::new("Not ranked", columns, races.iter().filter_map(row))
}

fn against_baseline(report: &Report) -> Option<Table> {
    let columns = [
        Left("set"),
        Left("engine"),
        Left("figure"),
        Right("before"),
        Right("after"),
        Right("change"),
        Left("verdict"),
    ];
    let row = |change: &Change| {
        let is_count = matches!(change.figure, Figure::Guesses | Figure::GaveUp);
        let number = if is_count { words::whole } else { words::rate };
        [
            change.set.clone(),
            change.engine.clone(),
            words::figure(change.figure),
            change.before.map_or("n/a".into(), number),
            number(change.after),
            change.ratio.map_or("n/a".into(), words::change),
            words::verdict(change.verdict),
        ]
    };
    let title = match report.has_ungated_rivals() {
        true => "Against the baseline (rivals are not gated)",
        false => "Against the baseline",
    };
    Some(without_engine(Table::new(title, columns, report.changes.iter().map(row))?, report))
}
