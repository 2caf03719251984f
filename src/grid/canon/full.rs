//! A shortcut through the first two rows of a full grid.
//!
//! With no blanks, all 23,328 choices of a first row and a column order spell 123456789. The
//! second row tells them apart. Each of its labels is the place of the *partner* column, which
//! holds that digit in the first row. The three columns of a stack have their partners in the two
//! other stacks, so the best second row begins 456 or 457, and that leaves few orders to try.

use super::prefix::{Best, Line, Prefix, Spelling};

pub(super) const FIRST_ROW: Spelling = Spelling(0x1_2345_6789);

/// How a second row must begin for its order to be tried.
#[derive(Clone, Copy, PartialEq)]
enum Bar {
    /// 456 or 4571, which nearly every grid attains.
    High,
    /// 456 or 457, which every grid attains.
    Low,
}

/// Offers every prefix of two rows that could be the best.
pub(super) fn second_rows(lines: &[Line; 18], best: &mut Best) {
    offer_pairs(lines, Bar::High, best);
    if best.prefixes.is_empty() {
        offer_pairs(lines, Bar::Low, best);
    }
}

fn offer_pairs(lines: &[Line; 18], bar: Bar, best: &mut Best) {
    for (number, first) in (0..).zip(lines) {
        let mut column_of = [0; 10];
        (0..).zip(first.digits).for_each(|(column, digit)| column_of[usize::from(digit)] = column);
        for second in beside(number % 9).map(|row| &lines[usize::from(number / 9 * 9 + row)]) {
            let partners = second.digits.map(|digit| column_of[usize::from(digit)]);
            orders(partners, bar, |columns| {
                if spell(columns, partners) <= best.spelling {
                    let mut prefix = Prefix::with_columns(columns);
                    prefix.push(first);
                    best.offer(prefix, second);
                }
            });
        }
    }
}

/// Visits the column orders `abcdefghi` whose second row clears the bar.
fn orders(partners: [u8; 9], bar: Bar, mut visit: impl FnMut([u8; 9])) {
    let partner = |column: u8| partners[usize::from(column)];
    for a in 0..9 {
        let ([x, y], d) = (beside(a), partner(a));
        let follows = |column| partner(column) / 3 == d / 3;
        let is_456 = follows(x) & follows(y);
        if !(is_456 | (partner(d) == a) | (bar == Bar::Low)) {
            continue;
        }
        for [b, c] in [[x, y], [y, x]].into_iter().filter(|&[b, _]| follows(b)) {
            let e = partner(b);
            let f = d / 3 * 9 + 3 - d - e; // The columns of stack s sum to 9s + 3.
            let last_stack = (3 - a / 3 - d / 3) * 3;
            for g in (last_stack..last_stack + 3).filter(|&g| is_456 || g == partner(c)) {
                let [h, i] = beside(g);
                visit([a, b, c, d, e, f, g, h, i]);
                visit([a, b, c, d, e, f, g, i, h]);
            }
        }
    }
}

/// The other two columns of a stack, or rows of a band.
fn beside(line: u8) -> [u8; 2] {
    [[1, 2], [0, 2], [0, 1], [4, 5], [3, 5], [3, 4], [7, 8], [6, 8], [6, 7]][usize::from(line)]
}

/// The second row, found more cheaply than by labelling two.
fn spell(columns: [u8; 9], partners: [u8; 9]) -> Spelling {
    let mut places = [0; 9];
    (1..).zip(columns).for_each(|(place, column)| places[usize::from(column)] = place);
    let label = |column| places[usize::from(partners[usize::from(column)])];
    Spelling(columns.into_iter().fold(0, |spelling, column| spelling << 4 | label(column)))
}
