//! What each stuck lane should guess. The choice depends on the lane's node alone.
//!
//! A *loose* node, one that seems to have many solutions, only needs a way down to them, so it
//! guesses in up to three cells at once. Below a *tight* node most of the tree will have to be
//! refuted, so it makes the one guess whose two sides strike the most, in a cell or in a triad.

use super::choose_cell::TWO_CANDIDATES;
use super::number::{Best, Number};
use super::{Kernel, LaneSet, Node, Vector, stage};
use crate::engine::boxes::{three, union};

/// With fewer open cells a node guesses in one cell. Its tree is too small to repay the scoring of
/// triads, and guesses that are made at once would often contradict each other.
const SMALL: usize = 24;

/// The [credit](Node::CREDIT) above the root's that makes a node loose. A single guess earns 1. A
/// loose node earns all of this, so that its child is loose too.
const LOOSE_CREDIT: usize = 4;

/// A triad beats a cell with two candidates if its score and this exceed the cell's open peers.
const TRIAD_BONUS: usize = 5;

/// The lanes whose nodes name each kind of guess, and the twins among them.
pub(super) struct Chosen<V> {
    pub cells: [V; 3],
    pub triad: V,
    pub twins: V,
}

/// A stuck lane in none of these is small, and guesses in one cell.
struct Classes<V> {
    loose: V,
    tight: V,
    twins: V,
}

impl<V: Vector> Kernel<V> {
    /// Names guesses in the nodes of the `stuck` lanes.
    ///
    /// Scoring triads costs the same however few lanes need it. So the tight lanes are left without
    /// a guess, to ask again, until their waits add up to more than `max_waiting` rounds.
    #[inline(always)]
    pub(super) fn choose(&mut self, stuck: V, max_waiting: usize) -> Chosen<V> {
        let Classes { loose, tight, twins } = stage!(self.classify(stuck));
        stage!(self.find_pairs());
        let mut cells = [V::none(); 3];
        let cell_score = stage!(self.name_cells(loose, &mut cells));

        self.waited += LaneSet::of(tight).len();
        let (served, triad) = if self.waited > max_waiting {
            self.waited = 0;
            (stuck, stage!(self.name_triad(tight, cell_score)))
        } else {
            (stuck - tight, V::none())
        };
        cells[0] = cells[0] | (served - loose - triad);

        stage!(self.add_credit(served, loose));
        Chosen { cells, triad, twins }
    }

    /// Sorts the stuck lanes by their open cells and their credit.
    #[inline(always)]
    fn classify(&mut self, stuck: V) -> Classes<V> {
        let in_box = self.count_open_cells();
        let bands = three!(|band| Number::<V, 5>::total(in_box[band]));
        let stacks = three!(|stack| Number::<V, 5>::total(three!(|band| in_box[band][stack])));
        let open = Number::<V, 7>::total(bands);

        // A puzzle with one solution seldom comes to rest with so few digits, or with its open
        // cells so crowded into one band or stack.
        let is_bare = open.reaches(63);
        let has_bare_chute = union(three!(|k| bands[k].reaches(20) | stacks[k].reaches(20)));
        let looks_loose = is_bare | (has_bare_chute - open.reaches(47));

        let (credit, root) = (self.byte_planes(Node::CREDIT), usize::from(Node::ROOT_CREDIT));
        // The other side of a loose root's guess has 1 less than the root.
        let loose = credit.reaches(root + LOOSE_CREDIT) | (credit.reaches(root - 1) & looks_loose);
        let large = stuck & open.reaches(SMALL);
        Classes {
            loose: large & loose,
            tight: large - loose,
            twins: stuck & (open.equals(4) | open.equals(6)),
        }
    }

    /// In the `loose` lanes, names the best cell of each band, with no two in one stack, and notes
    /// in `has_cell` which bands have one. In the others, names the best cell of all as the first
    /// guess. Returns its score.
    #[inline(always)]
    fn name_cells(&mut self, loose: V, has_cell: &mut [V; 3]) -> Number<V, 6> {
        let (mut best, mut stack_is_free) = (Best::new(), [V::all(); 3]);
        for band in 0..3 {
            let mut in_band = Best::<V, 6, 6>::new();
            three!(|stack| {
                let Best { score, label } = self.choose_cell(band, stack);
                in_band.offer(stack_is_free[stack], score, label.then(Number::<V, 2>::of(stack)));
            });
            has_cell[band] = loose & in_band.score.reaches(1);
            let (_, its_stack) = in_band.label.split::<4, 2>();
            stack_is_free =
                three!(|stack| stack_is_free[stack] - (its_stack.equals(stack) & has_cell[band]));
            let label = in_band.label.then(Number::<V, 2>::of(band));
            self.set_byte(Node::GUESSES + band, V::all(), label);
            best.offer(V::all(), in_band.score, label);
        }
        self.set_byte(Node::GUESSES, !loose, best.label);
        best.score
    }

    /// Names the best triad in those of `lanes` where it beats the best cell, and returns them.
    #[inline(always)]
    fn name_triad(&mut self, lanes: V, cell_score: Number<V, 6>) -> V {
        let Best { score, label } = self.choose_triad();
        let worth = score.plus(Number::<V, 6>::of(TWO_CANDIDATES + TRIAD_BONUS));
        let wins = lanes & score.reaches(1) & cell_score.is_below(worth);
        let (triad, digit) = label.split::<5, 4>();
        self.set_byte(Node::GUESSES, wins, triad.then(Number::<V, 3>::zero()));
        self.set_byte(Node::GUESSES + 1, wins, digit.then(Number::<V, 4>::zero()));
        wins
    }

    #[inline(always)]
    fn add_credit(&mut self, lanes: V, loose: V) {
        let mut earned = Number::<V, 3>::of(1);
        earned.replace_in(loose, Number::of(LOOSE_CREDIT));
        self.set_byte(Node::CREDIT, lanes, self.byte_planes(Node::CREDIT).plus(earned));
    }
}
