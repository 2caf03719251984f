use super::*;
use crate::bench::gate::Doubt;
use crate::bench::gate::Judgement::{self, Improved, NotJudged, Ok, Regressed};
use crate::bench::stats::Estimate;
use crate::bench::timing::ProcessTiming;

const SAVED: &str = include_str!("../../../tests/inputs/round-figures.json");

/// The verdicts on a report that is the saved one after an `edit`. Both first get the `setup`.
fn verdicts_after(
    setup: fn(&mut BenchReport),
    edit: impl FnOnce(&mut BenchReport),
) -> Vec<Judgement> {
    let [saved, mut report] = [(); 2].map(|()| {
        let mut report = serde_json::from_str(SAVED).unwrap();
        setup(&mut report);
        report
    });
    edit(&mut report);
    let baseline = Baseline { saved, tolerance: Tolerance { guesses: 0.01, speed: 0.1 } };
    baseline.compare(&report).iter().map(|change| change.verdict).collect()
}

/// The verdicts on ninefold's guesses, giving up and speed.
fn verdicts(edit: impl FnOnce(&mut BenchReport)) -> Vec<Judgement> {
    verdicts_after(|_| {}, edit)
}

fn timing(report: &mut BenchReport) -> &mut Timing {
    &mut report.measurements[0].timings[0]
}

fn run_at(report: &mut BenchReport, low: f64, high: f64) {
    timing(report).puzzles_per_second = Estimate { median: low.midpoint(high), low, high };
}

fn reason(verdict: Judgement) -> &'static str {
    if let NotJudged(doubt) = verdict { doubt.reason } else { panic!("{verdict:?}") }
}

/// Makes the report that of a subject on one thread, which starts in 0.4 s.
fn with_subject(report: &mut BenchReport) {
    report.subject = Some("solver".into());
    timing(report).process = Some(ProcessTiming {
        puzzles_per_run: 100,
        start_up_seconds: Estimate::exact(0.4),
        peak_bytes: None,
        busy_processors: Some(1.0),
    });
}

fn process(report: &mut BenchReport) -> &mut ProcessTiming {
    timing(report).process.as_mut().unwrap()
}

#[test]
fn guesses_gate_on_any_machine() {
    let with = |total| {
        verdicts(|report| {
            report.machine.processor = Some("Q".into());
            report.measurements[0].guesses.total = total;
        })[0]
    };
    assert_eq!([980, 1000, 1010, 1011].map(with), [Improved, Ok, Ok, Regressed]);
}

#[test]
fn giving_up_more_often_is_a_regression() {
    assert_eq!(verdicts(|r| r.measurements[0].answers.gave_up = 1)[1], Regressed);
}

#[test]
fn speed_passes_or_fails_only_if_its_whole_interval_does() {
    let at = |(low, high)| verdicts(|report| run_at(report, low, high))[2];
    let speeds = [(40.0, 81.0), (85.0, 95.0), (92.0, 140.0), (120.0, 122.0)];
    assert_eq!(speeds.map(at), [Regressed, NotJudged(Doubt::NOISE), Ok, Improved]);
}

#[test]
fn the_yardstick_makes_up_for_a_drift_that_is_not_too_large() {
    let at = |(speed, drift): (f64, f64)| {
        verdicts(|report| {
            run_at(report, speed, speed);
            timing(report).yardstick_seconds *= drift;
        })[2]
    };
    let drift = NotJudged(Doubt::DRIFT);
    let runs = [(75.0, 1.33), (100.0, 0.75), (50.0, 2.0), (100.0, 0.5), (20.0, 2.0)];
    assert_eq!(runs.map(at), [Ok, Regressed, drift, drift, Regressed]);
}

#[test]
fn a_time_is_not_judged_where_that_would_be_unsound() {
    let doubt = |edit: fn(&mut BenchReport)| reason(verdicts(edit)[2]);
    assert_eq!(doubt(|r| r.machine.processor = Some("Q".into())), "another processor");
    assert_eq!(doubt(|r| r.machine.processor = None), "an unknown processor");
    assert_eq!(doubt(|r| r.machine.platform = "vax-vms".into()), "another platform");
    assert_eq!(doubt(|r| r.machine.debug_build = true), "a debug build of ninefold on one side");
    let back_end = doubt(|r| r.measurements[0].instruction_set = "sse2".into());
    assert_eq!(back_end, "another instruction set");
    assert_eq!(doubt(|r| timing(r).threads = 2), Doubt::NO_SAVED_TIME.reason);
}

#[test]
fn the_number_of_processors_matters_only_to_runs_that_use_several() {
    let slower_on_one = |report: &mut BenchReport| {
        run_at(report, 33.0, 34.0);
        report.machine.threads = 1;
    };
    assert_eq!(verdicts(slower_on_one)[2], Regressed);
    assert_eq!(verdicts_after(with_subject, slower_on_one), [Regressed, Ok]);

    let two_threads = verdicts_after(|report| timing(report).threads = 2, slower_on_one);
    assert_eq!(reason(two_threads[2]), "another number of processors");
    let spreads_out = verdicts_after(with_subject, |report| {
        report.machine.threads = 8;
        process(report).busy_processors = Some(3.0);
    });
    assert_eq!(reason(spreads_out[0]), "another number of processors");
}

#[test]
fn start_up_has_a_gate_of_its_own() {
    let at = |(seconds, drift): (f64, f64)| {
        verdicts_after(with_subject, |report| {
            process(report).start_up_seconds = Estimate::exact(seconds);
            timing(report).yardstick_seconds *= drift;
        })[1]
    };
    let runs = [(0.45, 1.0), (0.5, 1.0), (0.5, 1.25), (0.4, 0.8)];
    assert_eq!(runs.map(at), [Ok, Regressed, Ok, NotJudged(Doubt::DRIFT)]);
}
