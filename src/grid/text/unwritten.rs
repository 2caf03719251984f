//! Blanks that are a space or nothing, where separators or a frame fix their places.

use super::words::{symbols, words};

/// No grid has more boxes side by side.
const MAX_STACKS: usize = 6;

pub(super) const SEPARATORS: [u8; 3] = *b",;\t";

/// Whether a line has the separators or the bars to place the cells of a row, with or without a
/// label.
pub(super) fn has_places(line: &[u8], side: usize) -> bool {
    let is_near = |parts: usize| (side..=side + 3).contains(&parts);
    let inner = between_bars(line).len().saturating_sub(2);
    let is_stacks = |count: usize| count > 1 && side.is_multiple_of(count);
    SEPARATORS.iter().any(|separator| is_near(line.split(|byte| byte == separator).count()))
        || is_near(line.split(|&byte| byte == b'|').count()) && line.contains(&b'|')
        || inner > 0 && (is_stacks(inner) || is_stacks(inner + 2))
}

/// The text of each cell, if all `rows` place `width` cells in the same way.
pub(super) fn cells<'a>(rows: &[&'a [u8]], width: usize) -> Option<Vec<&'a [u8]>> {
    let separated = |separator| between_separators(rows, width, separator);
    SEPARATORS
        .into_iter()
        .find_map(separated)
        .or_else(|| framed(rows, width))
        .or_else(|| separated(b'|'))
}

fn between_separators<'a>(rows: &[&'a [u8]], width: usize, separator: u8) -> Option<Vec<&'a [u8]>> {
    let mut cells = Vec::new();
    for &row in rows {
        let row = match row.trim_ascii() {
            [b'|', inner @ .., b'|'] if separator == b'|' => inner,
            [list @ .., b','] if matches!(list, [.., b']' | b'}']) => list,
            _ => row,
        };
        let fields = row.split(|&byte| byte == separator);
        if fields.clone().count() != width {
            return None;
        }
        for field in fields {
            let mut words = words(field);
            cells.push(words.next().unwrap_or_default());
            words.next().is_none().then_some(())?;
        }
    }
    Some(cells)
}

/// The parts of a line between its bars, the two ends included. A double bar counts as one.
fn between_bars(line: &[u8]) -> Vec<&[u8]> {
    let parts: Vec<_> = line.split(|byte| matches!(byte, b'|' | b'!')).collect();
    let is_kept = |&(index, part): &(usize, &&[u8])| {
        !part.is_empty() || index == 0 || index + 1 == parts.len()
    };
    parts.iter().enumerate().filter(is_kept).map(|(_, &part)| part).collect()
}

/// Each part between two bars holds as many cells as the others, in equal shares of its width.
fn framed<'a>(rows: &[&'a [u8]], width: usize) -> Option<Vec<&'a [u8]>> {
    let rows: Vec<_> = rows.iter().map(|row| between_bars(row)).collect();
    let count = rows.first()?.len();
    if count < 3 || rows.iter().any(|parts| parts.len() != count) {
        return None;
    }
    let is_bare = |part: &[u8]| part.trim_ascii().is_empty();
    let has_border = rows.iter().all(|parts| is_bare(parts[0]) && is_bare(parts[count - 1]));
    let used = if has_border && count != width { 1..count - 1 } else { 0..count };
    let (shares, room) = (width / used.len(), rows[0][1].len());
    if used.len() < 2
        || shares > 1 && used.len() > MAX_STACKS
        || shares * used.len() != width
        || room < shares
    {
        return None;
    }
    let mut cells = vec![&[][..]; rows.len() * width];
    // Where a symbol stands in each share. If that varies, the shares were not meant.
    let mut columns = vec![None; shares];
    let parts = rows.iter().flat_map(|parts| used.clone().map(move |index| (index, parts[index])));
    for ((index, part), cells) in parts.zip(cells.chunks_mut(shares)) {
        if shares > 1 && part.len() != room && (1..count - 1).contains(&index) {
            return None;
        }
        let is_compact = room < 2 * shares - 1 || width <= 9 && shares > 1;
        let found: Vec<_> =
            if is_compact { symbols(part).collect() } else { words(part).collect() };
        for word in found {
            let mut column = word.as_ptr().addr() - part.as_ptr().addr();
            if index == 0 && shares > 1 {
                // With no border, only the bar on its right anchors the first part.
                column = (column + room).checked_sub(part.len())?;
            }
            let share =
                if shares > 1 { (2 * column + word.len()) * shares / (2 * room) } else { 0 };
            let cell = cells.get_mut(share).filter(|cell| cell.is_empty())?;
            if shares > 1 && word.len() == 1 && *columns[share].get_or_insert(column) != column {
                return None;
            }
            *cell = word;
        }
    }
    Some(cells)
}
