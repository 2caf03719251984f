//! Grids for a terminal. Each distinction has a sign as well as a colour, so that none is lost in
//! a file.

use anstyle::{AnsiColor, Style};

use crate::logic::{Board, Candidate, Cell, Effect};
use crate::ops::explain::ExplainedStep;

const GIVEN: Style = Style::new().bold();
const SOLVED: Style = AnsiColor::Cyan.on_default();

/// How a candidate is picked out, and what that means.
struct Mark(&'static str, Style, &'static str);

const PLACED: Mark = Mark("+", AnsiColor::Green.on_default().bold(), "placed");
const REMOVED: Mark = Mark("-", AnsiColor::Red.on_default().bold(), "removed");
const PRIMARY: Mark = Mark("*", AnsiColor::Blue.on_default().bold(), "pattern, true or blue");
const SECONDARY: Mark = Mark("~", AnsiColor::Yellow.on_default().bold(), "extra, false or yellow");
const PLAIN: Mark = Mark("", Style::new(), "");

pub(super) fn legend() -> String {
    let entry = |Mark(sign, style, meaning)| format!("{style}{sign}5{style:#} {meaning}");
    let marks = [PLACED, REMOVED, PRIMARY, SECONDARY].map(entry).join("   ");
    format!("{GIVEN}[5]{GIVEN:#} given   {SOLVED}(5){SOLVED:#} solved\n{marks}")
}

/// The puzzle, and beside it the solution, or as much of it as was found. Givens are in brackets.
pub(super) fn side_by_side(start: &Board, end: &Board) -> Vec<String> {
    let givens = start.values();
    let [left, right] = [start, end].map(|board| {
        let entry = |(&given, digit)| match (given, digit) {
            (_, 0) => " . ".to_owned(),
            (0, _) => format!(" {SOLVED}{digit}{SOLVED:#} "),
            _ => format!("{GIVEN}[{digit}]{GIVEN:#}"),
        };
        frame(&givens.iter().zip(board.values()).map(entry).collect::<Vec<_>>(), "")
    });
    let heading = if end.is_solved() { "Solution" } else { "As far as the steps go" };
    let heading = format!("{:1$}    {heading}", "Puzzle", width(&left[0]));
    let rows = left.iter().zip(&right).map(|(left, right)| format!("{left}    {right}"));
    [heading].into_iter().chain(rows).chain([String::new()]).collect()
}

/// The candidates before a step, with its pattern and its effect picked out.
pub(super) fn pencil_marks(start: &Board, explained: &ExplainedStep) -> Vec<String> {
    let (givens, values) = (start.values(), explained.board.values());
    let candidate = |candidate: Candidate| {
        let Mark(sign, style, _) = mark(explained, candidate);
        format!("{style}{sign}{}{style:#}", candidate.digit)
    };
    let entry = |cell: Cell| match (givens[cell.index()], values[cell.index()]) {
        (_, 0) => explained.board.digits(cell).iter().map(|it| candidate(cell.with(it))).collect(),
        (0, digit) => format!("{SOLVED}({digit}){SOLVED:#}"),
        (_, digit) => format!("{GIVEN}[{digit}]{GIVEN:#}"),
    };
    let lines = frame(&Cell::all().map(entry).collect::<Vec<_>>(), " ");
    lines.iter().map(|line| format!("     {line}")).chain([String::new()]).collect()
}

fn mark(explained: &ExplainedStep, candidate: Candidate) -> Mark {
    match &explained.step.effect {
        Effect::Place(placed) if placed.contains(candidate) => PLACED,
        Effect::Remove(removed) if removed.contains(candidate) => REMOVED,
        _ if explained.reason.primary.contains(candidate) => PRIMARY,
        _ if explained.reason.secondary.contains(candidate) => SECONDARY,
        _ => PLAIN,
    }
}

/// The lines of a grid of 81 entries, in columns as wide as they need, with a `gap` round each.
fn frame(entries: &[String], gap: &str) -> Vec<String> {
    let widest = |column| entries[column..].iter().step_by(9).map(|entry| width(entry)).max();
    let widths: Vec<usize> = (0..9).filter_map(widest).collect();
    let across = |edge: &str, gap: &str, cell: &dyn Fn(usize) -> String| {
        let stack =
            |first| format!("{gap}{}{gap}", [first, first + 1, first + 2].map(cell).join(gap));
        format!("{edge}{}{edge}", [0, 3, 6].map(stack).join(edge))
    };
    let rule = across("+", &"-".repeat(gap.len()), &|column| "-".repeat(widths[column]));
    let mut lines = vec![rule.clone()];
    for band in entries.chunks(27) {
        for row in band.chunks(9) {
            let padded = |at: usize| row[at].clone() + &" ".repeat(widths[at] - width(&row[at]));
            lines.push(across("|", gap, &padded));
        }
        lines.push(rule.clone());
    }
    lines
}

/// The columns that ASCII text takes, without its colours.
fn width(text: &str) -> usize {
    anstream::adapter::strip_str(text).map(str::len).sum()
}
