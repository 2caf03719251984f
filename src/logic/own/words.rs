//! Phrases that several techniques share.

use std::fmt::{self, Display};

use crate::logic::board::{Candidates, Digit, Digits, Effect, Need};

/// "a, b and c"
pub(super) fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c"
pub(super) fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// "3 in r1c1 and r1c2; 5 and 6 in r4c4", with any preposition.
pub(super) fn by_digit(set: &Candidates, preposition: &str) -> String {
    let phrase = |digit: Digit| {
        let alike: Digits = Digit::all().filter(|&other| set[other] == set[digit]).collect();
        (alike.first() == Some(digit))
            .then(|| format!("{} {preposition} {}", and(alike.iter()), and(set[digit].iter())))
    };
    set.digits().iter().filter_map(phrase).collect::<Vec<_>>().join("; ")
}

impl Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Effect::Place(set) => write!(f, "Place {}.", by_digit(set, "in")),
            Effect::Remove(set) => write!(f, "Remove {}.", by_digit(set, "from")),
        }
    }
}

/// What an option of the need is, as in "the last *place for 5 in row 2*".
impl Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Need::Cell(cell) => write!(f, "candidate in {cell}"),
            Need::House(house, digit) => write!(f, "place for {digit} in {house}"),
        }
    }
}
