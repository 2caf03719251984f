//! Symmetric patterns of clues.

use strum::{Display, EnumMessage, VariantArray};

use crate::grid::Shape;

/// A symmetry of the places of a puzzle's clues.
// A variant's number goes into the generator's seed, so new ones must come last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Clues may stand anywhere.
    #[default]
    None,
    /// The same after a half turn, as in most newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left mirrors the right.
    Mirror,
    /// The top mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left corner.
    Diagonal,
}

impl Symmetry {
    /// The groups of cells that must be all clues or all blanks.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let orbit = |start| {
            let next = |&cell: &usize| Some(self.image(shape, cell)).filter(|&cell| cell != start);
            let cells: Vec<_> = std::iter::successors(Some(start), next).collect();
            cells.iter().all(|&cell| cell >= start).then_some(cells)
        };
        (0..shape.cells()).filter_map(orbit).collect()
    }

    fn image(self, shape: Shape, cell: usize) -> usize {
        let (side, last) = (shape.side(), shape.side() - 1);
        let (row, column) = (cell / side, cell % side);
        let (row, column) = match self {
            Symmetry::None => (row, column),
            Symmetry::Rotate180 => (last - row, last - column),
            Symmetry::Rotate90 => (column, last - row),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Flip => (last - row, column),
            Symmetry::Diagonal => (column, row),
        };
        row * side + column
    }
}
