//! The labels of rows and columns: `1 2 3`, `0 1 2`, `A B C`, `r1 r2 r3` or `Row 1`.

use super::words::{is_decoration, simplify, words};

/// Whether a line labels the columns of a grid. A corner above the rows' labels may come first.
pub(crate) fn are_column_labels(line: &[u8], side: usize) -> bool {
    let line = simplify(line);
    let words: Vec<_> = words(&line).collect();
    let labels = match words.len().checked_sub(side) {
        Some(corner @ 0..=1) => words[corner..].to_vec(),
        _ => words.iter().flat_map(|word| word.chunks(1)).collect(),
    };
    labels.len() == side && are_in_order(labels.into_iter())
}

/// The rows without their labels, if each has one at its start, and perhaps again at its end.
pub(super) fn without_labels<'a>(rows: &[&'a [u8]]) -> Option<Vec<&'a [u8]>> {
    let split: Vec<_> = rows.iter().map(|row| split_label(row)).collect::<Option<_>>()?;
    let without_repeat = |&(label, rest): &(&[u8], &'a [u8])| {
        rest.trim_ascii_end().strip_suffix(label).filter(|it| it.trim_ascii_end().ends_with(b"|"))
    };
    are_in_order(split.iter().map(|(label, _)| *label)).then(|| {
        let bare: Option<_> = split.iter().map(without_repeat).collect();
        bare.unwrap_or_else(|| split.iter().map(|(_, rest)| *rest).collect())
    })
}

fn split_label(row: &[u8]) -> Option<(&[u8], &[u8])> {
    let label = words(row).find(|word| !word.eq_ignore_ascii_case(b"row"))?;
    let rest = &row[label.as_ptr().addr() - row.as_ptr().addr() + label.len()..];
    let rest = rest.strip_prefix(b"\"").unwrap_or(rest);
    let is_separator = |byte: u8| is_decoration(byte) && !b" |[{".contains(&byte);
    Some((label, &rest[usize::from(rest.first().is_some_and(|&byte| is_separator(byte)))..]))
}

fn are_in_order<'a>(labels: impl Iterator<Item = &'a [u8]>) -> bool {
    let rank = |label: &[u8]| match label.strip_suffix(b".").unwrap_or(label) {
        [letter] if letter.is_ascii_alphabetic() => Some(letter.to_ascii_lowercase() - b'a'),
        label => {
            let digits = label.iter().position(u8::is_ascii_digit)?;
            let is_name = label[..digits].iter().all(|b| b.is_ascii_alphabetic() || *b == b'_');
            str::from_utf8(&label[digits..]).ok().filter(|_| is_name)?.parse().ok()
        }
    };
    let Some(ranks) = labels.map(rank).collect::<Option<Vec<u8>>>() else { return false };
    // Many go from H to J, since an I looks like a 1.
    let follows = |pair: &[u8]| pair[0].checked_add(1) == Some(pair[1]) || pair == [7, 9];
    ranks.first().is_some_and(|&first| first <= 1) && ranks.windows(2).all(follows)
}
