//! The table of techniques, easiest first.

use std::fmt;

use super::family::{
    bug, chains, contradiction, fish, forcing, guess, locked, medusa, rectangles, singles, subsets,
    wings, wxyz,
};
use super::finding::FindingSink;
use super::survey::Survey;
use crate::logic::score::{Bounds, Score};

/// A technique's name, its family, the score of its easiest instance in tenths, and its search.
struct Definition(&'static str, &'static str, u8, fn(&Survey<'_>, &mut dyn FindingSink));

/// A change to this table, or to what a search finds, changes scores: raise `Rating::SCALE`.
static TABLE: [Definition; Technique::COUNT] = [
    Definition("full-house", SINGLES, 10, singles::full_house),
    Definition("hidden-single", SINGLES, 12, singles::hidden),
    Definition("naked-single", SINGLES, 18, singles::naked),
    Definition("pointing", "locked", 20, locked::pointing),
    Definition("claiming", "locked", 22, locked::claiming),
    Definition("naked-pair", "subsets", 26, subsets::naked::<2>),
    Definition("hidden-pair", "subsets", 30, subsets::hidden::<2>),
    Definition("naked-triple", "subsets", 34, subsets::naked::<3>),
    Definition("hidden-triple", "subsets", 38, subsets::hidden::<3>),
    Definition("x-wing", "fish", 40, fish::find::<2>),
    Definition("swordfish", "fish", 42, fish::find::<3>),
    Definition("xy-wing", "wings", 44, wings::xy),
    Definition("xyz-wing", "wings", 46, wings::xyz),
    Definition("unique-rectangle-1", "uniqueness", 48, rectangles::type_1),
    Definition("unique-rectangle-2", "uniqueness", 49, rectangles::type_2),
    Definition("unique-rectangle-4", "uniqueness", 50, rectangles::type_4),
    Definition("unique-rectangle-3", "uniqueness", 51, rectangles::type_3),
    Definition("naked-quad", "subsets", 53, subsets::naked::<4>),
    Definition("jellyfish", "fish", 54, fish::find::<4>),
    Definition("hidden-quad", "subsets", 55, subsets::hidden::<4>),
    Definition("bug-plus-1", "uniqueness", 56, bug::plus_one),
    Definition("unique-rectangle-5", "uniqueness", 57, rectangles::type_5),
    Definition("hidden-rectangle", "uniqueness", 58, rectangles::hidden),
    Definition("remote-pair", "chains", 60, chains::remote_pair),
    Definition("turbot-fish", "chains", 61, chains::turbot_fish),
    Definition("x-chain", "chains", 62, chains::x_chain),
    Definition("xy-chain", "chains", 65, chains::xy_chain),
    Definition("wxyz-wing", "wings", 71, wxyz::find),
    Definition("grouped-x-chain", "chains", 72, chains::grouped_x_chain),
    Definition("medusa-1", "medusa", 75, medusa::twice_in_a_cell),
    Definition("medusa-2", "medusa", 76, medusa::twice_in_a_house),
    Definition("medusa-3", "medusa", 77, medusa::both_in_a_cell),
    Definition("medusa-4", "medusa", 78, medusa::sees_both),
    Definition("medusa-5", "medusa", 79, medusa::sees_one_beside_the_other),
    Definition("medusa-6", "medusa", 80, medusa::empties_a_cell),
    Definition("aic", "chains", 81, chains::alternating),
    Definition("cell-forcing-chains", "forcing", 90, forcing::from_a_cell),
    Definition("house-forcing-chains", "forcing", 95, forcing::from_a_house),
    Definition("contradiction", "forcing", 100, contradiction::find),
    Definition("guess", "guess", 120, guess::find),
];

const SINGLES: &str = "singles";

/// A row of the table. Harder techniques compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Technique(u8);

impl Technique {
    pub const COUNT: usize = 40;

    /// Every technique, easiest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Technique> + Clone {
        (0..Technique::COUNT as u8).map(Technique)
    }

    /// The names of the families and then of the techniques, each once.
    pub fn families_and_names() -> Vec<&'static str> {
        let mut words = vec![];
        for word in
            Technique::all().map(Technique::family).chain(Technique::all().map(Technique::name))
        {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        words
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn name(self) -> &'static str {
        TABLE[self.index()].0
    }

    pub fn family(self) -> &'static str {
        TABLE[self.index()].1
    }

    /// The techniques that have one of these names, or whose family has.
    pub fn named(names: &[impl AsRef<str>]) -> Vec<Technique> {
        let is_listed = |name| names.iter().any(|it| it.as_ref() == name);
        Technique::all().filter(|it| is_listed(it.name()) || is_listed(it.family())).collect()
    }

    /// The scores that its steps can have.
    pub fn bounds(self) -> Bounds {
        Bounds { lowest: self.score(0), highest: self.score(usize::MAX) }
    }

    /// Each unit of effort adds a tenth, but a score never reaches that of the next technique.
    pub fn score(self, effort: usize) -> Score {
        let base = TABLE[self.index()].2;
        let room = TABLE.get(self.index() + 1).map_or(0, |next| next.2 - base - 1);
        Score(base + effort.min(room.into()) as u8)
    }

    pub(super) fn is_single(self) -> bool {
        self.family() == SINGLES
    }

    pub(super) fn search(self, survey: &Survey<'_>, sink: &mut dyn FindingSink) {
        TABLE[self.index()].3(survey, sink);
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
