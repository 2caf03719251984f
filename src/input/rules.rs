//! Noticing the rules of Sudoku's variants, which make a record another puzzle than its grid.

/// Whether a word names a rule or a variant.
#[rustfmt::skip]
fn is_rule(word: &[u8]) -> bool {
    matches!(
        word,
        b"cage" | b"cages" | b"killer" | b"killercage" | b"jigsaw" | b"irregular" | b"thermo"
            | b"thermos" | b"thermometer" | b"thermometers" | b"arrows" | b"kropki" | b"sandwich"
            | b"inequalities" | b"diagonal" | b"diagonals" | b"knight" | b"antiknight" | b"antiking"
            | b"consecutive" | b"nonconsecutive" | b"whispers" | b"renban" | b"palindromes"
            | b"windoku" | b"hyper"
    )
}

/// Whether a field with this word in its name holds rules. The prose that states the usual rules may
/// speak of regions too, so they count in a name only.
fn holds_rules(word: &[u8]) -> bool {
    is_rule(word) || matches!(word, b"regions" | b"regionmap")
}

/// Whether a field with this word in its name says in words what kind of puzzle its record is.
fn describes_rules(word: &[u8]) -> bool {
    matches!(word, b"variant" | b"variants" | b"type" | b"kind" | b"rules" | b"constraints")
}

/// Whether any word of `text`, in lower case, passes the test. `killerCages` has two words.
#[inline]
fn has_word(text: &[u8], test: impl Fn(&[u8]) -> bool) -> bool {
    let mut lower = [0; 16];
    let joins = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase()
            || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    };
    text.chunk_by(joins).any(|word| {
        lower.get_mut(..word.len()).is_some_and(|lower| {
            lower.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
            test(lower)
        })
    })
}

/// Whether a field with this name holds rules, unless it is empty.
pub(crate) fn is_rule_name(name: &[u8]) -> bool {
    has_word(name, holds_rules)
}

/// Whether a field with this name could give rules, depending on its value.
#[inline]
pub(crate) fn is_suspect(name: &[u8]) -> bool {
    has_word(name, |word| holds_rules(word) || describes_rules(word))
}

/// Whether a field gives rules beyond those of plain Sudoku.
#[inline]
pub(crate) fn gives_rules(name: &[u8], value: &[u8]) -> bool {
    const NOTHING: [&[u8]; 9] =
        [b"", b"0", b"00", b"no", b"na", b"nan", b"none", b"null", b"false"];
    if !is_suspect(name) {
        return false;
    } else if !is_rule_name(name) {
        let is_x = [&b"x"[..], b"sudoku-x", b"sudoku x", b"x-sudoku"];
        return has_word(value, is_rule) || is_x.iter().any(|it| it.eq_ignore_ascii_case(value));
    }
    let content =
        || value.iter().filter(|it| it.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase);
    !NOTHING.iter().any(|nothing| content().eq(nothing.iter().copied()))
}
