//! 3D Medusa. The two candidates of a cell, or the two places of a digit in a house, get opposite
//! colours. In each connected cluster, one colour is all true and the other all false.

use crate::logic::board::{Candidate, Candidates, Cells, Digit, Effect, House};
use crate::logic::own::finding::{FindingSink, Reason};
use crate::logic::own::survey::{Cluster, Survey};
use crate::logic::own::words::by_digit;

const NAMES: [&str; 2] = ["blue", "yellow"];

pub(crate) fn twice_in_a_cell(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    refute(board, sink, |cluster, colour| {
        let (mut once, mut twice) = (Cells::default(), Cells::default());
        for cells in Digit::all().map(|digit| cluster.colours[colour][digit]) {
            twice |= once & cells;
            once |= cells;
        }
        let cell = twice.first()?;
        Some((Cells::of(cell), format!("{cell} has two {} candidates", NAMES[colour])))
    });
}

pub(crate) fn twice_in_a_house(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    refute(board, sink, |cluster, colour| {
        let own = &cluster.colours[colour];
        let Candidate { cell, digit } = (*own & cluster.seen[colour]).iter().next()?;
        let twins = |house: &House| own[digit] & house.cells();
        let house = cell.houses().into_iter().find(|house| twins(house).len() > 1)?;
        Some((twins(&house), format!("{digit} is {} twice in {house}", NAMES[colour])))
    });
}

pub(crate) fn empties_a_cell(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    refute(board, sink, |cluster, colour| {
        let spared = (*board.candidates() - (cluster.plain & cluster.seen[colour])).cells();
        let cell = (board.open() - spared).first()?;
        let flaw = format!("Every candidate of {cell} sees its own digit in {}", NAMES[colour]);
        Some((Cells::of(cell), flaw))
    });
}

/// Places the opposite of each colour in which `flaw` finds something impossible.
fn refute(
    board: &Survey<'_>,
    sink: &mut dyn FindingSink,
    flaw: impl Fn(&Cluster, usize) -> Option<(Cells, String)>,
) {
    for cluster in board.clusters() {
        for (colour, other) in [(0, 1), (1, 0)] {
            if let Some((cells, flaw)) = flaw(cluster, colour) {
                sink.offer(0, &Effect::Place(cluster.colours[other]), &|| {
                    cluster.reason(cells, &format!("{flaw}, so {} is true.", NAMES[other]))
                });
            }
        }
    }
}

pub(crate) fn both_in_a_cell(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    eliminate(board, sink, "shares its cell with both colours", |cluster| {
        cluster.beside(0) & cluster.beside(1)
    });
}

pub(crate) fn sees_both(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    eliminate(board, sink, "sees its own digit in both colours", |cluster| {
        cluster.seen[0] & cluster.seen[1]
    });
}

pub(crate) fn sees_one_beside_the_other(board: &Survey<'_>, sink: &mut dyn FindingSink) {
    let condition = "sees its own digit in one colour, and shares its cell with the other,";
    eliminate(board, sink, condition, |cluster| {
        (cluster.seen[0] & cluster.beside(1)) | (cluster.seen[1] & cluster.beside(0))
    });
}

/// Removes the uncoloured candidates that each colour would remove.
fn eliminate(
    board: &Survey<'_>,
    sink: &mut dyn FindingSink,
    condition: &str,
    targets_of: impl Fn(&Cluster) -> Candidates,
) {
    for cluster in board.clusters() {
        let targets = targets_of(cluster) & cluster.plain;
        sink.remove(0, targets, || {
            let argument = format!("A candidate that {condition} is false either way.");
            cluster.reason(targets.cells(), &argument)
        });
    }
}

impl Cluster {
    /// Every digit of the cells in which a colour appears.
    fn beside(&self, colour: usize) -> Candidates {
        Candidates::in_cells(self.colours[colour].cells())
    }

    fn reason(&self, cells: Cells, argument: &str) -> Reason {
        let [primary, secondary] = self.colours;
        let text = format!(
            "Colour the two candidates of a cell, or the two places of a digit in a house, blue \
             and yellow: one colour is all true, and the other all false. {argument}"
        );
        let members = |(name, set)| format!("{name}: {}", by_digit(set, "in"));
        let details = NAMES.iter().zip(&self.colours).map(members).collect();
        Reason { text, details, cells, primary, secondary, links: vec![] }
    }
}
