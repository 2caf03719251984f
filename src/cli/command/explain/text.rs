//! An explanation as grids and sentences. It is written with colour, which the caller may strip.

use anstyle::Style;

use super::draw;
use super::record::ExplainedRecord;
use crate::ops::explain::{ExplainedStep, Explanation};

const BOLD: Style = Style::new().bold();

pub(super) fn write(it: &ExplainedRecord<'_>, with_marks: bool) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", it.record.place())];
    let grids = match it.explanation {
        Some(Explanation { start, end, .. }) if !it.is_hint => draw::side_by_side(start, end),
        _ => vec![],
    };
    lines.extend_from_slice(&grids);
    if with_marks && !it.steps().is_empty() {
        lines.extend([draw::legend(), String::new()]);
    }
    for (number, explained) in (1..).zip(it.steps()) {
        lines.extend(step(number, explained));
        if let Some(Explanation { start, .. }) = it.explanation.filter(|_| with_marks) {
            lines.extend(draw::pencil_marks(start, explained));
        }
    }
    if !it.is_hint || it.steps().is_empty() {
        if !it.steps().is_empty() && !with_marks {
            lines.push(String::new());
        }
        lines.extend(grids);
        lines.push(it.ending());
    }
    lines.join("\n") + "\n\n"
}

fn step(number: usize, explained: &ExplainedStep) -> impl Iterator<Item = String> {
    let name = explained.step.technique.name();
    let headline = format!("{number:>3}. {BOLD}{name}{BOLD:#}: {}", explained.sentence());
    [headline]
        .into_iter()
        .chain(explained.reason.details.iter().map(|line| format!("       {line}")))
}
