use super::*;

const SAVED: &str = include_str!("../../../tests/inputs/round-figures.json");

/// The verdicts on guesses, giving up and speed, after an edit of the saved report.
fn verdicts(edit: impl FnOnce(&mut Report)) -> [Gate; 3] {
    let saved = || serde_json::from_str::<Report>(SAVED).unwrap();
    let mut report = saved();
    edit(&mut report);
    let baseline = Baseline { saved: saved(), tolerance: Tolerance { guesses: 0.01, speed: 0.1 } };
    let changes = baseline.compare(&report);
    std::array::from_fn(|index| changes[index].verdict)
}

fn run_at(report: &mut Report, low: f64, high: f64) {
    report.measurements[0].timings[0].puzzles_per_second =
        Estimate { median: low.midpoint(high), low, high };
}

#[test]
fn guesses_gate_on_any_machine() {
    let with = |total| {
        verdicts(|report| {
            report.machine.processor = Some("Q".into());
            report.measurements[0].guesses.total = total;
        })[0]
    };
    let expected = [Gate::Improved, Gate::Ok, Gate::Ok, Gate::Regressed];
    assert_eq!([999, 1000, 1010, 1011].map(with), expected);
}

#[test]
fn giving_up_more_often_is_a_regression() {
    assert_eq!(verdicts(|r| r.measurements[0].answers.gave_up = 1)[1], Gate::Regressed);
}

#[test]
fn speed_gates_only_when_its_whole_interval_is_past_the_tolerance() {
    let at = |(low, high)| verdicts(|report| run_at(report, low, high))[2];
    let expected = [Gate::Regressed, Gate::Ok, Gate::Improved];
    assert_eq!([(79.0, 81.0), (85.0, 91.0), (120.0, 122.0)].map(at), expected);
}

#[test]
fn a_slower_time_is_not_gated_where_that_would_be_unsound() {
    let not_gated = |reason, edit: fn(&mut Report)| {
        let verdicts = verdicts(|report| {
            run_at(report, 49.0, 51.0);
            edit(report);
        });
        assert_eq!(verdicts[2], Gate::NotGated(reason));
    };
    not_gated("another machine", |r| r.machine.processor = Some("Q".into()));
    not_gated("another machine", |r| r.machine.threads = 4);
    not_gated("an unknown processor", |r| r.machine.processor = None);
    not_gated("a debug build", |r| r.machine.debug_build = true);
    not_gated("another instruction set", |r| r.measurements[0].instruction_set = "sse2".into());
    not_gated("no saved time", |r| r.measurements[0].timings[0].threads = 2);
    not_gated("noisy runs", |r| run_at(r, 40.0, 60.0));
    not_gated("the machine's speed changed", |r| {
        r.measurements[0].timings[0].yardstick_seconds *= 2.0;
    });
}
