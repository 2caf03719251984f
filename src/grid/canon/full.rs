//! A shortcut through the first two rows of a full grid.
//!
//! With no blanks, all 23,328 choices of a first row and a column order spell 123456789. The
//! second row tells them apart. Each of its labels is the place of the *partner* column, which
//! holds that digit in the first row. The three columns of a stack have their partners in the two
//! other stacks, so the best second row begins 456 or 457, and that leaves few orders to try.

use super::Best;
use super::prefix::{Line, Prefix, Spelling};

pub(super) const FIRST_ROW: Spelling = Spelling(0x1_2345_6789);

const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// Offers every prefix of two rows that could be the best.
pub(super) fn second_rows(lines: &[Line; 18], best: &mut Best) {
    for band in lines.chunks_exact(3) {
        for [first, second, _] in ORDERS.map(|order| order.map(|row| &band[usize::from(row)])) {
            let mut column_of = [0; 10];
            (0..).zip(first.digits).for_each(|(at, digit)| column_of[usize::from(digit)] = at);
            let partners = second.digits.map(|digit| column_of[usize::from(digit)]);
            promising_orders(partners, |columns| {
                if spell(columns, partners) <= best.spelling {
                    let mut prefix = Prefix::with_columns(columns);
                    prefix.push(first);
                    best.offer(prefix, second);
                }
            });
        }
    }
}

/// Visits the column orders in which the second row begins 456 or 457.
fn promising_orders(partners: [u8; 9], mut visit: impl FnMut([u8; 9])) {
    for [a, b, c] in [0, 1, 2].into_iter().flat_map(orders_of) {
        let [d, e, third_partner] = [a, b, c].map(|column| partners[usize::from(column)]);
        if d / 3 != e / 3 {
            continue;
        }
        let f = d / 3 * 9 + 3 - d - e; // The columns of stack s sum to 9s + 3.
        for [g, h, i] in orders_of(3 - a / 3 - d / 3) {
            if third_partner == f || third_partner == g {
                visit([a, b, c, d, e, f, g, h, i]);
            }
        }
    }
}

fn orders_of(stack: u8) -> [[u8; 3]; 6] {
    ORDERS.map(|order| order.map(|offset| stack * 3 + offset))
}

/// The second row, found more cheaply than by labelling two.
fn spell(columns: [u8; 9], partners: [u8; 9]) -> Spelling {
    let mut places = [0; 9];
    (1..).zip(columns).for_each(|(place, column)| places[usize::from(column)] = place);
    let label = |column| places[usize::from(partners[usize::from(column)])];
    Spelling(columns.into_iter().fold(0, |spelling, column| spelling << 4 | label(column)))
}
