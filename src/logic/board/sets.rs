//! Sets as bits. `&`, `|` and `-` are intersection, union and difference.

use std::array;
use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use super::geometry::{Candidate, Cell, Digit, House, TABLES};

/// The operators of a set, from a function that joins two of them word by word.
macro_rules! set_operators {
    ($set:ident, $join:expr) => {
        impl BitAnd for $set {
            type Output = $set;
            fn bitand(self, other: $set) -> $set {
                $join(self, other, BitAnd::bitand)
            }
        }

        impl BitOr for $set {
            type Output = $set;
            fn bitor(self, other: $set) -> $set {
                $join(self, other, BitOr::bitor)
            }
        }

        impl Sub for $set {
            type Output = $set;
            fn sub(self, other: $set) -> $set {
                $join(self, other, |a, b| a & !b)
            }
        }

        impl BitOrAssign for $set {
            fn bitor_assign(&mut self, other: $set) {
                *self = *self | other;
            }
        }

        impl SubAssign for $set {
            fn sub_assign(&mut self, other: $set) {
                *self = *self - other;
            }
        }
    };
}

/// A set in one word, which iterates over its members in order.
macro_rules! word_set {
    ($(#[$doc:meta])* $set:ident($word:ty) of $member:ty, $new:expr, $index:expr, $len:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $set(pub(super) $word);

        impl $set {
            pub fn of(member: $member) -> $set {
                $set(1 << $index(member))
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn len(self) -> usize {
                $len(self.0)
            }

            #[allow(dead_code, reason = "not every kind of set is asked")]
            pub fn contains(self, member: $member) -> bool {
                $set::of(member).is_within(self)
            }

            pub fn is_within(self, other: $set) -> bool {
                (self - other).is_empty()
            }

            pub fn first(self) -> Option<$member> {
                (!self.is_empty()).then(|| $new(self.0.trailing_zeros() as usize))
            }

            /// The member, if there is exactly one.
            pub fn only(self) -> Option<$member> {
                if self.rest().is_empty() { self.first() } else { None }
            }

            /// The members, if there are exactly two.
            pub fn two(self) -> Option<[$member; 2]> {
                let second = self.rest().only()?;
                Some([self.first()?, second])
            }

            /// All members but the first.
            pub fn rest(self) -> $set {
                $set(self.0 & self.0.wrapping_sub(1))
            }

            pub fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first();
                    self = self.rest();
                    first
                })
            }

            fn join(self, other: $set, join: impl Fn($word, $word) -> $word) -> $set {
                $set(join(self.0, other.0))
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> $set {
                members.into_iter().fold($set(0), |set, member| set | $set::of(member))
            }
        }

        set_operators!($set, $set::join);
    };
}

word_set!(Cells(u128) of Cell, Cell::new, Cell::index, |word: u128| word.count_ones() as usize);
word_set!(Digits(u16) of Digit, Digit::new, Digit::index, count_of_nine);
word_set! {
    /// Some of nine things, by index: most often, positions in a house.
    Nine(u16) of usize, usize::from, usize::from, count_of_nine
}

/// Counts bits with a table, since a portable x86-64 build has no instruction for it.
fn count_of_nine(word: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut word) = ([0; 512], 0usize);
        while word < 512 {
            counts[word] = word.count_ones() as u8;
            word += 1;
        }
        counts
    };
    COUNTS[usize::from(word) % 512].into()
}

impl Cell {
    /// The 20 other cells that share a house with this one: those that it sees.
    pub fn peers(self) -> Cells {
        Cells(TABLES.peers[self.index()])
    }
}

impl House {
    pub fn cells(self) -> Cells {
        Cells(TABLES.houses[self.index()])
    }

    /// The segments of the house, as positions. A segment is the three cells that a box shares with
    /// a line.
    pub fn segments(self) -> &'static [Nine] {
        const THIRDS_AND_COLUMNS: [Nine; 6] =
            [Nine(0o007), Nine(0o070), Nine(0o700), Nine(0o111), Nine(0o222), Nine(0o444)];
        &THIRDS_AND_COLUMNS[..if self.is_box() { 6 } else { 3 }]
    }

    /// Whether `positions` is not empty and lies within one segment.
    pub fn segment_holds(self, positions: Nine) -> bool {
        let holds = |held, &segment| held | positions.is_within(segment);
        self.segments().iter().fold(false, holds) & !positions.is_empty()
    }
}

impl Cells {
    pub const ALL: Cells = Cells((1 << 81) - 1);

    /// These cells if `condition` holds, and otherwise none. It takes no branch.
    pub fn only_if(self, condition: bool) -> Cells {
        Cells(self.0 & u128::from(condition).wrapping_neg())
    }

    /// The cells that see all of these.
    pub fn common_peers(self) -> Cells {
        self.iter().fold(Cells::ALL, |peers, cell| peers & cell.peers())
    }

    /// The houses that hold all of these cells.
    pub fn common_houses(self) -> impl Iterator<Item = House> {
        let houses = self.first().into_iter().flat_map(Cell::houses);
        houses.filter(move |house| self.is_within(house.cells()))
    }
}

impl Digits {
    pub const ALL: Digits = Digits(0x1ff);

    pub fn indices(self) -> Nine {
        Nine(self.0)
    }
}

impl Nine {
    /// The indices that pass a test. All nine are tried, which is faster than a branch for each.
    pub fn matching(test: impl Fn(usize) -> bool) -> Nine {
        Nine((0..9).fold(0, |word, index| word | u16::from(test(index)) << index))
    }

    /// Bit `i` is index `i`.
    pub fn bits(self) -> u16 {
        self.0
    }

    /// The subsets of a size, in ascending order of their bits.
    pub fn choices(self, size: usize) -> impl Iterator<Item = Nine> {
        let next = move |&Nine(subset): &Nine| {
            (subset != self.0).then(|| Nine(subset.wrapping_sub(self.0) & self.0))
        };
        std::iter::successors(Some(Nine(0)), next).filter(move |subset| subset.len() == size)
    }

    /// The digits with these indices.
    pub fn digits(self) -> Digits {
        Digits(self.0)
    }

    /// The cells at these positions of a house.
    pub fn cells_of(self, house: House) -> Cells {
        self.iter().map(|position| house.cell(position)).collect()
    }
}

/// A set of candidates, indexed by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Candidates([Cells; 9]);

set_operators!(Candidates, Candidates::join);

impl Candidates {
    /// Each of `digits` in each of `cells`.
    pub fn new(cells: Cells, digits: Digits) -> Candidates {
        let mut set = Candidates::default();
        digits.iter().for_each(|digit| set[digit] = cells);
        set
    }

    /// One digit in each of `cells`.
    pub fn of_digit(digit: Digit, cells: Cells) -> Candidates {
        Candidates::new(cells, Digits::of(digit))
    }

    /// Every digit in each of `cells`.
    pub fn in_cells(cells: Cells) -> Candidates {
        Candidates([cells; 9])
    }

    pub fn of(candidate: Candidate) -> Candidates {
        Candidates::of_digit(candidate.digit, Cells::of(candidate.cell))
    }

    /// The candidates that cannot be true together with this one.
    pub fn rivals(Candidate { cell, digit }: Candidate) -> Candidates {
        let mut rivals = Candidates::in_cells(Cells::of(cell));
        rivals[digit] = cell.peers();
        rivals
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    pub fn contains(&self, Candidate { cell, digit }: Candidate) -> bool {
        self[digit].contains(cell)
    }

    pub fn insert(&mut self, Candidate { cell, digit }: Candidate) {
        self[digit] |= Cells::of(cell);
    }

    /// The cells that have any of these candidates.
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::default(), |all, &cells| all | cells)
    }

    /// The digits of these candidates.
    pub fn digits(&self) -> Digits {
        Nine::matching(|digit| !self.0[digit].is_empty()).digits()
    }

    /// The candidates, by digit and then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        let set = *self;
        self.digits()
            .iter()
            .flat_map(move |digit| set[digit].iter().map(move |cell| cell.with(digit)))
    }

    fn join(self, other: Candidates, join: impl Fn(u128, u128) -> u128) -> Candidates {
        Candidates(array::from_fn(|digit| self.0[digit].join(other.0[digit], &join)))
    }
}

impl FromIterator<Candidate> for Candidates {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Candidates {
        let mut set = Candidates::default();
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl Index<Digit> for Candidates {
    type Output = Cells;

    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl IndexMut<Digit> for Candidates {
    fn index_mut(&mut self, digit: Digit) -> &mut Cells {
        &mut self.0[digit.index()]
    }
}
