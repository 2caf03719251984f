//! The rivals of each option: those that cannot be taken with it.
//!
//! One flat list is much quicker to go through than those of the option's items. All the lists
//! together could be as large as the square of the problem, so each is made when it is needed, and
//! they are all dropped when they fill their room.

use std::ops::Range;

use super::matrix::Matrix;

/// The most rivals that are kept, beyond those of one option.
const ROOM: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(super) struct Rivals {
    /// For each option, the place of its list in `lists`, if it has been made.
    places: Vec<Option<Range<u32>>>,
    lists: Vec<u32>,
}

impl Rivals {
    pub fn new(options: usize) -> Rivals {
        Rivals { places: vec![None; options], lists: vec![] }
    }

    pub fn clear(&mut self) {
        self.places.fill(None);
        self.lists.clear();
    }

    /// The rivals of an option. Those that are `gone` for good may be left out.
    #[inline]
    pub fn of(&mut self, matrix: &Matrix, option: usize, gone: impl Fn(usize) -> bool) -> &[u32] {
        let place = self.places[option].clone().unwrap_or_else(|| self.list(matrix, option, gone));
        &self.lists[place.start as usize..place.end as usize]
    }

    #[cold]
    fn list(&mut self, matrix: &Matrix, option: usize, gone: impl Fn(usize) -> bool) -> Range<u32> {
        if self.lists.len() > ROOM {
            self.clear();
        }
        let mut rivals = vec![];
        for own in matrix.by_option.get(option) {
            let others = matrix.by_item.get(own.item as usize).iter();
            rivals.extend(others.filter(|other| other.color != own.color).map(|it| it.option));
        }
        rivals.retain(|&rival| !gone(rival as usize));
        rivals.sort();
        rivals.dedup();
        let start = self.lists.len() as u32;
        self.lists.extend(rivals);
        self.places[option].insert(start..self.lists.len() as u32).clone()
    }
}
