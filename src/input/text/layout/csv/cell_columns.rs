//! Tables that have a column for each cell.

use std::borrow::Cow;
use std::ops::Range;

use crate::grid::Shape;

/// The stretches of a header that make one column each: a grid's worth of cells, or else one field.
///
/// The names of cells count upwards, as in `0` to `80`, `r1c1` to `r9c9` or `A1` to `I9`.
pub(super) fn by_names(names: &[String]) -> Option<Vec<Range<usize>>> {
    let keys: Vec<_> = names.iter().map(|name| sort_key(name)).collect();
    let continues = |a: &(String, Vec<u32>), b: &(String, Vec<u32>)| {
        a < b && a.0.len() == b.0.len() && !a.1.is_empty() && a.1.len() == b.1.len()
    };
    let mut spans = Vec::new();
    for run in keys.chunk_by(continues) {
        let start = spans.last().map_or(0, |span: &Range<usize>| span.end);
        spans.extend(split(start, run.len()));
    }
    (spans.len() < names.len()).then_some(spans)
}

/// The same for a row with no header, whose fields are the cells of a puzzle and of its answer.
pub(super) fn by_values(row: &[Cow<'_, [u8]>]) -> Option<Vec<Range<usize>>> {
    let spans: Vec<_> = split(0, row.len()).collect();
    let are_cells = row.iter().all(|field| field.len() < 5);
    (are_cells && spans.len() == 2 && spans[0].len() > 1).then_some(spans)
}

/// The value of each column in a row, for as far as the row goes.
pub(super) fn join<'a>(
    row: &[Cow<'a, [u8]>],
    spans: &[Range<usize>],
    delimiter: u8,
) -> Vec<Cow<'a, [u8]>> {
    let value = |span: &Range<usize>| match row.get(span.start..span.end.min(row.len()))? {
        [] => None,
        [field] => Some(field.clone()),
        cells => Some(cells.join(&delimiter).into()),
    };
    spans.iter().map_while(value).collect()
}

/// Splits `count` fields into one or two grids if they make that, and otherwise into single fields.
/// So few fields that they could be one row of a grid stay single.
fn split(start: usize, count: usize) -> impl Iterator<Item = Range<usize>> {
    let is_grid = |&cells: &usize| {
        cells > Shape::MAX_SIDE && count.is_multiple_of(cells) && Shape::with_cells(cells).is_some()
    };
    let step = [count, count / 2].into_iter().find(is_grid).unwrap_or(1);
    (start..start + count).step_by(step).map(move |first| first..first + step)
}

/// What the names of a grid's cells have in common, such as `puzzle` for `puzzle_0`.
pub(super) fn stem(name: &str) -> String {
    name.trim_end_matches(|it: char| !it.is_alphabetic()).into()
}

fn sort_key(name: &str) -> (String, Vec<u32>) {
    let numbers = name.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    (name.chars().filter(|it| !it.is_ascii_digit()).collect(), numbers.collect())
}
