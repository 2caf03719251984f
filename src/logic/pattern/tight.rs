//! N sets whose union has only N members. Subsets and fish are all this one pattern.

use crate::logic::board::Nine;

/// Visits each choice of `size` non-empty sets whose union has exactly `size` members. `visit` gets
/// the indices of the chosen sets, and their union.
pub(crate) fn each_tight_choice(sets: &[Nine; 9], size: usize, visit: &mut dyn FnMut(Nine, Nine)) {
    let filled = Nine::matching(|index| !sets[index].is_empty());
    extend(sets, size, filled, (Nine::default(), Nine::default()), visit);
}

fn extend(
    sets: &[Nine; 9],
    size: usize,
    untried: Nine,
    (chosen, union): (Nine, Nine),
    visit: &mut dyn FnMut(Nine, Nine),
) {
    let wanted = size - chosen.len();
    let mut untried = untried & Nine::matching(|index| (union | sets[index]).len() <= size);
    while let Some(index) = untried.first().filter(|_| untried.len() >= wanted) {
        untried = untried.rest();
        let (chosen, union) = (chosen | Nine::of(index), union | sets[index]);
        if wanted > 1 {
            extend(sets, size, untried, (chosen, union), visit);
        } else if union.len() == size {
            visit(chosen, union);
        }
    }
}
