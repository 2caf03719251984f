//! The tables of a report.

use super::table::Column::{Left, Right};
use super::table::Table;
use super::words;
use crate::bench::change::{Change, Figure};
use crate::bench::race::{Finish, Race};
use crate::bench::report::Measurement;
use crate::bench::{Report, question};
use crate::engine::Question;

/// Those that have any rows.
pub(super) fn all(report: &Report) -> Vec<Table> {
    let Report { measurements, races, changes, .. } = report;
    let tables = [
        speed(measurements),
        guesses(measurements, report.question),
        ranked(races),
        not_ranked(races),
        against_baseline(changes),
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
                format!("{} to {}", words::rate(rate.low), words::rate(rate.high)),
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
        Right("no guess"),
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

fn ranked(races: &[Race]) -> Option<Table> {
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
        let Finish::Ranked(ranking) = &race.finish else { return None };
        Some([
            race.set.clone(),
            race.engine.into(),
            race.threads.to_string(),
            race.rival.clone(),
            question::name(ranking.question).into(),
            ranking.pairs.to_string(),
            words::rate(ranking.our_puzzles_per_second),
            words::rate(ranking.rival_puzzles_per_second),
            words::ratio(ranking.ratio),
        ])
    };
    Table::new("Races (above 1, ninefold is faster)", columns, races.iter().filter_map(row))
}

fn not_ranked(races: &[Race]) -> Option<Table> {
    let row = |race: &Race| {
        let Finish::NotRanked { reason } = &race.finish else { return None };
        Some([race.set.clone(), race.rival.clone(), reason.clone()])
    };
    let columns = [Left("set"), Left("rival"), Left("reason")];
    Table::new("Not ranked", columns, races.iter().filter_map(row))
}

fn against_baseline(changes: &[Change]) -> Option<Table> {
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
        let timed = matches!(change.figure, Figure::PuzzlesPerSecond { .. });
        let number = if timed { words::rate } else { words::whole };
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
    Table::new("Against the baseline", columns, changes.iter().map(row))
}
